"""Statements and results over the drivers' protocol."""

import gzip
import json
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from firn_driver import StatementFailed
from firn_server import ServerTest, checked, eventually

NUMBERS = "select seq8() as n, 'row ' || n as s from table(generator(rowcount => {})) order by n"
ENDLESS = "select max(hash(seq8())) from table(generator(rowcount => 1e12))"
ANY_COUNT = {"MULTI_STATEMENT_COUNT": 0}


def bindings(*pairs: tuple[str, object]) -> dict[str, object]:
    return {str(n): {"type": kind, "value": value} for n, (kind, value) in enumerate(pairs, 1)}


class ResultTest(ServerTest):
    def test_cells(self) -> None:
        cells = {
            "-1.5::number(5, 2)": ("fixed", "-1.50"),
            "'-inf'::float": ("real", "-inf"),
            "'\"é\\n'": ("text", '"é\n'),
            "null": ("text", None),
            "true": ("boolean", "1"),
            "x'cafe'": ("binary", "CAFE"),
            "'1969-12-31'::date": ("date", "-1"),
            "'01:02:03.5'::time": ("time", "3723.500000000"),
            "'1969-12-31 23:59:58.75'::timestamp_ntz": ("timestamp_ntz", "-1.250000000"),
            "'1970-01-01 00:00:01.5'::timestamp_ltz(3)": ("timestamp_ltz", "1.500"),
            "'1970-01-01 02:00 +02:00'::timestamp_tz(0)": ("timestamp_tz", "0 1560"),
            "{'a': ['x,\"]', {}]}": ("object", '{\n  "a": [\n    "x,\\"]",\n    {}\n  ]\n}'),
        }
        data = self.admin.execute("select " + ", ".join(cells))
        kinds = [column["type"] for column in data["rowtype"]]
        self.assertEqual(list(zip(kinds, data["rowset"][0])), list(cells.values()))

    def test_statement_types_and_context(self) -> None:
        for sql, kind in [
            ("create schema kinds", 0x6000),
            ("create table t (a int)", 0x6000),
            ("insert into t values (1), (2)", 0x3100),
            ("delete from t", 0x3300),
            ("show tables", 0x4400),
            ("select 1", 0x1000),
        ]:
            data = self.admin.execute(sql)
            self.assertEqual((data["statementTypeId"], data["finalSchemaName"]), (kind, "KINDS"))
            self.assertNotIn("sqlState", data)
        self.assertEqual(self.connect().value("select current_schema()"), "PUBLIC")

    def test_errors(self) -> None:
        for sql, code, state in [
            ("select from from", "001003", "42000"),
            ("select * from missing", "002003", "42S02"),
            ("select 1 / 0", "100051", "22012"),
            ("-- nothing", "000900", "42000"),
            ("select 1; select 2", "000008", "0A000"),
        ]:
            reply = self.admin.submit(sql)
            self.assertEqual((reply["code"], reply["data"]["sqlState"]), (code, state), sql)

    def test_failure_after_many_rows_is_no_result(self) -> None:
        sql = "select 1 / (seq8() - 400000) from table(generator(rowcount => 500000))"
        self.assert_fails("100051", "Division by zero", lambda: self.admin.rows(sql))

    def test_chunks_and_result_scan(self) -> None:
        count = 120_000
        rows = self.admin.rows(NUMBERS.format(count))
        self.assertEqual(rows, [[str(n), f"row {n}"] for n in range(count)])
        query_id = self.admin.value("select last_query_id()")
        self.assertGreater(
            len(self.admin.call("GET", f"/queries/{query_id}/result")["data"]["chunks"]), 1
        )
        scan = f"select count(*), sum(n), max(s) from table(result_scan('{query_id}'))"
        expected = [[str(count), str(sum(range(count))), "row 99999"]]
        self.assertEqual(self.connect().rows(scan), expected)

    def test_result_scan_of_show(self) -> None:
        self.admin.execute("show warehouses")
        scan = 'select "name" from table(result_scan(last_query_id()))'
        self.assertEqual(self.admin.value(scan), "COMPUTE_WH")

    def test_describe_only_runs_nothing(self) -> None:
        self.admin.execute("create table described (a number(5, 2))")
        data = self.admin.execute("select a, 1 / 0 from described where a > ?", describeOnly=True)
        self.assertEqual((data["rowtype"][0]["scale"], data["numberOfBinds"]), (2, 1))
        for sql in ["insert into described values (1)", "drop table described"]:
            self.assertEqual(self.admin.rows(sql, describeOnly=True), [])
        self.assertEqual(self.admin.value("select count(*) from described"), "0")

    def test_parameters_of_one_request(self) -> None:
        sql = "select to_char(0::timestamp_ltz, 'HH24')"
        self.assertEqual(self.admin.value(sql, parameters={"TIMEZONE": "Asia/Tokyo"}), "09")
        self.assertEqual(self.admin.value(sql), "00")

    def test_packed_request(self) -> None:
        body = gzip.compress(json.dumps({"sqlText": "select 7"}).encode())
        headers = {**self.admin.headers, "Content-Encoding": "gzip"}
        response = self.server.request("POST", "/queries/v1/query-request", body, headers)
        self.assertEqual(checked(response.json())["rowset"], [["7"]])

    def test_repeated_request_runs_once(self) -> None:
        self.admin.execute("create table once (a int)")
        target = "/queries/v1/query-request?requestId=again"
        body = {"sqlText": "insert into once values (1)"}

        def send(_: int) -> Any:
            return checked(self.server.request("POST", target, body, self.admin.headers).json())

        with ThreadPoolExecutor(8) as pool:
            ids = {data["queryId"] for data in pool.map(send, range(16))}
        self.assertEqual((len(ids), self.admin.value("select count(*) from once")), (1, "1"))


