"""Metrics, the log, the query history and the webhook of a running server."""

import contextlib
import http.server
import json
import os
import queue
import re
import subprocess
import tempfile
import threading
import unittest
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from firn_driver import BINARY, StatementFailed, run_firn
from firn_server import PASSWORD, PATIENCE, Client, FirnServer, Line, ServerTest, eventually

ENDLESS = "begin loop null; end loop; end"
SAMPLE = re.compile(r'(\w+)(?:\{((?:\w+="(?:[^"\\\n]|\\["\\n])*",?)+)\})? ([-+.e\d]+)')


def run_all(client: Client, script: str) -> None:
    client.execute(script, parameters={"MULTI_STATEMENT_COUNT": 0})


def dynamic(name: str, query: str, lag: str = "1 hour", clauses: str = "") -> str:
    options = f"target_lag = '{lag}' warehouse = compute_wh {clauses}"
    return f"create dynamic table {name} {options} as {query}"


def add_user(admin: Client, name: str) -> None:
    """With a role of the same name, which may use the schema and the warehouse."""
    run_all(
        admin,
        f"""create role {name}; create user {name} password = '{PASSWORD}' default_role = {name}
          default_warehouse = compute_wh default_namespace = 'main.public';
        grant role {name} to user {name}; grant usage on warehouse compute_wh to role {name};
        grant usage on database main to role {name};
        grant usage on schema main.public to role {name}""",
    )


class MetricsTest(ServerTest):
    def scrape(self, headers: dict[str, str]) -> dict[str, float]:
        response = self.server.request("GET", "/metrics", headers=headers)
        self.assertEqual(response.status, 200)
        self.assertIn("version=0.0.4", response.headers["Content-Type"])
        samples, declared = {}, []
        for line in response.body.decode().split("\n")[:-1]:
            if line.startswith("# TYPE"):
                declared.append(line.split()[2])
            elif not line.startswith("# HELP"):
                found = SAMPLE.fullmatch(line)
                assert found, line
                self.assertEqual(found[1], declared[-1])
                samples[line.rsplit(" ", 1)[0]] = float(found[3])
        self.assertCountEqual(declared, set(declared))
        return samples

    def test_needs_credentials(self) -> None:
        for credentials in ("", "Bearer wrong"):
            headers = {"Authorization": credentials}
            self.assertEqual(self.server.request("GET", "/metrics", headers=headers).status, 401)

    def test_follows_a_table(self) -> None:
        def figure(name: str, label: str = "") -> float:
            labels = f'database="MAIN",schema="PUBLIC",table="SHARES"{label}'
            return samples[f"firn_dynamic_table_{name}{{{labels}}}"]

        run_all(
            self.admin,
            f"""create table parts as select 1::int as n;
            {dynamic("shares", "select 1 / n s from parts")};
            insert into parts values (2), (4); alter dynamic table shares refresh;
            insert into parts values (0)""",
        )
        self.assertRaises(StatementFailed, self.admin.execute, "alter dynamic table shares refresh")
        samples = self.scrape(self.admin.headers)
        self.assertEqual(figure("rows"), 3)
        self.assertEqual(figure("target_lag_seconds"), 3600)
        self.assertTrue(0 < figure("lag_seconds") < 3600)
        self.assertEqual(figure("state", ',state="ok"'), 1)
        self.assertGreaterEqual(figure("refreshes_total", ',result="succeeded"'), 2)
        self.assertGreaterEqual(figure("refreshes_total", ',result="failed"'), 1)
        self.assertEqual(figure("inserted_rows_total"), 3)
        self.assertLessEqual(figure("last_refresh_seconds"), figure("refresh_seconds_total"))
        self.assertGreaterEqual(samples['firn_statements_total{result="failed"}'], 1)
        self.assertGreaterEqual(samples["firn_sessions"], 1)
        self.admin.execute("alter dynamic table shares suspend")
        samples = self.scrape(self.admin.headers)
        self.assertEqual(figure("state", ',state="ok"'), 0)
        self.assertEqual(figure("state", ',state="suspended"'), 1)

    def test_shows_what_the_user_may_monitor_with_names_escaped(self) -> None:
        def tables() -> set[str]:
            text = "\n".join(self.scrape(bearer))
            return set(re.findall(r'^firn_dynamic_table_rows\{.*table="(.*)"\}$', text, re.M))

        odd = '"a""} 1\nb\\"'
        add_user(self.admin, "scraper")
        run_all(
            self.admin,
            f"""create table s (a int); {dynamic(odd, "select a from s")};
            {dynamic("hidden", "select a from s")};
            grant select on dynamic table hidden to scraper""",
        )
        token = self.admin.rows("alter user scraper add programmatic access token t")[0][1]
        bearer = {"Authorization": f"Bearer {token}"}
        self.assertEqual([name.split("{")[0] for name in self.scrape(bearer)], ["firn_build_info"])
        self.admin.execute(f"grant monitor on dynamic table {odd} to role scraper")
        self.assertEqual(tables(), {r"a\"} 1\nb\\"})
        self.assertNotIn("firn_sessions", self.scrape(bearer))
        self.admin.execute("grant monitor usage on account to role scraper")
        self.assertIn("firn_sessions", self.scrape(bearer))


