"""A failed checkpoint stops the engine, and Firn starts it again under its sessions."""

import threading
from concurrent.futures import ThreadPoolExecutor

from faults.disk_case import FULL, LITTLE_ROOM, SUM, DiskCase, files_limited_to, rows
from firn_driver import FirnSession, StatementFailed
from firn_server import Client, FirnServer, eventually


def keep_reading(client: Client, stopping: threading.Event) -> None:
    """Without a pause, so that a query is in the way of the first checkpoint."""
    while not stopping.is_set():
        try:
            assert client.value(f"SELECT SUM(n) FROM ({rows(50_000_000)})") == "50000000"
        except StatementFailed as failure:
            assert failure.code == "300001", failure


class RestartTest(DiskCase):
    def prepare_checkpoint(self, *statements: str, flags: tuple[str, ...] = ()) -> None:
        """One follows when `bulk` is dropped and cleaned up."""
        bulk = f"CREATE TABLE bulk DATA_RETENTION_TIME_IN_DAYS = 0 AS {rows(1_000_000)}"
        self.prepare(bulk, *statements, flags=flags)

    def test_a_session_outlives_a_failed_checkpoint(self) -> None:
        self.prepare_checkpoint("CREATE SEQUENCE s", flags=("--clock", "2026-01-01"))
        session = self.enterContext(FirnSession(self.data))
        session.execute("CREATE TEMPORARY TABLE mine AS SELECT s.NEXTVAL AS n")
        with files_limited_to(LITTLE_ROOM, session.process.pid):
            session.execute("DROP TABLE bulk")
            session.execute("CALL SYSTEM$WAIT(2, 'minutes')")
            session.execute("INSERT INTO t SELECT n + s.NEXTVAL, 0 FROM mine")
        session.execute("INSERT INTO t VALUES (10, 0)")
        session.process.kill()
        session.close()
        self.assert_total(14)

    def test_a_restart_refuses_a_log_that_has_lost_commits(self) -> None:
        self.prepare_checkpoint(flags=("--clock", "2026-01-01"))
        session = self.enterContext(FirnSession(self.data))
        session.execute("INSERT INTO t VALUES (10, 0)")
        log = self.data / "firn.duckdb.wal"
        next_length = log.stat().st_size
        session.execute("INSERT INTO t VALUES (100, 0)")
        with open(log, "r+b") as file:
            file.seek(next_length + 4)
            file.write(b"\x55")
        with self.assertRaisesRegex(StatementFailed, "is damaged"):
            with files_limited_to(LITTLE_ROOM, session.process.pid):
                session.execute("DROP TABLE bulk")
                session.execute("CALL SYSTEM$WAIT(2, 'minutes')")
            session.execute("INSERT INTO t VALUES (1000, 0)")
        self.assertRaisesRegex(StatementFailed, "is damaged", session.execute, "SELECT * FROM t")

    def test_a_server_outlives_a_failed_checkpoint(self) -> None:
        # A refresh would put the checkpoint off.
        self.prepare_checkpoint(
            f"CREATE DYNAMIC TABLE d TARGET_LAG = '1 second' {SUM}", "ALTER DYNAMIC TABLE d SUSPEND"
        )
        with FirnServer(self.data) as server, server.connect() as ann, server.connect() as bob:
            ann.execute("BEGIN")
            ann.execute("INSERT INTO t VALUES (100, 0)")
            stopping = threading.Event()
            with files_limited_to(LITTLE_ROOM, server.process.pid), ThreadPoolExecutor() as pool:
                reader = pool.submit(keep_reading, self.enterContext(server.connect()), stopping)
                try:
                    bob.execute("DROP TABLE bulk")
                    eventually(lambda: any("engine_restarted" in line for line in server.output))
                    self.assertEqual(bob.value("SELECT SUM(n) FROM t"), "1")
                finally:
                    stopping.set()
            reader.result()
            for statement in ("SELECT * FROM t", "INSERT INTO t VALUES (100, 0)", "COMMIT"):
                self.assertRaisesRegex(StatementFailed, "changes are lost", ann.execute, statement)
            ann.execute("INSERT INTO t VALUES (10, 0)")
            ann.execute("ALTER DYNAMIC TABLE d RESUME")
            eventually(lambda: bob.value("SELECT total FROM d") == "11")
            self.assertTrue(any(FULL in line for line in server.output))
        self.assert_total(11)