class BindTest(ServerTest):
    def test_types(self) -> None:
        for kind, value, expected in [
            ("FIXED", "-12.50", "-12.5"),
            ("REAL", "1.5", "1.5"),
            ("TEXT", "'; drop", "'; drop"),
            ("BOOLEAN", "true", "true"),
            ("BINARY", "CA", "CA"),
            ("DATE", "-86400000", "1969-12-31"),
            ("TIME", "3723000000000", "01:02:03"),
            ("TIMESTAMP_NTZ", "1500000000", "1970-01-01 00:00:01.500"),
            ("TIMESTAMP_TZ", "0 1560", "1970-01-01 02:00:00.000 +0200"),
            ("VARIANT", '{"a": 1}', '{"a":1}'),
            ("ANY", None, None),
        ]:
            text = self.admin.value("select ?::varchar", bindings=bindings((kind, value)))
            self.assertEqual(text, expected)

    def test_bad_values(self) -> None:
        for given in [
            bindings(("FIXED", "x")),
            bindings(("TIME", "-1")),
            bindings(("TIMESTAMP_TZ", "0 9999")),
            bindings(("FIXED", ["1"]), ("FIXED", ["1", "2"])),
            {"2": {"type": "FIXED", "value": "1"}},
        ]:
            self.assert_fails("001008", "bind", lambda: self.admin.rows("select ?", bindings=given))

    def test_arrays_are_one_statement(self) -> None:
        self.admin.execute("create table bound (k int not null, v varchar(3))")

        def run(sql: str, keys: list[str | None], values: list[str]) -> object:
            return self.admin.value(sql, bindings=bindings(("FIXED", keys), ("TEXT", values)))

        insert = "insert into bound values (?, upper(?))"
        update = "update bound set v = v || :2 where k = :1"
        self.assertEqual(run(insert, ["1", "2", "3"], ["a", "b", "c"]), "3")
        self.assertEqual(run(update, ["1", "1", "2"], ["x", "y", "z"]), "3")
        self.assertEqual(run("insert into bound select ?, ?", ["4", "5"], ["d", "e"]), "2")
        for in_transaction in (False, True):
            if in_transaction:
                self.admin.execute("begin")
            self.assertRaises(StatementFailed, run, insert, ["6", None], ["f", "g"])
            self.assertRaises(StatementFailed, run, update, ["3", "1"], ["x", "too long"])
            self.admin.execute("commit")
        listed = "select listagg(v, ' ') within group (order by k) from bound"
        self.assertEqual(self.connect().value(listed), "Axy Bz C d e")