class QueryHistoryTest(ServerTest):
    def test_others_queries_take_a_privilege(self) -> None:
        users = (
            "select distinct user_name from table(information_schema.query_history()) order by 1"
        )
        add_user(self.admin, "ann")
        ann = self.connect("ann")
        self.assertEqual(ann.rows(users), [["ANN"]])
        everything = "select count(*) > 0 from snowflake.account_usage.query_history"
        self.assert_fails("003001", "GOVERNANCE_VIEWER", lambda: ann.execute(everything))
        self.admin.execute("grant monitor on warehouse compute_wh to role ann")
        self.assertEqual(ann.rows(users), [["ADMIN"], ["ANN"]])
        self.admin.execute("grant database role snowflake.governance_viewer to role ann")
        self.assertEqual(ann.value(everything), "1")

    def test_a_query_is_listed_while_it_runs(self) -> None:
        query = self.connect().submit(ENDLESS, asyncExec=True)["data"]["queryId"]
        look = f"""select execution_status, error_message
            from table(information_schema.query_history()) where query_id = '{query}'"""
        eventually(lambda: self.admin.rows(look) == [["RUNNING", None]])
        self.admin.execute(f"select system$cancel_query('{query}')")
        ended = [["FAILED_WITH_ERROR", "SQL execution canceled"]]
        eventually(lambda: self.admin.rows(look) == ended)

    def test_counts_rows_that_are_streamed(self) -> None:
        query = self.admin.execute("select 1 from table(generator(rowcount => 70000))")["queryId"]
        look = "select rows_produced from table(information_schema.query_history_by_session())"
        self.assertEqual(self.admin.value(f"{look} where query_id = '{query}'"), "70000")


class FolderTest(unittest.TestCase):
    def setUp(self) -> None:
        self.data = Path(self.enterContext(tempfile.TemporaryDirectory()))


def events_of(server: FirnServer) -> list[Any]:
    """All but the line that says where it listens."""
    return [json.loads(line) for line in server.output if not line.startswith("firn: listening")]


