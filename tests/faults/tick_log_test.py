"""A refresh that finds no change is as durable as any commit, and is in the history once."""

from faults.disk_case import SUM, DiskCase, files_limited_to
from firn_driver import FirnSession, StatementFailed, run_firn

REFRESH = "ALTER DYNAMIC TABLE d REFRESH"
SEEN = """SELECT COUNT(*), COUNT(DISTINCT query_id) FROM TABLE(
    information_schema.dynamic_table_refresh_history(RESULT_LIMIT => 1000))
    WHERE refresh_action = 'NO_DATA'"""
TIMESTAMP = 'SHOW DYNAMIC TABLES ->> SELECT "data_timestamp" FROM $1'


class TickLogTest(DiskCase):
    def setUp(self) -> None:
        super().setUp()
        self.log = self.data / "firn.ticks"
        self.prepare(f"CREATE DYNAMIC TABLE d TARGET_LAG = '1 day' {SUM}")

    def kill_after(self, *statements: str) -> list[str]:
        with FirnSession(self.data) as session:
            answers = [session.execute(statement).lines() for statement in statements]
            session.process.kill()
        return answers[-1]

    def assert_seen(self, count: int, *flags: str) -> None:
        with FirnSession(self.data, *flags) as session:
            self.assertEqual(session.execute(SEEN).rows, [[count, count]])

    def test_it_outlasts_kills(self) -> None:
        self.kill_after(REFRESH, REFRESH)
        timestamp = self.kill_after(REFRESH, TIMESTAMP)
        self.assertEqual(len(self.log.read_text().splitlines()), 3)
        self.assertEqual(self.kill_after(TIMESTAMP), timestamp)
        self.assert_seen(3, "--scratch")
        self.assert_seen(3)
        self.assertFalse(self.log.exists())
        self.assert_seen(3)

    def test_lines_that_a_commit_has_taken_over_are_not_read_again(self) -> None:
        self.kill_after(REFRESH, REFRESH, REFRESH, "CREATE TABLE u (n INT)")
        self.assert_seen(3, "--scratch")
        self.kill_after(REFRESH, REFRESH, "DROP TABLE u", REFRESH)
        self.assert_seen(6)

    def test_each_is_seen_once_while_the_log_fills_and_empties(self) -> None:
        with FirnSession(self.data) as session:
            for count in range(1, 81):
                session.execute(REFRESH)
                self.assertEqual(session.execute(SEEN).rows, [[count, count]])

    def test_a_torn_line_is_dropped_unless_it_was_reported(self) -> None:
        self.kill_after(REFRESH)
        mark = (self.data / "firn.commit").read_bytes()
        self.kill_after(REFRESH)
        whole = self.log.read_bytes()
        for damaged in (whole[:-1], whole[:-20] + b"?" + whole[-19:]):
            self.log.write_bytes(damaged)
            self.assertIn("is damaged", run_firn("verify", "--data", self.data).stderr)
        (self.data / "firn.commit").write_bytes(mark)
        self.kill_after(REFRESH)
        self.assert_seen(2)

    def test_lines_after_lost_commits_never_come_back(self) -> None:
        self.kill_after("INSERT INTO t VALUES (2, 0)", REFRESH, REFRESH)
        for name in ("firn.duckdb.wal", "firn.commit"):
            (self.data / name).unlink()
        self.kill_after("INSERT INTO t VALUES (100, 0)", "CREATE TABLE u (n INT)")
        self.assertEqual(self.kill_after(REFRESH, "SELECT total FROM d"), ["101"])

    def test_a_backup_has_it(self) -> None:
        self.kill_after(REFRESH, REFRESH)
        run_firn("backup", self.folder / "backup", "--data", self.data).check_returncode()
        self.data = self.folder / "restored"
        run_firn("restore", self.folder / "backup", "--data", self.data).check_returncode()
        self.assert_seen(2)

    def test_time_travel_finds_its_statement(self) -> None:
        (statement,) = self.kill_after(REFRESH, "SELECT LAST_QUERY_ID()")
        query = f"SELECT total FROM d AT (STATEMENT => '{statement}')"
        self.assertEqual(self.kill_after(query), ["1"])

    def test_on_a_full_disk_it_fails_and_then_goes_on(self) -> None:
        with FirnSession(self.data) as session:
            session.execute(REFRESH)
            with files_limited_to(100, session.process.pid):
                self.assertRaises(StatementFailed, session.execute, REFRESH)
            session.execute(REFRESH)
            session.process.kill()
        self.assert_seen(2)
