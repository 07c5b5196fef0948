"""Bad and excessive requests get a clear refusal, and the server goes on."""

import gzip
import socket
from typing import Any

from firn_driver import run_firn
from firn_server import PATIENCE, Response, ServerTest, eventually

QUERY = "/queries/v1/query-request"
ROWS = "select seq8(), repeat('x', 1000) from table(generator(rowcount => {}))"


class LimitTest(ServerTest):
    flags = (
        "--max-request-size",
        "64KiB",
        "--max-upload-size",
        "8KiB",
        "--max-result-space",
        "4MiB",
        "--max-connections",
        "8",
    )

    def post(self, body: object, **headers: str) -> Response:
        return self.server.request("POST", QUERY, body, {**self.admin.headers, **headers})

    def assert_refused(self, response: Response, status: int, pattern: str) -> None:
        self.assertEqual(response.status, status)
        self.assertRegex(response.json()["message"], pattern)
        self.assertEqual(self.admin.value("select 1"), "1")

    def raw(self, request: bytes) -> bytes:
        with socket.create_connection(("127.0.0.1", self.server.port), PATIENCE) as connection:
            connection.sendall(request)
            with connection.makefile("rb") as answer:
                return answer.read()

    def test_request_size(self) -> None:
        large = b'{"sqlText": "select 1"' + b" " * 2_000_000 + b"}"
        self.assert_refused(self.post(large), 413, "more than 65536 bytes$")
        packed = self.post(gzip.compress(large), **{"Content-Encoding": "gzip"})
        self.assert_refused(packed, 413, "more than 65536 bytes once unpacked")

    def test_size_without_a_length(self) -> None:
        head = f"POST {QUERY} HTTP/1.1\r\nTransfer-Encoding: chunked\r\n"
        head += f"Authorization: {self.admin.headers['Authorization']}\r\n\r\n"
        answer = self.raw(head.encode() + (b"1000\r\n" + b" " * 4096 + b"\r\n") * 20)
        self.assertRegex(answer, rb"^HTTP/1.1 413")

    def test_malformed_bodies(self) -> None:
        for body in [b"", b"{", b"[]", b"[" * 5000]:
            self.assert_refused(self.post(body), 400, "not a JSON object")
        self.assert_refused(self.post(b'{"sqlText": "\xff"}'), 400, "not UTF-8")
        self.assert_refused(self.post(b"{}", **{"Content-Encoding": "gzip"}), 400, "damaged")
        self.assert_refused(self.post(b"{}", **{"Content-Encoding": "br"}), 415, "gzip")

    def test_malformed_heads(self) -> None:
        for head in [b"nonsense\r\n\r\n", b"GET /healthz HTTP/1.1\r\n" + b"A: b\r\n" * 20_000]:
            self.assertRegex(self.raw(head), rb"(?s)^HTTP/1.1 400.*malformed.*\}$")
        self.assert_refused(self.server.request("GET", "/nowhere"), 404, "no such route")
        self.assert_refused(self.server.request("DELETE", "/healthz"), 405, "method")

    def test_upload_size(self) -> None:
        url = self.admin.execute("put file:///large @~")["stageInfo"]["presignedUrl"]
        self.assert_refused(self.server.request("PUT", url, b"x" * 9000), 413, "8192 bytes")
        self.assertEqual(self.admin.rows("list @~"), [])

    def test_upload_needs_a_name(self) -> None:
        stage = {"1": {"type": "TEXT", "value": "@~"}}
        url = self.admin.execute("put 'file:///*' ?", bindings=stage)["stageInfo"]["presignedUrl"]
        self.assert_refused(self.server.request("PUT", url, b"x"), 422, "pattern")

    def test_result_space(self) -> None:
        old: Any = self.admin.execute(ROWS.format(3000))
        self.assertEqual(len(self.admin.rows(ROWS.format(3000))), 3000)
        chunk = self.server.request("GET", old["chunks"][0]["url"], headers=old["chunkHeaders"])
        self.assert_refused(chunk, 404, "needed the space")
        self.assert_fails(
            "100183", "--max-result-space", lambda: self.admin.rows(ROWS.format(9000))
        )
        self.assertEqual(len(self.admin.rows(ROWS.format(3000))), 3000)

    def test_connections(self) -> None:
        lines = [self.server.line() for _ in range(8)]
        responses = [line.request("GET", "/healthz") for line in lines]
        self.assert_refused(
            max(responses, key=lambda each: each.status), 503, "limit of 8 connections"
        )
        for line in lines:
            line.close()
        eventually(lambda: self.server.request("GET", "/healthz").status == 200)

    def test_flags(self) -> None:
        for flags, pattern in [
            (["--port", "70000"], "--port: '70000' is not a number from 0 to 65535"),
            (["--port", str(self.server.port)], "Address already in use"),
            (["--max-request-size", "many"], "is not a size"),
            (["--tls-cert", "alone.pem"], "go together"),
            (["--tls-cert", "none.pem", "--tls-key", "none.pem"], "cannot use none.pem"),
            # An address for documentation, which no machine has: nothing could listen there.
            (["--host", "192.0.2.1"], "unencrypted.*--allow-plain-http"),
        ]:
            run = run_firn("serve", "--data", self.folder / "other", *flags)
            self.assertEqual(run.returncode, 1)
            self.assertRegex(run.stderr, pattern)