class LogTest(FolderTest):
    def test_tells_of_logins_statements_and_refreshes(self) -> None:
        with FirnServer(self.data) as server, server.connect() as admin:
            self.assertRaises(StatementFailed, server.connect, password="wrong")
            admin.execute("create table t as select 'a literal' as a")
            admin.execute(dynamic('"d\n"', "select a from t"))
            self.assertRaises(StatementFailed, admin.execute, "select * from missing")
        events = events_of(server)
        wanted: list[dict[str, object]] = [
            {"level": "info", "event": "login", "user": "ADMIN", "address": "127.0.0.1"},
            {"level": "warning", "event": "login_failed", "user": "ADMIN", "code": "390100"},
            {"level": "info", "event": "statement", "type": "CREATE_TABLE_AS_SELECT"},
            {"level": "warning", "event": "statement", "code": "002003"},
            {"event": "refresh", "table": 'MAIN.PUBLIC."d\n"', "state": "SUCCEEDED", "inserted": 1},
        ]
        for expected in wanted:
            self.assertTrue(any(expected.items() <= event.items() for event in events), expected)
        self.assertRegex(events[0]["time"], r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$")
        self.assertNotIn("a literal", "".join(server.output))

    def test_no_secret_reaches_it_or_the_history(self) -> None:
        value = {"1": {"type": "TEXT", "value": "s3cret-bind"}}
        with FirnServer(self.data, "--log-level", "debug") as server, server.connect() as admin:
            self.assertRaises(StatementFailed, server.connect, "s3cret-name", "s3cret-guess")
            admin.execute("create user u password = 's3cret-of-u'")
            self.assertRaises(StatementFailed, admin.execute, "alter user u password 's3cret-2'")
            admin.execute("select ?", bindings=value)
            self.assertRaises(StatementFailed, admin.execute, "select ?::int", bindings=value)
            token = admin.rows("alter user admin add programmatic access token t")[0][1]
            server.request("GET", "/metrics", headers={"Authorization": f"Bearer {token}"})
        history = (self.data / "firn.queries").read_text()
        for kept in ("".join(server.output), history):
            self.assertIn("create user u password = '***'", kept)
            for secret in ("s3cret", PASSWORD, token, admin.token):
                self.assertNotIn(str(secret).lower(), kept.lower())

    def test_the_level_leaves_out_the_rest(self) -> None:
        with FirnServer(self.data, "--log-level", "warning") as server, server.connect() as admin:
            admin.execute("select 1")
            self.assertRaises(StatementFailed, admin.execute, "select nothing")
        self.assertEqual([event["code"] for event in events_of(server)], ["000904"])

    def test_a_reader_that_stops_holds_nothing_up(self) -> None:
        server = subprocess.Popen(
            [BINARY, "serve", "--data", self.data, "--port", "0", "--log-level", "debug"],
            env={**os.environ, "FIRN_ADMIN_PASSWORD": PASSWORD},
            stderr=subprocess.PIPE,
            text=True,
        )
        self.enterContext(server)
        self.addCleanup(server.kill)
        assert server.stderr
        (url,) = re.findall(r"http://\S+", server.stderr.readline())
        with Client(Line(url), {"LOGIN_NAME": "admin", "PASSWORD": PASSWORD}) as admin:
            for _ in range(30):
                self.assertEqual(admin.value(f"select length('{'x' * 9000}')"), "9000")
        server.terminate()
        self.assertEqual(server.wait(PATIENCE), 0)


class Receiver(http.server.ThreadingHTTPServer):
    """Answers with the statuses in `script`, and then with 204. None is no answer at all."""

    def __init__(self, *script: int | None) -> None:
        super().__init__(("127.0.0.1", 0), Reception)
        self.script = list(script)
        self.posts: queue.Queue[tuple[str, Any]] = queue.Queue()
        self.closing = threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}/hook/s3cret?a=b%20c"

    def next(self) -> Any:
        return self.posts.get(timeout=PATIENCE)[1]


class Reception(http.server.BaseHTTPRequestHandler):
    server: Receiver

    def do_POST(self) -> None:
        assert self.headers["Content-Type"] == "application/json"
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        status = self.server.script.pop(0) if self.server.script else 204
        self.server.posts.put((self.path, body))
        if status is None:
            self.server.closing.wait()
        else:
            self.send_response(status)
            self.end_headers()

    def log_message(self, *_: Any) -> None:
        pass


