"""Starts `firn serve` for tests and benchmarks, and speaks its protocol without a driver."""

import http.client
import json
import os
import re
import ssl
import subprocess
import tempfile
import threading
import time
import unittest
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar
from urllib.parse import urlencode, urlsplit

from firn_driver import BINARY, ProcessFailed, StatementFailed

PASSWORD = "a password for tests"
PATIENCE = 120
# Without these, Snowflake's drivers probe the metadata addresses of clouds, and dbt reports usage.
STAY_LOCAL = {"SNOWFLAKE_DISABLE_PLATFORM_DETECTION": "true", "DO_NOT_TRACK": "1"}
IN_PROGRESS = ("333333", "333334")


@dataclass(frozen=True)
class Response:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    def json(self) -> Any:
        return json.loads(self.body)


class Line:
    """One HTTP connection, kept open between requests."""

    def __init__(self, url: str, tls: ssl.SSLContext | None = None) -> None:
        self._url = url
        place = urlsplit(url).netloc
        self.connection = (
            http.client.HTTPSConnection(place, timeout=PATIENCE, context=tls)
            if tls
            else http.client.HTTPConnection(place, timeout=PATIENCE)
        )

    def request(
        self, method: str, target: str, body: object = None, headers: dict[str, str] | None = None
    ) -> Response:
        """`target` is a path or a URL of this server. A body other than bytes is sent as JSON."""
        path = target.removeprefix(self._url)
        assert path.startswith("/"), f"{target} leads away from {self._url}"
        payload = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        self.connection.request(method, path, payload, headers or {})
        response = self.connection.getresponse()
        return Response(response.status, response.headers, response.read())

    def close(self) -> None:
        self.connection.close()


def checked(reply: Any) -> Any:
    if not reply["success"]:
        raise StatementFailed(reply["code"], reply["message"])
    return reply["data"]


class Client:
    """A session, as a driver that reads JSON has one."""

    def __init__(self, line: Line, credentials: dict[str, object], **context: str) -> None:
        self.line = line
        target = "/session/v1/login-request?" + urlencode(context)
        try:
            self.login = checked(line.request("POST", target, {"data": credentials}).json())
        except StatementFailed:
            line.close()
            raise
        self.token: str = self.login["token"]

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def headers(self) -> dict[str, str]:
        return {"Authorization": f'Snowflake Token="{self.token}"'}

    def call(self, method: str, target: str, body: object = None) -> Any:
        return self.line.request(method, target, body, self.headers).json()

    def submit(self, sql: str, request_id: str = "", **fields: Any) -> Any:
        """The first reply, whatever it says."""
        target = f"/queries/v1/query-request?requestId={request_id or uuid.uuid4()}"
        return self.call("POST", target, {"sqlText": sql, **fields})

    def finish(self, reply: Any) -> Any:
        """The data of the result that a reply leads to."""
        while reply["code"] in IN_PROGRESS:
            reply = self.call("GET", reply["data"]["getResultUrl"])
        return checked(reply)

    def execute(self, sql: str, **fields: Any) -> Any:
        return self.finish(self.submit(sql, **fields))

    def rows(self, sql: str, **fields: Any) -> list[list[str | None]]:
        data = self.execute(sql, **fields)
        rows: list[list[str | None]] = data["rowset"]
        for chunk in data.get("chunks", []):
            body = self.line.request("GET", chunk["url"], headers=data["chunkHeaders"]).body
            rows += json.loads(b"[" + body + b"]")
        return rows

    def value(self, sql: str, **fields: Any) -> str | None:
        return self.rows(sql, **fields)[0][0]

    def status(self, query_id: str) -> str | None:
        queries = checked(self.call("GET", f"/monitoring/queries/{query_id}"))["queries"]
        return str(queries[0]["status"]) if queries else None

    def close(self) -> None:
        try:
            self.call("POST", "/session?delete=true")
        except (OSError, http.client.HTTPException):
            pass  # the server has gone first
        self.line.close()


class FirnServer:
    """A running `firn serve` on a free port of the loopback address."""

    def __init__(
        self,
        data: Path,
        *flags: str | Path,
        password: str | None = PASSWORD,
        tls: ssl.SSLContext | None = None,
    ) -> None:
        environment = {k: v for k, v in os.environ.items() if k != "FIRN_ADMIN_PASSWORD"}
        if password is not None:
            environment["FIRN_ADMIN_PASSWORD"] = password
        self.process = subprocess.Popen(
            [BINARY, "serve", "--data", data, "--port", "0", *flags],
            env=environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self.output: list[str] = []
        self.url = self._await_url()
        self.port = int(self.url.rsplit(":", 1)[1])
        self._tls = tls
        self._reader = threading.Thread(target=self._collect_output, daemon=True)
        self._reader.start()

    def __enter__(self) -> "FirnServer":
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def line(self) -> Line:
        return Line(self.url, self._tls)

    def request(
        self, method: str, target: str, body: object = None, headers: dict[str, str] | None = None
    ) -> Response:
        line = self.line()
        try:
            return line.request(method, target, body, headers)
        finally:
            line.close()

    def connect(self, user: str = "admin", password: str = PASSWORD, **context: str) -> Client:
        return Client(self.line(), {"LOGIN_NAME": user, "PASSWORD": password}, **context)

    def stop(self) -> int:
        """Sends SIGTERM, and gives the exit status."""
        self.process.terminate()
        try:
            self.process.wait(PATIENCE)
        except subprocess.TimeoutExpired:
            self.process.kill()
        self._reader.join()
        return self.process.wait()

    def _await_url(self) -> str:
        assert self.process.stdout
        for line in self.process.stdout:
            self.output.append(line)
            if found := re.search(r"https?://127\.0\.0\.1:\d+", line):
                return found.group()
        self.process.stdout.close()
        raise ProcessFailed(f"status {self.process.wait()}: {''.join(self.output)}")

    def _collect_output(self) -> None:
        assert self.process.stdout
        with self.process.stdout as output:
            for line in output:
                self.output.append(line)


def eventually(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            raise AssertionError("the condition never held")
        time.sleep(0.05)


class ServerTest(unittest.TestCase):
    """Its tests share one server, and each has `admin`, a session of its own."""

    flags: ClassVar[tuple[str, ...]] = ()
    folder: ClassVar[Path]
    server: ClassVar[FirnServer]

    @classmethod
    def setUpClass(cls) -> None:
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.server = cls.enterClassContext(FirnServer(cls.folder / "data", *cls.flags))

    def setUp(self) -> None:
        self.admin = self.connect()

    def connect(self, user: str = "admin", password: str = PASSWORD, **context: str) -> Client:
        return self.enterContext(self.server.connect(user, password, **context))

    def assert_fails(self, code: str, pattern: str, action: Callable[[], object]) -> None:
        with self.assertRaisesRegex(StatementFailed, pattern) as caught:
            action()
        self.assertEqual(caught.exception.code, code, caught.exception)