class ScriptTest(ServerTest):
    def test_each_statement_has_a_result(self) -> None:
        script = "select ?; begin let x := ';'; return x; end; select ?, ?;"
        values = bindings(("TEXT", "a"), ("TEXT", "b"), ("TEXT", "c"))
        data = self.admin.execute(script, parameters={"MULTI_STATEMENT_COUNT": 3}, bindings=values)
        self.assertEqual(data["statementTypeId"], 0xA000)
        results = [
            self.admin.call("GET", f"/queries/{i}/result") for i in data["resultIds"].split(",")
        ]
        self.assertEqual([r["data"]["rowset"] for r in results], [[["a"]], [[";"]], [["b", "c"]]])

    def test_stops_at_a_failure(self) -> None:
        script = "create table s as select 1 a; select 1 / 0; drop table s"
        self.assert_fails(
            "100051", "statement 2 of 3", lambda: self.admin.execute(script, parameters=ANY_COUNT)
        )
        self.assertEqual(self.admin.value("select a from s"), "1")


class CancelTest(ServerTest):
    def start(self, sql: str, request_id: str = "") -> Any:
        reply = self.admin.submit(sql, request_id, asyncExec=True)
        eventually(lambda: self.admin.status(reply["data"]["queryId"]) == "RUNNING")
        return reply

    def test_every_way_to_cancel(self) -> None:
        session = self.admin.login["sessionId"]
        ways = [
            lambda i: checked(self.admin.call("POST", f"/queries/{i}/abort-request")),
            lambda i: checked(
                self.admin.call("POST", "/queries/v1/abort-request", {"requestId": "1"})
            ),
            lambda i: self.admin.execute(f"select system$cancel_query('{i}')"),
            lambda i: self.connect().execute(f"select system$cancel_all_queries({session})"),
        ]
        for number, cancel in enumerate(ways):
            reply = self.start([ENDLESS, "call system$wait(1000)"][number % 2], str(number))
            cancel(reply["data"]["queryId"])  # type: ignore[no-untyped-call]
            self.assert_fails("000604", "canceled", lambda: self.admin.finish(reply))
        self.assertEqual(self.admin.value("select 1"), "1")

    def test_statements_go_on_beside_an_async_one(self) -> None:
        self.admin.execute("create temporary table mine as select 5 as a")
        waiting = self.start("call system$wait(1000)")
        self.assertEqual(self.admin.value("select a from mine", asyncExec=True), "5")
        self.assertEqual(self.admin.value("select a from mine"), "5")
        self.assertEqual(
            self.admin.value("select system$cancel_all_queries(current_session())"), "1 cancelled."
        )
        self.assertRaises(StatementFailed, self.admin.finish, waiting)

    def test_async_statement_cannot_leave_a_transaction_open(self) -> None:
        self.admin.execute("create table unkept (a int)")
        block = "begin begin transaction; insert into unkept values (1); end"
        with self.assertRaisesRegex(StatementFailed, "rolled back"):
            self.admin.execute(block, asyncExec=True)
        self.assertEqual(self.admin.value("select count(*) from unkept"), "0")

    def test_cancel_overtakes_the_line_of_a_transaction(self) -> None:
        self.admin.execute("begin")
        running = self.start("call system$wait(1000)")
        queued = self.admin.submit("select 3", asyncExec=True)
        self.assertEqual(self.admin.status(queued["data"]["queryId"]), "QUEUED")
        self.admin.execute(f"select system$cancel_query('{running['data']['queryId']}')")
        self.assertEqual(self.admin.finish(queued)["rowset"], [["3"]])

    def test_time_out_undoes_the_statement(self) -> None:
        self.admin.execute("create table late (a int)")
        self.admin.execute("alter session set statement_timeout_in_seconds = 1")
        insert = f"insert into late {ENDLESS}"
        self.assert_fails("000630", "timeout of 1 second", lambda: self.admin.execute(insert))
        self.assertEqual(self.connect().value("select count(*) from late"), "0")