class WebhookTest(FolderTest):
    @contextlib.contextmanager
    def serving(self, *script: int | None) -> Iterator[Receiver]:
        with Receiver(*script) as receiver:
            threading.Thread(target=receiver.serve_forever, args=(0.02,), daemon=True).start()
            try:
                with FirnServer(self.data, "--webhook", receiver.url) as self.server:
                    with self.server.connect() as self.admin:
                        self.admin.execute("create table t as select 1::int as a")
                        self.admin.execute(dynamic("d", "select a from t"))
                        yield receiver
                self.assertEqual(self.server.process.returncode, 0)
                self.assertNotIn("s3cret", "".join(self.server.output))
            finally:
                receiver.closing.set()
                receiver.shutdown()

    def assert_nothing_more(self, receiver: Receiver) -> None:
        """Alerts keep their order, so any other would come before this one."""
        self.admin.execute("alter dynamic table d suspend")
        self.assertEqual(receiver.next()["table"], "MAIN.PUBLIC.D")

    def test_a_failing_table_misses_its_lag_and_is_suspended(self) -> None:
        with self.serving() as receiver:
            self.admin.execute(dynamic("f", "select 1 / a as b from t", "3 seconds"))
            self.admin.execute("insert into t values (0)")
            late, suspended = receiver.next(), receiver.next()
            self.assertEqual((late["event"], late["table"]), ("lag_missed", "MAIN.PUBLIC.F"))
            self.assertGreater(late["lag_seconds"], late["target_lag_seconds"])
            self.assertEqual(suspended["reason"], "SUSPENDED_DUE_TO_ERRORS")
            self.assertIn("MAIN.PUBLIC.F is suspended", suspended["text"])
            self.assert_nothing_more(receiver)

    def test_a_change_to_a_frozen_row(self) -> None:
        with self.serving() as receiver:
            self.admin.execute(dynamic("f", "select a from t", clauses="immutable where (a < 5)"))
            for values in ("(7)", "(2), (3)", "(4)"):
                run_all(self.admin, f"insert into t values {values}; alter dynamic table f refresh")
            path, alert = receiver.posts.get(timeout=PATIENCE)
            self.assertEqual((alert["event"], alert["rows"]), ("held_back", 2))
            self.assertEqual(path, "/hook/s3cret?a=b%20c")
            self.assert_nothing_more(receiver)

    def test_a_violated_expectation(self) -> None:
        with self.serving() as receiver:
            run_all(
                self.admin,
                """alter table t set data_metric_schedule = 'TRIGGER_ON_CHANGES';
                alter table t add data metric function snowflake.core.null_count on (a)
                  expectation complete (value = 0);
                insert into t values (null)""",
            )
            alert = receiver.next()
            self.assertEqual(alert["event"], "expectation_violated")
            self.assertEqual((alert["expectation"], alert["value"]), ("COMPLETE", 1))
            metrics = self.server.request("GET", "/metrics", headers=self.admin.headers).body
            self.assertRegex(metrics, rb'firn_violated_expectations\{.*table="T"\} 1')

    def test_tries_again_only_what_may_pass(self) -> None:
        with self.serving(503, 404) as receiver:
            self.admin.execute(dynamic("e", "select a from t"))
            self.admin.execute("alter dynamic table e suspend")
            self.assertEqual(receiver.next(), receiver.next())
            self.assert_nothing_more(receiver)
        failures = [e for e in events_of(self.server) if e["event"] == "webhook_failed"]
        self.assertEqual([e["message"] for e in failures], ["the answer had the status 404"])

    def test_a_silent_receiver_holds_up_neither_refreshes_nor_the_end(self) -> None:
        with self.serving(*[None] * 5) as receiver:
            self.admin.execute("alter dynamic table d suspend")
            receiver.next()
            run_all(self.admin, "insert into t values (2); alter dynamic table d refresh")
            self.assertEqual(self.admin.value("select count(*) from d"), "2")

    def test_a_malformed_url_is_refused_and_not_quoted(self) -> None:
        run = run_firn("serve", "--data", self.data, "--port", "0", "--webhook", "127.0.0.1/s3cret")
        self.assertEqual(run.returncode, 1)
        self.assertIn("--webhook: expected", run.stderr)
        self.assertNotIn("s3cret", run.stderr)
