"""The commands on a server: with --server, and on a data folder that one holds."""

import os
import shutil
import signal
import stat
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from firn_driver import BINARY, FirnSession, StatementFailed
from firn_server import PASSWORD, PATIENCE, FirnServer, eventually

Run = subprocess.CompletedProcess[str]

PIPELINE = """
create table src as select 1::int as id, 0.1::float as x;
create view v as select * from src;
create dynamic table a target_lag = downstream warehouse = compute_wh as select * from v;
create dynamic table b target_lag = '1 day' warehouse = compute_wh as select count(*) n from a;
"""
SCRIPT = r"""
select 1.50::number(10, 2) a, 12345678901234567890123456789012345678 b, 0.1::float c,
  'nan'::float d, true e, null f, '' g, 'é\n"' h, 'ff00'::binary i, '2025-03-01'::date j,
  '01:02:03.123456789'::time k, '9999-12-31 23:59:59.123456789'::timestamp_ntz(3) l,
  '2025-03-01 12:00:00 +05:30'::timestamp_tz m, [1, null, {'a': '2025-01-01'::date}] n;
alter session set timezone = 'Asia/Tokyo' date_output_format = 'DD.MM.YYYY';
select '2025-03-01 00:00:00 +00:00'::timestamp_ltz, '2025-03-01'::date;
create or replace table t (a int);
insert into t values (1), (2);
select a from t where a > 2;
select * from table(result_scan(last_query_id(-2)));
select 1,
  from from;
select seq4() n, repeat('x', 100) from table(generator(rowcount => 6000)) order by n;
begin let n := 6; return n * 7; end;
begin;
insert into t values (1 / 0);
"""


class CommandTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.served = self.folder / "served"

    def serve(self, *flags: str | Path) -> FirnServer:
        return self.enterContext(FirnServer(self.served, *flags))

    def firn(self, *args: str | Path, stdin: str = "", **variables: str) -> Run:
        environment = {k: v for k, v in os.environ.items() if not k.startswith("FIRN_")}
        return subprocess.run(
            [BINARY, *args],
            input=stdin,
            env=environment | variables,
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )

    def succeed(self, run: Run) -> str:
        self.assertEqual(run.returncode, 0, run.stderr + run.stdout)
        return run.stdout

    def assert_refused(self, pattern: str, run: Run) -> None:
        self.assertEqual(run.returncode, 1)
        self.assertRegex(run.stderr, pattern)


