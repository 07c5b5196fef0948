"""Dynamic Iceberg tables on a real coordinator and worker: `make test-cluster`.

Set ROUNDS for more rounds of random changes, SEED for others, and MORE=1 for more queries.
"""

import os
import re
import tempfile
import unittest
from pathlib import Path
from random import Random

from cluster import queries
from cluster.trino import Trino, wait_for
from firn_driver import ROOT, FirnSession, StatementFailed
from fuzz import schema
from project.project_case import CONTAINERS, files_clause
from run_sql_tests import judge, read_runs

folder = tempfile.TemporaryDirectory()
trino = Trino(Path(folder.name))
ON_CLUSTER = "TARGET_LAG = '30 days' WAREHOUSE = big"


def setUpModule() -> None:
    unittest.enterModuleContext(folder)
    unittest.enterModuleContext(trino)


class ClusterCase(unittest.TestCase):
    def setUp(self) -> None:
        self.data = Path(self.enterContext(tempfile.TemporaryDirectory())) / "data"

    def start(self, *flags: str) -> None:
        is_new = not self.data.exists()
        self.firn = self.enterContext(FirnSession(self.data, *flags, patience=600))
        if is_new:
            self.sql(trino.warehouse("big"))

    def sql(self, statement: str) -> list[str]:
        return self.firn.execute(statement).lines()

    def rows(self, query: str) -> list[str]:
        return sorted(self.sql(query))

    def last_refresh(self, table: str) -> str:
        return self.sql(
            "SELECT state, refresh_action, route_reason"
            f" FROM TABLE(information_schema.dynamic_table_refresh_history(name => '{table}'))"
            " ORDER BY data_timestamp DESC LIMIT 1"
        )[0]

    def refresh(self, table: str) -> str:
        self.sql(f"ALTER DYNAMIC TABLE {table} REFRESH")
        return self.last_refresh(table)


class SameAsLocalTest(ClusterCase):
    """The schema PUBLIC is on the cluster, and TWIN has local tables with the same rows."""

    def start(self, *flags: str) -> None:
        super().start(*flags)
        self.sql("CREATE SCHEMA twin")
        self.sql("USE SCHEMA public")

    def on_twin(self, statement: str) -> list[str]:
        self.sql("USE SCHEMA twin")
        lines = self.rows(statement)
        self.sql("USE SCHEMA public")
        return lines

    def on_both(self, statement: str) -> None:
        self.assertEqual(self.rows(statement), self.on_twin(statement), statement)

    def create(self, table: str, columns: str) -> None:
        self.sql(f"CREATE ICEBERG TABLE {table} ({columns}) WAREHOUSE = big")
        self.on_twin(f"CREATE TABLE {table} ({columns})")

    def test_functions(self) -> None:
        self.start()
        self.sql("ALTER SESSION SET TIMEZONE = 'America/Los_Angeles'")
        self.create("edges", queries.EDGE_COLUMNS)
        self.on_both(f"INSERT INTO edges VALUES {queries.EDGE_ROWS}")
        expressions = re.split(r"; |\n +", queries.EXPRESSIONS.strip())
        items = ", ".join(f"{expression} AS e{i}" for i, expression in enumerate(expressions))
        # Unlike a query, this computes nothing locally.
        self.sql(f"CREATE ICEBERG TABLE results WAREHOUSE = big AS SELECT id, {items} FROM edges")
        self.on_twin("CREATE TABLE results LIKE public.results")
        self.on_twin(f"INSERT INTO results SELECT id, {items} FROM edges")
        self.sql("ALTER SESSION SET TIMESTAMP_OUTPUT_FORMAT = 'YYYY-MM-DD HH24:MI:SS.FF9 TZHTZM'")
        remote, local = (
            list(zip(*self.firn.execute(f"SELECT * FROM {place}.results ORDER BY id").rows))[1:]
            for place in ("public", "twin")
        )
        differing = [case for case in zip(expressions, remote, local) if case[1] != case[2]]
        self.assertFalse(differing)

    def test_random_changes(self) -> None:
        rng = Random(int(os.environ.get("SEED", 1)))
        tables = queries.CORE | (queries.MORE if os.environ.get("MORE") else {})
        self.start("--clock", schema.START_TIME)
        for source in ("t1", "t2"):
            self.create(source, "k INT, i INT, n NUMBER(8,2), f FLOAT, s VARCHAR, d DATE")
            self.on_both(f"INSERT INTO {source} VALUES {random_rows(rng, 10)}")
        for name, query in tables.items():
            mode = "REFRESH_MODE = INCREMENTAL"
            self.sql(f"CREATE DYNAMIC ICEBERG TABLE {name} {ON_CLUSTER} {mode} AS {query}")
            self.on_twin(f"CREATE VIEW {name} AS {query}")
        for number in range(int(os.environ.get("ROUNDS", 3))):
            for source in ("t1", "t2"):
                # Every other round only appends, which has rules of its own.
                if number % 2 == 1:
                    self.on_both(random_edit(rng, source))
                self.on_both(f"INSERT INTO {source} VALUES {random_rows(rng, 3)}")
            self.sql("CALL SYSTEM$WAIT(13, 'HOURS')")
            self.sql(f"ALTER DYNAMIC TABLE {', '.join(tables)} REFRESH")
            for name in tables:
                self.on_both(f"SELECT * FROM {name}")
                self.assertRegex(self.last_refresh(name), r"^SUCCEEDED \| (INCREMENTAL|NO_DATA)")


