"""A full disk fails the statement and no more."""

import resource
import subprocess

from faults.disk_case import FULL, LITTLE_ROOM, SUM, DiskCase, files_limited_to, rows
from firn_driver import BINARY, FirnSession, StatementFailed
from project.project_case import files_clause


class FullDiskTest(DiskCase):
    def run_with_room(self, size: int, *arguments: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [BINARY, *arguments, "--data", self.data],
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
            capture_output=True,
            text=True,
        )

    def test_each_kind_of_write_fails_whole_and_works_later(self) -> None:
        self.prepare(
            f"CREATE DYNAMIC TABLE d TARGET_LAG = DOWNSTREAM {SUM}", "CREATE DCM PROJECT p"
        )
        (self.folder / "more.csv").write_text("1,1\n" * 1000)
        session = self.enterContext(FirnSession(self.data))
        log = self.data / "firn.duckdb.wal"
        look = "SELECT (SELECT SUM(n) FROM t), total FROM d"
        for statement in [
            "INSERT INTO t VALUES (1, 1)",
            f"INSERT INTO t {rows(250_000)}",
            "UPDATE t SET n = 2 WHERE noise = 1",
            f"PUT 'file://{self.folder}/more.csv' @%t",
            "COPY INTO t",
            "ALTER DYNAMIC TABLE d REFRESH",
            "BEGIN BEGIN TRANSACTION; INSERT INTO t VALUES (1, 1); COMMIT; END",
            "CREATE TABLE u CLONE t",
            "EXECUTE DCM PROJECT p DEPLOY " + files_clause("DEFINE TABLE main.public.v (n INT);"),
        ]:
            before = session.execute(look).rows
            torn = (log.stat().st_size if log.exists() else 0) + 100
            for size in [0] if statement.startswith("PUT") else [0, torn]:
                with self.subTest(statement), files_limited_to(size, session.process.pid):
                    self.assertRaisesRegex(
                        StatementFailed, f"{FULL}|File too large", session.execute, statement
                    )
                    self.assertEqual(session.execute(look).rows, before)
            session.execute(statement)
        session.process.kill()
        session.close()
        self.assert_total(251_004)

    def test_a_query_that_cannot_spill(self) -> None:
        session = self.enterContext(FirnSession(self.data, "--memory-limit=64MiB", "--threads=1"))
        query = f"SELECT COUNT(DISTINCT noise) > 0 FROM ({rows(3_000_000)})"
        session.execute("SELECT 1")
        with files_limited_to(0, session.process.pid):
            self.assertRaisesRegex(StatementFailed, FULL, session.execute, query)
        self.assertEqual(session.execute(query).rows, [[True]])

    def test_refreshes_that_find_no_room_suspend_nothing(self) -> None:
        self.prepare(
            """CREATE DYNAMIC TABLE d TARGET_LAG = '1 minute' WAREHOUSE = compute_wh
              AS SELECT * FROM t""",
            f"INSERT INTO t {rows(20_000)}",
            flags=("--clock", "2026-01-01"),
        )
        session = self.enterContext(FirnSession(self.data))
        failures = f"""SELECT COUNT(*) > 5
          FROM TABLE(information_schema.dynamic_table_refresh_history())
          WHERE state_message LIKE '%{FULL}%'"""
        session.execute("SELECT 1")
        with files_limited_to(LITTLE_ROOM, session.process.pid):
            session.execute("CALL SYSTEM$WAIT(7, 'minutes')")
        self.assertEqual(session.execute(failures).rows, [[True]])
        session.execute("CALL SYSTEM$WAIT(1, 'minutes')")
        self.assertEqual(session.execute("SELECT COUNT(*) FROM d").rows, [[20_001]])

    def test_a_folder_whose_creation_failed_can_be_used(self) -> None:
        for size in (0, 100, 5000):
            self.assertEqual(self.run_with_room(size, "sql", "-c", "SELECT 1").returncode, 1)
        self.prepare()
        self.assert_total(1)

    def test_closing_opening_and_compacting(self) -> None:
        self.prepare()
        inserted = self.run_with_room(LITTLE_ROOM, "sql", "-c", "INSERT INTO t VALUES (1, 1)")
        self.assertEqual(inserted.returncode, 0)
        read = self.run_with_room(0, "sql", "--format=csv", "-c", "SELECT SUM(n) AS n FROM t")
        self.assertEqual(read.stdout.split(), ["N", "2"])
        compacted = self.run_with_room(LITTLE_ROOM, "compact")
        self.assertEqual(compacted.returncode, 1)
        self.assertRegex(compacted.stderr, "disk (is )?full")
        self.assert_total(2)