class SameAsLocalTest(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.url = self.serve().url

    def remotely(self, *args: str, stdin: str = "") -> Run:
        return self.firn(*args, "--server", self.url, stdin=stdin, FIRN_PASSWORD=PASSWORD)

    def both(self, *args: str, stdin: str = "") -> Run:
        local = self.firn(*args, "--data", "local", stdin=stdin)
        remote = self.remotely(*args, stdin=stdin)
        self.assertEqual(remote.stderr, local.stderr)
        self.assertEqual(remote.stdout.splitlines(), local.stdout.splitlines())
        self.assertEqual(remote.returncode, local.returncode)
        return remote

    def test_scripts(self) -> None:
        (self.folder / "script.sql").write_text(SCRIPT)
        for format in ("json", "table"):
            run = self.both("sql", "--keep-going", "--format", format, "-f", "script.sql")
            self.assertRegex(run.stdout, r"(?s)09:00:00.*01\.03\.2025.*5999.*42")
            self.assertIn("script.sql:13: line 2", run.stdout + run.stderr)
            self.assert_refused("rolled back", run)

    def test_put_and_get(self) -> None:
        (self.folder / "a.csv").write_text(("x" * 999 + "\n") * 1500)
        (self.folder / "b.csv").write_text("")
        (self.folder / "c.csv").write_text("3\n")
        put = "put file://*.csv @s/in auto_compress = false"
        script = f"create stage s; {put}; {put}; select count(*) from @s; put file://none* @s"
        self.assertRegex(self.both("sql", "-c", script).stdout, "(?s)UPLOADED.*SKIPPED.*1501")
        self.succeed(self.both("sql", "-c", "get @s file://out/"))
        shutil.rmtree(self.folder / "out")
        self.succeed(self.remotely("sql", "-c", "get @s file://out/"))
        for name in ("a.csv", "b.csv", "c.csv"):
            self.assertEqual(
                (self.folder / "out" / name).read_text(), (self.folder / name).read_text()
            )
        for nested in ("put file://c.csv @s/x", "get @s file://elsewhere/"):
            run = self.remotely("sql", "-c", f"execute immediate '{nested}'")
            self.assert_refused("within a script", run)

    def test_load(self) -> None:
        (self.folder / "f.csv").write_text("title\nday;amount\n01/02/2025;1,5\n")
        load = "load t f.csv --skip-lines 1 --date-order dmy --decimal-mark comma".split()
        self.assertIn("loaded 1 row", self.succeed(self.both(*load)))
        self.assertIn("skipped", self.succeed(self.both(*load)))
        self.succeed(self.both("load", "t", "-", stdin="day,amount\n2025-03-01,2\n"))
        self.assert_refused("missing.csv", self.both("load", "t", "missing.csv"))
        self.assert_refused(
            "many", self.both("load", "t", "-", stdin="day,amount\n2025-03-02,many\n")
        )
        self.assertIn("2025-02-01", self.both("sql", "-c", "select * from t order by 1").stdout)

    def test_status_graph_and_verify(self) -> None:
        self.succeed(self.both("sql", "-c", PIPELINE))
        self.assertIn("MAIN.PUBLIC.V", self.succeed(self.both("graph", "--format", "mermaid")))
        self.assertEqual(
            self.succeed(self.both("verify")), "MAIN.PUBLIC.A: ok\nMAIN.PUBLIC.B: ok\n"
        )
        self.assert_refused("table", self.both("verify", "src"))
        self.assertIn("MAIN.PUBLIC.B,OK", self.succeed(self.remotely("status", "--format", "csv")))
        self.succeed(self.remotely("sql", "-c", "alter dynamic table b suspend"))
        self.assertEqual(self.remotely("status").returncode, 1)


class LoginTest(CommandTest):
    def test_secrets_come_from_files_or_the_environment_and_are_never_shown(self) -> None:
        server = self.serve()
        who = ["sql", "--server", server.url, "-c", "select current_user(), current_role()"]
        self.assert_refused("needs a password", self.firn(*who))
        wrong = self.firn(*who, FIRN_PASSWORD="s3cret")
        self.assert_refused("Incorrect username or password", wrong)
        in_url = self.firn("status", "--server", server.url.replace("//", "//admin:s3cret@"))
        self.assert_refused("--server: expected", in_url)
        as_path = self.firn(*who, "--password-file", "s3cret")
        self.assert_refused("cannot be read", as_path)
        self.assertNotIn("s3cret", wrong.stderr + in_url.stderr + as_path.stderr)
        self.assert_refused("none of the flags", self.firn(*who, "--data", "d"))
        self.assert_refused("need --server", self.firn("status", "--data", ".", "--user", "ann"))

        (self.folder / "password").write_text(PASSWORD + "\r\n")
        run = self.firn(*who, "--password-file", "password", "--role", "sysadmin", FIRN_TOKEN="x")
        self.assertRegex(self.succeed(run), r"ADMIN +\| SYSADMIN")
        with server.connect() as admin:
            admin.execute("create user ann")
            token = str(admin.rows("alter user ann add programmatic access token t")[0][1])
        self.assertRegex(self.succeed(self.firn(*who, FIRN_TOKEN=token)), r"ANN +\| PUBLIC")

    def test_a_user_inspects_only_what_is_granted(self) -> None:
        server = self.serve()

        def as_ann(*args: str) -> Run:
            return self.firn(*args, "--server", server.url, "--user", "ann", FIRN_PASSWORD=PASSWORD)

        grants = f"""create user ann password = '{PASSWORD}';
            grant usage on database main to public; grant usage on schema public to public;
            grant monitor, select on dynamic table b to public"""
        self.succeed(self.firn("sql", "--data", self.served, "-c", PIPELINE + grants))
        for command in ("status", "graph"):
            self.assertRegex(self.succeed(as_ann(command)), r"MAIN\.PUBLIC\.B")
            self.assertNotRegex(self.succeed(as_ann(command)), r"PUBLIC\.(A|V|SRC)")
        self.assertEqual(self.succeed(as_ann("verify")), "")
        self.assert_refused("OPERATE", as_ann("verify", "main.public.b"))
        self.assert_refused("does not exist", as_ann("verify", "main.public.a"))

    def test_the_graph_keeps_a_secure_definition_closed(self) -> None:
        url = self.serve().url
        script = f"""{PIPELINE} alter view v set secure; create user ann password = '{PASSWORD}';
            grant usage on database main to public; grant usage on schema public to public;
            grant select on table src to public; grant select on view v to public;
            grant monitor on dynamic table a to public"""
        self.succeed(self.firn("sql", "--data", self.served, "-c", script))
        self.assertIn("PUBLIC.SRC", self.succeed(self.firn("graph", "--data", self.served)))
        graph = self.firn("graph", "--server", url, "--user", "ann", FIRN_PASSWORD=PASSWORD)
        self.assertRegex(self.succeed(graph), r"^MAIN\.PUBLIC\.A .*\n$")

    def test_tls_is_verified_and_does_not_hinder_the_folder(self) -> None:
        key, certificate = self.folder / "key.pem", self.folder / "certificate.pem"
        make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=firn -addext".split()
        names = "subjectAltName=IP:127.0.0.1"
        subprocess.run(
            [*make, names, "-keyout", key, "-out", certificate], check=True, capture_output=True
        )
        url = self.serve("--tls-cert", certificate, "--tls-key", key).url

        def status(url: str, *flags: str | Path) -> Run:
            return self.firn("status", "--server", url, *flags, FIRN_PASSWORD=PASSWORD)

        self.assert_refused("not trusted", status(url))
        self.succeed(status(url, "--ca-file", certificate))
        other_name = url.replace("127.0.0.1", "localhost")
        self.assert_refused("another host", status(other_name, "--ca-file", certificate))
        self.succeed(self.firn("status", "--data", self.served))


class HeldFolderTest(CommandTest):
    def test_the_owner_needs_no_password(self) -> None:
        with self.serve() as server:
            notice = self.served / "firn.server"
            self.assertEqual(stat.S_IMODE(notice.stat().st_mode), 0o600)
            self.succeed(self.firn("sql", "--data", self.served, "-c", PIPELINE))
            self.assertIn("B: ok", self.succeed(self.firn("verify", FIRN_DATA=str(self.served))))
            self.assert_refused("in use", self.firn("sql", "--data", self.served, "--scratch"))
            login = {"data": {"AUTHENTICATOR": "FIRN_FOLDER", "TOKEN": ""}}
            self.assertFalse(
                server.request("POST", "/session/v1/login-request", login).json()["success"]
            )
        self.assertFalse(notice.exists())

    def test_what_a_crash_leaves_behind_is_ignored(self) -> None:
        server = self.serve()
        with FirnSession(self.served) as session:
            session.execute("create table t as select 7 as a")
            server.process.kill()
            server.process.wait()
            with self.assertRaisesRegex(StatementFailed, "no answer.*may or may not have run"):
                session.execute("select 1")
        with FirnSession(self.served) as session:
            self.assertEqual(session.execute("select a from t").rows, [[7]])
            self.assert_refused("in use", self.firn("status", "--data", self.served))
        self.serve()
        self.succeed(self.firn("sql", "--data", self.served, "-c", "select a from t"))

    def test_an_interrupt_cancels_the_statement_and_rolls_back(self) -> None:
        admin = self.enterContext(self.serve().connect())
        running = """select count(*) from table(information_schema.query_history())
            where execution_status = 'RUNNING' and startswith(query_text, 'begin loop')"""
        with FirnSession(self.served) as session:
            for statement in ("create table t (a int)", "begin", "insert into t values (1)"):
                session.execute(statement)
            session.send("begin loop null; end loop; end")
            eventually(lambda: admin.value(running) == "1")
            session.process.send_signal(signal.SIGINT)
            self.assertRaisesRegex(StatementFailed, "cancelled", session.receive)
            self.assertEqual(session.process.wait(PATIENCE), 130)
        self.assertEqual(admin.value(running), "0")
        self.assertEqual(admin.value("delete from t"), "0")

    def test_a_session_outlasts_its_token(self) -> None:
        self.serve("--token-lifetime", "2")
        with FirnSession(self.served) as session:
            session.execute("set n = 5")
            time.sleep(2.1)
            self.assertEqual(session.execute("select $n").rows, [[5]])

    def test_the_limits_on_size_are_named(self) -> None:
        self.serve("--max-upload-size", "1KiB", "--max-request-size", "1KiB")
        for size in (2000, 20_000_000):
            run = self.firn("load", "t", "-", "--data", self.served, stdin="x" * size)
            self.assert_refused("--max-upload-size", run)
            run = self.firn("sql", "--data", self.served, stdin=f"select '{'x' * size}'")
            self.assert_refused("--max-request-size", run)


class ProjectTest(CommandTest):
    def test_plans_and_deploys_as_on_a_folder(self) -> None:
        url = self.serve().url
        self.succeed(self.firn("dcm", "init"))
        for command in (["plan", "--detailed-exitcode"], ["deploy"], ["test"], ["plan"]):
            local = self.firn("dcm", *command, "--data", "local")
            remote = self.firn("dcm", *command, "--server", url, FIRN_PASSWORD=PASSWORD)
            self.assertEqual(remote.stdout, local.stdout)
            self.assertEqual((remote.returncode, remote.stderr), (local.returncode, local.stderr))
            self.assertEqual(remote.returncode, 2 if len(command) > 1 else 0, remote.stderr)
        self.succeed(self.firn("dcm", "plan", "--detailed-exitcode", "--data", self.served))
