"""Who gets in, and what stays out of their reach."""

import base64
import hashlib
import json
import re
import ssl
import subprocess
import tempfile
import time
import unittest
from http.client import HTTPException
from pathlib import Path

from firn_driver import StatementFailed
from firn_server import PASSWORD, Client, FirnServer, Line, ServerTest, eventually

MANY_ROWS = "select seq8() from table(generator(rowcount => 100000))"


def openssl(*args: str | Path, stdin: bytes = b"") -> bytes:
    return subprocess.run(["openssl", *args], input=stdin, capture_output=True, check=True).stdout


def url_safe(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


class KeyPair:
    def __init__(self, path: Path) -> None:
        self._path = path
        openssl("genrsa", "-out", path, "2048")
        der = openssl("rsa", "-in", path, "-pubout", "-outform", "DER")
        self.public = base64.b64encode(der).decode()
        self.fingerprint = "SHA256:" + base64.b64encode(hashlib.sha256(der).digest()).decode()

    def jwt(self, user: str, algorithm: str = "RS256", **changes: object) -> str:
        now = int(time.time())
        claims = {
            "sub": f"A.{user}",
            "iss": f"A.{user}.{self.fingerprint}",
            "iat": now,
            "exp": now + 600,
        }
        parts = [{"alg": algorithm}, {**claims, **changes}]
        signed = ".".join(url_safe(json.dumps(part).encode()) for part in parts)
        return (
            signed
            + "."
            + url_safe(openssl("dgst", "-sha256", "-sign", self._path, stdin=signed.encode()))
        )


class FirstStartTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def test_password_is_generated_once(self) -> None:
        with FirnServer(self.folder, password=None) as server:
            (password,) = re.findall(r"only this once: (\w+)", "".join(server.output))
            self.assertRaises(StatementFailed, server.connect, password="")
        with FirnServer(self.folder, password="too late") as server:
            server.connect(password=password).close()
            self.assertRaises(StatementFailed, server.connect, password="too late")
        self.assertNotRegex("".join(server.output), f"{password}|too late")

    def test_tls(self) -> None:
        key, certificate = self.folder / "key.pem", self.folder / "certificate.pem"
        subject = ["-subj", "/CN=firn", "-addext", "subjectAltName=IP:127.0.0.1"]
        openssl(
            "req",
            "-x509",
            "-newkey",
            "rsa:2048",
            "-nodes",
            "-keyout",
            key,
            "-out",
            certificate,
            *subject,
        )
        trust = ssl.create_default_context(cafile=certificate)
        flags: list[str | Path] = ["--tls-cert", certificate, "--tls-key", key]
        with FirnServer(
            self.folder / "data", *flags, tls=trust
        ) as server, server.connect() as admin:
            self.assertRegex(server.url, "^https:")
            self.assertEqual(len(admin.rows(MANY_ROWS)), 100_000)
            plain = Line(server.url)
            self.addCleanup(plain.close)
            self.assertRaises((OSError, HTTPException), plain.request, "GET", "/healthz")
        self.assertNotIn(PASSWORD, "".join(server.output))


class AccessTest(ServerTest):
    def new_user(self, name: str) -> Client:
        self.admin.execute(f"create user {name} password = '{PASSWORD}'")
        return self.connect(name)

    def log_in(self, **credentials: object) -> Client:
        return self.enterContext(Client(self.server.line(), credentials))

    def test_new_data_folder_is_private(self) -> None:
        self.assertEqual((self.folder / "data").stat().st_mode & 0o777, 0o700)

    def test_failed_logins_are_throttled(self) -> None:
        self.new_user("guessed")
        for name in ("guessed", "nobody"):
            for _ in range(5):
                self.assert_fails("390100", "Incorrect", lambda: self.connect(name, "wrong"))
            self.assert_fails("390102", "Try again in", lambda: self.connect(name.upper()))
        self.connect()

    def test_every_route_needs_credentials(self) -> None:
        data = self.admin.execute(MANY_ROWS)
        query = data["queryId"]
        routes = [
            ("POST", "/queries/v1/query-request"),
            ("POST", "/queries/v1/abort-request"),
            ("POST", f"/queries/{query}/abort-request"),
            ("GET", f"/queries/{query}/result"),
            ("GET", f"/monitoring/queries/{query}"),
            ("GET", data["chunks"][0]["url"]),
            ("POST", "/session?delete=true"),
            ("POST", "/session/token-request"),
            ("POST", "/session/heartbeat"),
            ("POST", "/telemetry/send"),
            ("GET", "/stage-files"),
            ("PUT", "/stage-files?key=guess"),
            ("POST", "/api/v2/statements"),
            ("GET", f"/api/v2/statements/{query}"),
            ("POST", f"/api/v2/statements/{query}/cancel"),
        ]
        master = f'Snowflake Token="{self.admin.login["masterToken"]}"'
        for method, target in routes:
            self.assertEqual(self.server.request(method, target).status, 401, target)
            wrong = ['Snowflake Token="guess"', "Bearer guess", "Bearer ", "Bearer a.b.c"]
            for header in wrong + ([] if "token-request" in target else [master]):
                reply = self.server.request(method, target, {}, {"Authorization": header}).json()
                self.assertFalse(reply["success"], (target, header))

    def test_key_of_one_result_opens_no_other(self) -> None:
        first, second = self.admin.execute(MANY_ROWS), self.admin.execute(MANY_ROWS)
        ((name, key),) = first["chunkHeaders"].items()
        for data, given, status in [(first, key, 200), (second, key, 401), (first, "9" + key, 401)]:
            response = self.server.request("GET", data["chunks"][0]["url"], headers={name: given})
            self.assertEqual(response.status, status)

    def test_queries_of_others_are_out_of_reach(self) -> None:
        owner = self.new_user("owner")
        done = owner.execute("select 'private'")["queryId"]
        running = owner.submit("call system$wait(1000)", "mine", asyncExec=True)["data"]["queryId"]
        eventually(lambda: owner.status(running) == "RUNNING")
        for other in (self.new_user("other"), self.admin):
            self.assertIsNone(other.status(done))
            self.assertFalse(other.call("GET", f"/queries/{done}/result")["success"])
            self.assertEqual(other.call("GET", f"/api/v2/statements/{done}")["code"], "404")
            self.assertEqual(
                other.call("POST", f"/api/v2/statements/{running}/cancel")["code"], "404"
            )
            self.assertFalse(other.call("POST", f"/queries/{running}/abort-request")["success"])
            for sql in [
                f"select * from table(result_scan('{done}'))",
                f"select system$cancel_query('{running}')",
            ]:
                self.assertRaisesRegex(StatementFailed, "not found", other.execute, sql)
            other.execute(f"select system$cancel_all_queries({owner.login['sessionId']})")
        self.assertFalse(
            self.admin.call("POST", "/queries/v1/abort-request", {"requestId": "mine"})["success"]
        )
        self.assertEqual(owner.status(running), "RUNNING")
        self.admin.execute("drop user owner")
        self.assertIsNone(self.new_user("owner").status(done))

    def test_disabled_user_is_shut_out(self) -> None:
        leaver = self.new_user("leaver")
        data = leaver.execute(MANY_ROWS)
        upload = leaver.execute("put file:///a @~")["stageInfo"]["presignedUrl"]
        self.admin.execute("alter user leaver set disabled = true")
        self.assert_fails("390111", "login", lambda: leaver.execute("select 1"))
        self.assert_fails("390100", "Incorrect", lambda: self.connect("leaver"))
        chunk = self.server.request("GET", data["chunks"][0]["url"], headers=data["chunkHeaders"])
        self.assertEqual(
            (chunk.status, self.server.request("PUT", upload, b"x").status), (401, 401)
        )

    def test_key_pair(self) -> None:
        key, stranger = KeyPair(self.folder / "key.pem"), KeyPair(self.folder / "stranger.pem")
        self.admin.execute(f"create user keyed rsa_public_key_2 = '{key.public}'")
        client = self.log_in(AUTHENTICATOR="SNOWFLAKE_JWT", TOKEN=key.jwt("KEYED"))
        self.assertEqual(client.value("select current_user()"), "KEYED")
        bearer = {"Authorization": "Bearer " + key.jwt("KEYED")}
        answer = self.server.request(
            "POST", "/api/v2/statements", {"statement": "select current_user()"}, bearer
        )
        self.assertEqual(answer.json()["data"], [["KEYED"]])
        now = int(time.time())
        for token in [
            key.jwt("ADMIN"),
            key.jwt("KEYED", exp=now - 1),
            key.jwt("KEYED", exp=None),
            key.jwt("KEYED", iat=now - 4000),
            key.jwt("KEYED", iat=now + 4000, exp=now + 5000),
            key.jwt("KEYED", algorithm="none"),
            key.jwt("KEYED").rsplit(".", 1)[0] + ".",
            stranger.jwt("KEYED", iss=f"A.KEYED.{key.fingerprint}"),
        ]:
            self.assert_fails(
                "390144", "JWT", lambda: self.log_in(AUTHENTICATOR="SNOWFLAKE_JWT", TOKEN=token)
            )

    def test_restricted_access_token(self) -> None:
        self.admin.execute("create role narrow")
        self.admin.execute("grant role narrow to user admin")
        wide = self.admin.execute("select 1")["queryId"]
        token = self.admin.rows("alter user admin add pat t role_restriction = 'NARROW'")[0][1]
        assert token
        client = self.connect(password=token)
        self.assertEqual(client.value("select current_role()"), "NARROW")
        self.assertIsNone(client.status(wide))
        for asynchronous in (False, True):
            self.assertRaises(
                StatementFailed,
                client.execute,
                "begin use role sysadmin; end",
                asyncExec=asynchronous,
            )
        self.assertRaisesRegex(
            StatementFailed, "restricted", self.connect, password=token, roleName="sysadmin"
        )
        self.admin.execute("alter user admin remove pat t")
        self.assert_fails("390111", "login", lambda: client.execute("select 1"))

    def test_sql_reaches_no_file_of_the_server(self) -> None:
        place = self.folder / "private"
        place.mkdir()
        (place / "kept.csv").write_text("select 'private'\n")
        for sql in [
            "create table t (a text)",
            "create stage s",
            f"create stage outside url = 'file://{place}/'",
            "copy into @s/x from (select 1)",
        ]:
            self.admin.execute(sql)
        python = """create function f() returns text language python
            runtime_version = '3.11' handler = 'f'"""
        for sql in [
            f"copy into t from 'file://{place}/kept.csv'",
            f"copy into t from '{self.server.url}/healthz'",
            f"copy into t from @s files = ('{place}/kept.csv')",
            "copy into t from @s/../../../private/kept.csv",
            "copy into t from @outside",
            f"copy into 'file://{place}/out' from (select 1)",
            "copy into @outside from (select 1)",
            "list @outside",
            "select $1 from @outside",
            f"select * from '{place}/kept.csv'",
            f"select * from table(read_csv('{place}/kept.csv'))",
            f"execute immediate from 'file://{place}/kept.csv'",
            f"execute immediate from '{place}/kept.csv'",
            f"execute immediate 'put file://{place}/kept.csv @s'",
            f"execute immediate 'get @s file://{place}'",
            "put file:///x/.. @s",
            f"alter session set timezone = '{place}/kept.csv'",
            "alter session set timezone = '../../../etc/localtime'",
            f"{python} as $$f = lambda: open('{place}/kept.csv').read()$$",
        ]:
            self.assertRaises(StatementFailed, self.admin.execute, sql)
        # These only tell the client what to do.
        self.assertEqual(self.admin.execute(f"put file://{place}/kept.csv @s")["command"], "UPLOAD")
        self.assertEqual(self.admin.execute(f"get @s file://{place}")["command"], "DOWNLOAD")
        self.assertEqual(len(self.admin.rows("list @s")), 1)
        self.assertEqual([file.name for file in place.iterdir()], ["kept.csv"])

    def test_transfers_need_privileges_and_go_one_way(self) -> None:
        self.admin.execute("create stage guarded")
        upload = self.admin.execute("put file:///a @guarded")["stageInfo"]["presignedUrl"]
        self.assertEqual(self.server.request("PUT", upload, b"bytes").status, 200)
        (download,) = self.admin.execute("get @guarded file:///b")["presignedUrls"]
        self.assertEqual(self.server.request("GET", download).body, b"bytes")
        self.assertEqual(self.server.request("GET", upload).status, 404)
        self.assertEqual(self.server.request("PUT", download, b"other").status, 401)
        outsider = self.new_user("outsider")
        for sql in ["put file:///a @main.public.guarded", "get @main.public.guarded file:///b"]:
            self.assertRaisesRegex(StatementFailed, "not authorized", outsider.execute, sql)
