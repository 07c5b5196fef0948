"""Trino's client protocol, against a stand-in on loopback that answers as each test says."""

import base64
import json
import signal
import ssl
import subprocess
import tempfile
import threading
import time
import unittest
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from firn_driver import BINARY, FirnSession, StatementFailed

SECRET = "open-sesame-42"
REGISTER = "CREATE ICEBERG TABLE t WAREHOUSE = big CATALOG_TABLE_NAME = 'sales.t'"


@dataclass
class Answer:
    body: dict[str, object] | bytes = b""
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)


@dataclass
class Request:
    method: str
    path: str
    headers: dict[str, str]
    body: str
    time: float


def page(rows: list[list[object]], then: str = "") -> Answer:
    # The links name a port that nothing listens on: Firn must keep to the warehouse's URL.
    link = {"nextUri": f"http://127.0.0.1:1{then}"} if then else {}
    return Answer({"id": "q1", "data": rows, **link})


COLUMNS = page([["n", "bigint"], ["s", "varchar"]])


class StandIn(ThreadingHTTPServer):
    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.answers: list[Answer] = []
        self.requests: list[Request] = []
        self.polled = threading.Event()

    def handle_error(self, *_: object) -> None:
        """A client that distrusts the certificate hangs up."""


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    server: StandIn

    def answer(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        request = Request(self.command, self.path, dict(self.headers), body, time.monotonic())
        self.server.requests.append(request)
        if self.path == "/endless" and self.command == "GET":
            self.server.polled.set()
            time.sleep(0.02)
            answer = page([], "/endless")
        else:
            answer = self.server.answers.pop(0) if self.server.answers else Answer(status=204)
        if answer.status == 0:
            self.close_connection = True
            return
        text = answer.body if isinstance(answer.body, bytes) else json.dumps(answer.body).encode()
        self.send_response(answer.status)
        for name, value in {**answer.headers, "Content-Length": str(len(text))}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(text)

    do_GET = do_POST = do_DELETE = answer

    def log_message(self, *_: object) -> None:
        pass


class ProtocolTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.trino = self.enterContext(StandIn())
        self.firn = self.enterContext(FirnSession(self.folder / "data"))

    def connect(self, options: str = "", scheme: str = "http") -> None:
        threading.Thread(target=self.trino.serve_forever, args=[0.02], daemon=True).start()
        self.addCleanup(self.trino.shutdown)
        url = f"{scheme}://127.0.0.1:{self.trino.server_port}"
        self.firn.execute(
            f"CREATE WAREHOUSE big ENGINE = 'TRINO' URL = '{url}' CATALOG = 'lake' {options}"
        )

    def ask(self, statement: str, *answers: Answer) -> list[str]:
        self.trino.answers = list(answers)
        self.trino.requests.clear()
        return self.firn.execute(statement).lines()

    def failure(self, statement: str, *answers: Answer) -> StatementFailed:
        with self.assertRaises(StatementFailed) as caught:
            self.ask(statement, *answers)
        return caught.exception

    def exchanges(self) -> list[str]:
        return [f"{request.method} {request.path}" for request in self.trino.requests]

    def use_tls(self) -> Path:
        key, certificate = self.folder / "key.pem", self.folder / "certificate.pem"
        make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes".split()
        subject = ["-subj", "/CN=trino", "-addext", "subjectAltName=IP:127.0.0.1"]
        files = ["-keyout", str(key), "-out", str(certificate)]
        subprocess.run([*make, *subject, *files], check=True, capture_output=True)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(certificate, key)
        self.trino.socket = context.wrap_socket(self.trino.socket, server_side=True)
        return certificate

    def test_pages_are_followed(self) -> None:
        self.connect()
        self.ask(REGISTER, COLUMNS)
        pages = page([], "/a"), page([["2", "é"]], "/b"), page([], "/c"), page([["1", None]])
        self.assertEqual(self.ask("SELECT * FROM t ORDER BY n", *pages), ["1 | NULL", "2 | é"])
        self.assertEqual(self.exchanges(), ["POST /v1/statement", "GET /a", "GET /b", "GET /c"])

    def test_busy_answers_and_lost_connections_are_tried_again(self) -> None:
        self.connect()
        self.ask(REGISTER, COLUMNS)
        rows = self.ask(
            "SELECT n FROM t",
            *(Answer(status=502), Answer(status=503), page([["1"]], "/a"), Answer(status=0)),
            *(Answer(status=504), Answer(status=429, headers={"Retry-After": "1"}), page([["2"]])),
        )
        self.assertEqual(rows, ["1", "2"])
        self.assertEqual(self.exchanges(), ["POST /v1/statement"] * 3 + ["GET /a"] * 4)
        self.assertGreaterEqual(self.trino.requests[-1].time - self.trino.requests[-2].time, 1)

    def test_other_answers_end_the_statement(self) -> None:
        self.connect()
        error = {"message": "line 1:9: Table 'x' does not exist", "errorName": "TABLE_NOT_FOUND"}
        for answer, message in [
            (Answer(status=500), "warehouse BIG: .* HTTP status 500"),
            (Answer(status=302, headers={"Location": "/elsewhere"}), "HTTP status 302"),
            (Answer(status=429, headers={"Retry-After": "600"}), "HTTP status 429"),
            (Answer(b"<html>"), "not one of Trino's"),
            (Answer({"id": "q", "data": [["n"]]}), "not one of Trino's"),
            (Answer({"id": "q", "error": error}), r"BIG: Table 'x' .* \(TABLE_NOT_FOUND\)"),
        ]:
            self.assertRegex(str(self.failure(REGISTER, answer)), message)
            self.assertEqual(self.exchanges(), ["POST /v1/statement"])
        self.assertEqual(self.ask("SHOW ICEBERG TABLES"), [])

    def test_an_interrupt_cancels_the_statement(self) -> None:
        self.connect()
        self.firn.close()
        self.trino.answers = [page([], "/endless")]
        command = [str(BINARY), "sql", "--data", str(self.folder / "data"), "-c", REGISTER]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
            self.assertTrue(self.trino.polled.wait(60))
            process.send_signal(signal.SIGINT)
            self.assertIn("cancelled", process.communicate(timeout=60)[1])
        self.assertEqual(self.exchanges()[-1], "DELETE /endless")

    def test_names_and_text_stay_text(self) -> None:
        self.connect()
        name = "CATALOG_TABLE_NAME = 'a\"b.c\"; drop'"
        self.ask(f"CREATE ICEBERG TABLE t WAREHOUSE = big {name}", page([['x"y', "varchar"]]))
        self.assertEqual(self.trino.requests[0].body, 'DESCRIBE "lake"."a""b"."c""; drop"')
        self.ask("""SELECT * FROM t WHERE "X""Y" = 'it''s'""", page([]))
        self.assertIn('"X""Y"', self.trino.requests[0].body)
        self.assertIn("'it''s'", self.trino.requests[0].body)

    def test_credentials_go_only_to_a_trusted_certificate_and_are_never_shown(self) -> None:
        certificate = self.use_tls()
        self.connect(f"USER = 'etl' PASSWORD = '{SECRET}'", "https")
        self.assertIn("certificate is not trusted", str(self.failure(REGISTER, COLUMNS)))
        self.assertEqual(self.trino.requests, [])

        self.ask(f"ALTER WAREHOUSE big SET CA_FILE = '{certificate}'")
        refusal = self.failure(REGISTER, Answer(SECRET.encode(), 401))
        self.assertIn("check the warehouse's credentials", str(refusal))
        self.ask(REGISTER, page([], "/a"), COLUMNS)
        basic = "Basic " + base64.b64encode(f"etl:{SECRET}".encode()).decode()
        for request in self.trino.requests:
            self.assertEqual(request.headers["Authorization"], basic)
            self.assertEqual(request.headers["X-Trino-User"], "etl")

        self.ask("ALTER WAREHOUSE big UNSET PASSWORD, USER")
        self.ask(f"ALTER WAREHOUSE big SET ACCESS_TOKEN = '{SECRET}'")
        self.ask("SELECT * FROM t", page([]))
        self.assertEqual(self.trino.requests[0].headers["Authorization"], f"Bearer {SECRET}")

        shown = [str(refusal)]
        for slip in ("TOKEN = '{}'", "URL = 'https://etl:{}@127.0.0.1'", "PASSWORD = '{}\\n'"):
            shown.append(str(self.failure(f"ALTER WAREHOUSE big SET {slip.format(SECRET)}")))
        shown += self.ask("SHOW WAREHOUSES") + self.ask("SELECT GET_DDL('WAREHOUSE', 'big')")
        shown += self.ask("SELECT * FROM TABLE(information_schema.query_history())")
        self.assertIn("ACCESS_TOKEN = '***'", "".join(shown))
        self.assertNotIn(SECRET, "".join(shown))

    def test_a_count_without_a_row_is_an_error(self) -> None:
        self.connect()
        self.ask(REGISTER, COLUMNS)
        failure = self.failure("DELETE FROM t", *[page([])] * 8)
        self.assertIn("totals with no row", str(failure))

    def test_a_warehouse_keeps_its_name_while_tables_use_it(self) -> None:
        rename = "ALTER WAREHOUSE big RENAME TO large"
        self.connect()
        self.ask(REGISTER, COLUMNS)
        self.assertIn("cannot rename the warehouse BIG", str(self.failure(rename)))
        self.assertEqual(len(self.ask("SHOW ICEBERG TABLES IN ACCOUNT")), 1)
        self.ask("DROP ICEBERG TABLE t")
        self.ask(rename)
        self.assertEqual(len(self.ask("SHOW WAREHOUSES LIKE 'large'")), 1)

    def test_a_cluster_that_is_down_fails_only_its_own_refreshes(self) -> None:
        self.connect()
        self.ask(REGISTER, COLUMNS)
        self.firn.close()
        self.trino.shutdown()
        self.trino.server_close()
        flags = ("--scratch", "--clock", "2100-01-01")
        self.firn = self.enterContext(FirnSession(self.folder / "data", *flags))
        define = "CREATE DYNAMIC TABLE {} TARGET_LAG = '1 minute' WAREHOUSE = compute_wh"
        self.ask("CREATE TABLE near (n INT)")
        self.ask(f"{define.format('far_rows')} INITIALIZE = ON_SCHEDULE AS SELECT n FROM t")
        self.ask(f"{define.format('near_rows')} AS SELECT n FROM near")
        self.ask("INSERT INTO near VALUES (7)")
        self.ask("CALL SYSTEM$WAIT(1, 'MINUTES')")
        self.assertEqual(self.ask("SELECT * FROM near_rows"), ["7"])
        (failed,) = self.ask(
            "SELECT DISTINCT name, state, state_message"
            " FROM TABLE(information_schema.dynamic_table_refresh_history())"
            " WHERE state <> 'SUCCEEDED'"
        )
        self.assertRegex(failed, r"FAR_ROWS \| FAILED \| .* BIG: no answer .* refused")
        self.assertIn("--scratch", str(self.failure("INSERT INTO t VALUES (1, 'a')")))