def random_rows(rng: Random, count: int) -> str:
    rows = [", ".join(schema.cell(rng, column) for column in "kinfsd") for _ in range(count)]
    return ", ".join(f"({row})" for row in rows + rows[:1])


def random_edit(rng: Random, table: str) -> str:
    where = f"WHERE k = {rng.choice(schema.DOMAINS['k'])} OR i IS NULL"
    column = rng.choice("kinsd")
    if rng.random() < 0.4:
        return f"DELETE FROM {table} {where}"
    return f"UPDATE {table} SET {column} = {schema.cell(rng, column)}, f = f + 1 {where}"


class StatementsTest(ClusterCase):
    def test_sql_files(self) -> None:
        self.start()
        for path in sorted((ROOT / "tests/cluster/sql").glob("*.sql")):
            for case in read_runs(path)[0].cases:
                self.assertIsNone(judge(self.firn, case), f"{path}:{case.line}")

    def test_a_project_plans_deploys_and_drops(self) -> None:
        self.start("--clock", "2026-03-01")
        self.sql("CREATE DCM PROJECT p")
        definitions = f"""{CONTAINERS} DEFINE ICEBERG TABLE d.s.t (n INT) WAREHOUSE = big;
            DEFINE DYNAMIC ICEBERG TABLE d.s.mean {ON_CLUSTER} AS SELECT AVG(n) AS n FROM t;"""
        plan = f"EXECUTE DCM PROJECT p PLAN {files_clause(definitions)}"
        self.sql(plan)
        self.assertNotIn(["s"], trino.run("SHOW SCHEMAS"))
        self.sql(plan.replace("PLAN", "DEPLOY"))
        self.assertIn('"changeset":[]', self.sql(plan)[0])
        # More rows than fit into a statement.
        self.sql("INSERT INTO d.s.t SELECT SEQ4() FROM TABLE(GENERATOR(ROWCOUNT => 7001))")
        self.sql("EXECUTE DCM PROJECT p REFRESH ALL")
        self.assertEqual(self.sql("SELECT * FROM d.s.mean"), ["3500.000000"])

        self.sql(f"EXECUTE DCM PROJECT p DEPLOY {files_clause(CONTAINERS)}")
        self.assertEqual(len(trino.run("SHOW TABLES FROM s")), 3)
        self.sql("CALL SYSTEM$WAIT(2, 'DAYS')")
        self.assertEqual(trino.run("SHOW TABLES FROM s"), [])

    def test_a_deploy_that_could_fail_leaves_frozen_rows_alone(self) -> None:
        self.start()
        self.sql("CREATE DCM PROJECT p")
        start = f"""{CONTAINERS} DEFINE SCHEMA d.held;
            DEFINE ICEBERG TABLE d.held.t (n INT) WAREHOUSE = big;
            DEFINE DYNAMIC ICEBERG TABLE d.held.f {ON_CLUSTER}"""
        frozen = f"{start} FROZEN WHERE (n < 5) AS SELECT n FROM t;"
        self.sql(f"EXECUTE DCM PROJECT p DEPLOY {files_clause(frozen)}")
        thawed = f"""{start} AS SELECT n FROM t;
            DEFINE DYNAMIC ICEBERG TABLE d.held.reader {ON_CLUSTER} AS SELECT n FROM f;"""
        for command in ("PLAN", "DEPLOY"):
            with self.assertRaisesRegex(StatementFailed, "D.HELD.F has frozen rows"):
                self.sql(f"EXECUTE DCM PROJECT p {command} {files_clause(thawed)}")

    def test_a_period_closes_under_the_definitions_of_its_time(self) -> None:
        self.start("--clock", "2026-01-31 18:00:00")
        frozen = f"{ON_CLUSTER} FROZEN WHERE (d < DATE_TRUNC(MONTH, CURRENT_DATE))"
        for statement in [
            "CREATE ICEBERG TABLE t WAREHOUSE = big AS SELECT CURRENT_DATE AS d, 1::INT AS n",
            "CREATE VIEW v AS SELECT d, n FROM t",
            f"CREATE DYNAMIC ICEBERG TABLE f {frozen} AS SELECT d, n FROM v",
            "ALTER DYNAMIC TABLE f SUSPEND",
            "CALL SYSTEM$WAIT(20, 'HOURS')",
            "CREATE OR REPLACE VIEW v AS SELECT d, (n * 100)::INT AS n FROM t",
            "ALTER DYNAMIC TABLE f REFRESH",
        ]:
            self.sql(statement)
        self.assertEqual(self.sql("SELECT n FROM f"), ["1"])

    def test_drift_in_a_column_that_came_later(self) -> None:
        self.start("--clock", "2026-01-01")
        head = f"DYNAMIC ICEBERG TABLE f {ON_CLUSTER} FROZEN WHERE (d < CURRENT_DATE) AS SELECT d"
        rows = "SELECT CURRENT_DATE + $1 AS d, 1::INT AS n FROM VALUES (-1), (0)"
        for statement in [
            f"CREATE ICEBERG TABLE t WAREHOUSE = big AS {rows}",
            f"CREATE {head} FROM t",
            f"CREATE OR ALTER {head}, n FROM t",
            "ALTER DYNAMIC TABLE f REFRESH",
            "CALL SYSTEM$WAIT(25, 'HOURS')",
            "ALTER DYNAMIC TABLE f REFRESH",
            "UPDATE t SET n = 2",
        ]:
            self.sql(statement)
        drift = self.rows("SELECT d, n FROM TABLE(FROZEN_DRIFT('f'))")
        self.assertEqual(drift, ["2026-01-01 | 1", "2026-01-01 | 2"])

    def test_a_table_that_is_registered_again_is_not_purged(self) -> None:
        self.start("--clock", "2026-01-01")
        self.sql("CREATE SCHEMA kept")
        self.sql("CREATE ICEBERG TABLE t WAREHOUSE = big AS SELECT 1 AS n")
        ((name,),) = trino.run("SHOW TABLES FROM kept")
        self.sql(f"CREATE OR REPLACE ICEBERG TABLE t WAREHOUSE = big CATALOG_TABLE_NAME = '{name}'")
        self.sql("CALL SYSTEM$WAIT(2, 'DAYS')")
        self.assertEqual(self.sql("SELECT * FROM t"), ["1"])

    def test_month_end_close(self) -> None:
        script = (ROOT / "examples/month-end-close/close.sql").read_text()
        script = re.sub(r"CREATE TABLE (.*);", r"CREATE ICEBERG TABLE \1 WAREHOUSE = big;", script)
        script = script.replace("CREATE DYNAMIC", "CREATE DYNAMIC ICEBERG")
        self.start("--clock", "2026-01-31 18:00:00")
        statements = script.replace("compute_wh", "big").split(";\n")[:-1]
        lines = [line for statement in statements for line in self.sql(statement)]
        for line in [
            "the last evening of January | 2026-01-01 | FALSE | 4900.00",
            "just after midnight | 2026-01-01 | TRUE | 5250.00",
            "after the late changes | 2026-01-01 | TRUE | 5250.00",
            "after the late changes | 2026-02-01 | FALSE | 90.00",
            "TRUE",
            "2026-01-01 | Travel | -240.00 | INSERT",
            "after the restatement | 2026-01-01 | TRUE | 5010.00",
        ]:
            self.assertIn(line, lines)

        # The restatement outlasts refreshes, and so do the frozen rows a new column.
        self.refresh("balances")
        (definition,) = (s for s in statements if "CREATE DYNAMIC" in s)
        definition = definition.replace("CREATE", "CREATE OR ALTER")
        self.sql(definition.replace("AS balance", "AS balance, COUNT(*) AS postings"))
        self.assertIn("REINITIALIZE", self.refresh("balances"))
        self.assertEqual(
            self.rows("SELECT month, SUM(balance), SUM(postings) FROM balances GROUP BY 1")[1:],
            ["2026-01-01 | 5010.00 | NULL", "2026-02-01 | 90.00 | 1"],
        )


