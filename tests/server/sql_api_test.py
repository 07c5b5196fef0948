"""The SQL API v2."""

from typing import Any

from firn_server import Response, ServerTest, eventually

STATEMENTS = "/api/v2/statements"


class SqlApiTest(ServerTest):
    bearer: dict[str, str]

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        with cls.server.connect() as admin:
            cls.bearer = {"Authorization": f"Bearer {admin.rows('alter user add pat api')[0][1]}"}

    def post(self, statement: str, query: str = "", **fields: Any) -> Response:
        body = {"statement": statement, **fields}
        return self.server.request("POST", f"{STATEMENTS}?{query}", body, self.bearer)

    def get(self, target: str) -> Response:
        return self.server.request("GET", target, headers=self.bearer)

    def test_result(self) -> None:
        bindings = {"1": {"type": "FIXED", "value": "7"}}
        result = self.post("select ? a, true, null, '1970-01-03'::date", bindings=bindings).json()
        self.assertEqual((result["code"], result["data"]), ("090001", [["7", "true", None, "2"]]))
        metadata = result["resultSetMetaData"]
        self.assertEqual((metadata["numRows"], metadata["rowType"][0]["name"]), (1, "A"))
        self.assertEqual(self.get(result["statementStatusUrl"]).json(), result)
        self.assertEqual(self.post("select null", "nullable=false").json()["data"], [["null"]])

    def test_a_transaction_left_open_fails_however_the_answer_is_fetched(self) -> None:
        for query in ("", "async=true"):
            target = self.post("begin", query).json()["statementStatusUrl"]
            eventually(lambda: self.get(target).status != 202)
            self.assertEqual(self.get(target).status, 422)
            self.assertIn("left a transaction open", self.get(target).json()["message"])

    def test_context(self) -> None:
        self.post('create database "lower"')
        sql = "select current_database(), current_role(), to_char(0::timestamp_ltz, 'HH24')"
        self.post('grant usage on database "lower" to role sysadmin')
        result = self.post(
            sql, database="lower", role="SYSADMIN", parameters={"timezone": "Asia/Tokyo"}
        )
        self.assertEqual(result.json()["data"], [["lower", "SYSADMIN", "09"]])
        self.assertEqual(self.post(sql).json()["data"], [["MAIN", "ACCOUNTADMIN", "00"]])

    def test_partitions(self) -> None:
        first = self.post(
            "select seq8() n from table(generator(rowcount => 300000)) order by n"
        ).json()
        rows, count = first["data"], len(first["resultSetMetaData"]["partitionInfo"])
        for number in range(1, count):
            rows += self.get(f"{first['statementStatusUrl']}?partition={number}").json()["data"]
        self.assertGreater(count, 2)
        self.assertEqual(rows, [[str(n)] for n in range(300_000)])
        for number in (count, -1):
            self.assertEqual(
                self.get(f"{first['statementStatusUrl']}?partition={number}").status, 400
            )

    def test_batches_counts_and_repeats(self) -> None:
        script = "create table t (a int); begin; insert into t values (1), (2); commit"
        batch = self.post(script, parameters={"multi_statement_count": "4"}).json()
        insert = self.get(f"{STATEMENTS}/{batch['statementHandles'][2]}").json()
        self.assertEqual(insert["stats"]["numRowsInserted"], 2)
        for query in ("requestId=r", "requestId=r&retry=true"):
            self.assertEqual(
                self.post("update t set a = a + 1", query).json()["stats"]["numRowsUpdated"], 2
            )
        self.post("begin; delete from t", parameters={"multi_statement_count": "0"})
        self.post("insert into t values (10)")
        self.assertEqual(self.admin.value("select sum(a) from t"), "15")

    def test_success_means_committed(self) -> None:
        self.admin.execute("create table kept (a int)")
        self.admin.execute("alter user admin set autocommit = false")
        self.addCleanup(self.admin.execute, "alter user admin unset autocommit")
        self.assertEqual(self.post("insert into kept values (1)").status, 200)
        for statement, parameters in [
            ("insert into kept values (2)", {"autocommit": False}),
            ("begin; insert into kept values (3)", {"multi_statement_count": "2"}),
            ("begin", {}),
        ]:
            left_open = self.post(statement, parameters=parameters)
            self.assertEqual(left_open.status, 422)
            self.assertIn("rolled back", left_open.json()["message"])
        self.assertEqual(self.admin.rows("select a from kept"), [["1"]])

    def test_failures(self) -> None:
        failed = self.post("select * from missing")
        self.assertEqual((failed.status, failed.json()["sqlState"]), (422, "42S02"))
        late = self.post("call system$wait(1000)", timeout=1)
        self.assertEqual((late.status, late.json()["code"]), (408, "000630"))
        self.assertEqual(self.post("put file:///a @~").status, 422)
        self.assertEqual(self.post("select 1", role="NOBODY").status, 422)
        self.assertEqual(self.post("select 1", timeout="soon").status, 400)
        self.assertEqual(self.get(f"{STATEMENTS}/unknown").status, 404)

    def test_async_and_cancel(self) -> None:
        started = self.post("call system$wait(1000)", "async=true")
        url = started.json()["statementStatusUrl"]
        self.assertEqual((started.status, self.get(url).status), (202, 202))
        self.assertEqual(
            self.server.request("POST", url + "/cancel", None, self.bearer).status, 200
        )
        eventually(lambda: self.get(url).status != 202)
        self.assertEqual(self.get(url).json()["code"], "000604")