class OtherWritersTest(ClusterCase):
    """A table that another writer fills, and totals of it under a name that others can read."""

    def setUp(self) -> None:
        super().setUp()
        self.place = self.id().rsplit("_", 1)[1]
        self.orders, self.totals = f"{self.place}.orders", f"{self.place}.totals"
        trino.run(f"CREATE SCHEMA {self.place}")
        trino.run(
            f"CREATE TABLE {self.orders} AS SELECT k, n, ARRAY[n] AS list"
            " FROM (VALUES (1, 10), (1, 10), (2, 5), (NULL, 1)) AS v(k, n)"
        )
        self.start()
        name = f"CATALOG_TABLE_NAME = '{self.orders}'"
        self.sql(f"CREATE ICEBERG TABLE orders WAREHOUSE = big {name}")
        self.sql(
            f"CREATE DYNAMIC ICEBERG TABLE totals {ON_CLUSTER} CATALOG_TABLE_NAME = '{self.totals}'"
            " AS SELECT k, SUM(n) AS n FROM orders GROUP BY k"
        )

    def append(self) -> None:
        trino.run(f"INSERT INTO {self.orders} (k, n) VALUES (2, 100), (NULL, 100), (3, 100)")

    def assert_right(self) -> None:
        self.assertEqual(
            trino.run(f"SELECT * FROM {self.totals} ORDER BY k"),
            trino.run(
                f"SELECT CAST(k AS varchar), CAST(sum(n) AS varchar) FROM {self.orders}"
                " GROUP BY k ORDER BY k"
            ),
        )

    def commits(self) -> int:
        return len(trino.run(f'SELECT 1 FROM {self.place}."totals$snapshots"'))

    def is_merging(self, state: str = "RUNNING") -> bool:
        merge = f'MERGE INTO "lake"."{self.place}"."totals"'
        return any(q["query"].startswith(merge) for q in trino.get(f"/v1/query?state={state}"))

    def test_snapshots(self) -> None:
        self.assertIn("NO_DATA", self.refresh("totals"))
        # The snapshot that was read lacks this column.
        trino.run(f"ALTER TABLE {self.orders} ADD COLUMN note varchar")
        self.sql("CREATE OR ALTER ICEBERG TABLE orders WAREHOUSE = big")
        self.assertEqual(self.sql("SELECT COUNT(note) FROM orders"), ["0"])
        before = self.commits()
        self.append()
        trino.run(f"DELETE FROM {self.orders} WHERE k = 1")
        self.assertIn("INCREMENTAL", self.refresh("totals"))
        self.assert_right()
        self.assertEqual(self.commits(), before + 1)

        for table in (self.orders, self.totals):
            trino.run(f"ALTER TABLE {table} EXECUTE optimize")
        self.assertIn("NO_DATA", self.refresh("totals"))

        trino.run(f"INSERT INTO {self.totals} VALUES (2, 105), (9, 9)")
        self.assertRegex(self.refresh("totals"), "INCREMENTAL .* was written to")
        self.assert_right()

        self.append()
        trino.run(f"ALTER TABLE {self.orders} EXECUTE expire_snapshots(retention_threshold=>'0s')")
        self.assertRegex(self.refresh("totals"), "REINITIALIZE .*ORDERS .* has expired")
        self.assert_right()

        trino.run(f"DROP TABLE {self.totals}")
        self.assertRegex(self.refresh("totals"), "REINITIALIZE .* does not exist")
        self.assert_right()

        with self.assertRaisesRegex(StatementFailed, "does not have its column LIST"):
            self.sql("UPDATE orders SET n = 0")
        self.assertEqual(trino.run(f"SHOW TABLES FROM {self.place}"), [["orders"], ["totals"]])

    def test_firn_is_killed(self) -> None:
        # First the cluster commits and Firn does not; then Firn comes back while it is still at it.
        for lets_it_commit in (True, False):
            self.append()
            before = self.commits()
            self.firn.send("ALTER DYNAMIC TABLE totals REFRESH")
            wait_for("the MERGE", self.is_merging)
            self.firn.process.kill()
            self.firn.process.wait()
            if lets_it_commit:
                wait_for("the commit", lambda: self.commits() > before)
                self.assert_right()
                self.append()
            self.start()
            self.assertIn("INCREMENTAL", self.refresh("totals"))
            self.assert_right()

    def test_the_worker_is_lost(self) -> None:
        self.append()
        before = self.commits()
        self.firn.send("ALTER DYNAMIC TABLE totals REFRESH")
        wait_for("the MERGE", self.is_merging)
        trino.kill_worker()
        try:
            self.assertRaisesRegex(StatementFailed, "on the warehouse BIG", self.firn.receive)
        finally:
            trino.start_worker()
        self.assertRegex(self.last_refresh("totals"), "^FAILED")
        self.assertEqual(self.commits(), before)
        self.assertIn("INCREMENTAL", self.refresh("totals"))
        self.assert_right()


if __name__ == "__main__":
    unittest.main(verbosity=2)
