"""`firn backup` and `firn restore`."""

import contextlib
import hashlib
import random
import shutil
import stat
import subprocess
import tempfile
import threading
import unittest
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from firn_driver import BINARY, FirnSession, run_firn
from firn_server import Client, FirnServer, ServerTest, eventually
from keeping.every_kind import facts_of, fill

HISTORIES = [
    "SELECT * FROM new_postings",
    "SELECT * FROM postings AT (STREAM => 'new_postings')",
    "SELECT SYSTEM$FROZEN_DIGEST('balances')",
    "SELECT * FROM information_schema.frozen_region_history",
    "SELECT * FROM snowflake.local.data_quality_monitoring_results",
    "SELECT * FROM TABLE(information_schema.dynamic_table_refresh_history())",
    "SELECT * FROM TABLE(information_schema.task_history())",
    "SELECT * FROM TABLE(information_schema.copy_history(TABLE_NAME => 'prices'))",
    """SELECT * FROM TABLE(information_schema.query_history(RESULT_LIMIT => 1000))
    WHERE query_type IN ('INSERT', 'UPDATE')""",
    "SHOW DEPLOYMENTS IN DCM PROJECT tills",
    "SHOW TABLES HISTORY",
    *(f"SELECT $1, METADATA$FILE_CONTENT_KEY FROM {s}" for s in ("@landing", "@%prices", "@~")),
]


def names_in(folder: Path) -> list[str]:
    return sorted(path.name for path in folder.iterdir())


def flip_a_bit(file: Path) -> None:
    contents = bytearray(file.read_bytes())
    contents[len(contents) // 2] ^= 1
    file.write_bytes(contents)


def without_line(file: Path, index: int) -> None:
    lines = file.read_text().splitlines(keepends=True)
    del lines[index]
    file.write_text("".join(lines))


def rewrite_with_checksum(backup: Path, name: str, text: str) -> None:
    old = hashlib.sha256((backup / name).read_bytes()).hexdigest()
    (backup / name).write_text(text)
    sums = backup / "SHA256SUMS"
    sums.write_text(sums.read_text().replace(old, hashlib.sha256(text.encode()).hexdigest()))


class ClosedFolderTest(unittest.TestCase):
    data: Path
    backup: Path

    @classmethod
    def setUpClass(cls) -> None:
        folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory(suffix=" it's")))
        cls.data, cls.backup = folder / "data", folder / "backups/first"
        fill(cls.data, "--clock", "2026-03-15")
        made = run_firn("backup", f"{cls.backup}/", "--data", cls.data)
        assert made.returncode == 0, made.stderr

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def refuses(self, pattern: str, *command: str | Path) -> None:
        before = names_in(self.folder)
        done = run_firn(*command)
        self.assertRegex(done.stderr, pattern)
        self.assertEqual((done.returncode, names_in(self.folder)), (1, before))

    def test_all_comes_back_and_goes_on_incrementally(self) -> None:
        restored = self.folder / "empty"
        restored.mkdir()
        done = run_firn("restore", self.backup, "--data", restored)
        self.assertRegex(done.stdout, r"Restored .* MB as of 2026-03-15 00:00:01")
        self.assertEqual(names_in(self.folder), ["empty"])
        facts = []
        for data in (shutil.copytree(self.data, self.folder / "original"), restored):
            with FirnSession(data, "--clock", "2026-03-15 01:00") as session:
                session.execute("USE SCHEMA books.ledger")
                facts.append(facts_of(session, HISTORIES))
                refreshed = session.execute("ALTER DYNAMIC TABLE details REFRESH")
                self.assertIn(
                    '"insertedRows":1,"copiedRows":0,"deletedRows":0', refreshed.lines()[0]
                )
        for statement, rows in facts[0].items():
            self.assertEqual(facts[1][statement], rows, statement)
            self.assertTrue(rows or statement not in HISTORIES, statement)
        for folder in (self.backup, restored):
            self.assertEqual(stat.S_IMODE(folder.stat().st_mode), 0o700)

    def test_sha256sum_can_check_it(self) -> None:
        subprocess.run(["sha256sum", "--quiet", "-c", "SHA256SUMS"], cwd=self.backup, check=True)
        self.assertIn("The backup is whole", run_firn("restore", "--check", self.backup).stdout)

    def test_a_damaged_backup_is_refused(self) -> None:
        copy = self.folder / "copy"
        database, sums = copy / "data/firn.duckdb", copy / "SHA256SUMS"
        label = (self.backup / "BACKUP").read_text()
        sums_text = (self.backup / "SHA256SUMS").read_text()
        outside = sums_text.replace("data/FORMAT", "data/../../FORMAT")
        cases: list[tuple[Callable[[], object], str]] = [
            (lambda: flip_a_bit(database), "data/firn.duckdb does not match its checksum"),
            (lambda: database.write_bytes(b""), "data/firn.duckdb does not match"),
            (database.unlink, "data/firn.duckdb is missing"),
            (lambda: next(copy.rglob("*.entry")).unlink(), r"\.entry is missing"),
            (lambda: flip_a_bit(copy / "BACKUP"), "BACKUP does not match"),
            (sums.unlink, "SHA256SUMS is missing"),
            (lambda: without_line(sums, -1), "SHA256SUMS is cut short"),
            (lambda: without_line(sums, 2), r"SHA256SUMS does not list \d+ files"),
            (lambda: sums.write_text(outside), "SHA256SUMS cannot be read at line 1"),
            (lambda: rewrite_with_checksum(copy, "BACKUP", label.replace("p 1", "p 2")), "newer"),
        ]
        for damage, pattern in cases:
            with self.subTest(pattern):
                shutil.rmtree(copy, ignore_errors=True)
                shutil.copytree(self.backup, copy)
                damage()
                self.refuses(pattern, "restore", copy, "--data", self.folder / "new")
                self.refuses(pattern, "restore", copy, "--check")

    def test_a_whole_backup_of_a_newer_folder_is_refused(self) -> None:
        copy = shutil.copytree(self.backup, self.folder / "copy")
        rewrite_with_checksum(copy, "data/FORMAT", "firn 2\n")
        self.refuses("has format 2", "restore", copy, "--data", self.folder / "new")

    def test_nothing_is_overwritten(self) -> None:
        notes = self.folder / "notes"
        notes.write_text("mine")
        for place in (self.folder, notes, self.data):
            self.refuses("not an empty folder", "restore", self.backup, "--data", place)
            self.refuses("not an empty folder", "backup", place, "--data", self.data)
        self.assertEqual(notes.read_text(), "mine")

    def test_the_current_folder_is_not_replaced(self) -> None:
        with contextlib.chdir(self.folder):
            self.refuses("is the current folder", "restore", self.backup, "--data", ".")

    def test_the_wrong_folder_is_named(self) -> None:
        new = self.folder / "new"
        self.refuses("does not exist", "backup", new, "--data", self.folder / "none")
        self.refuses("is not a data folder", "backup", new, "--data", self.folder)
        self.refuses("is not a backup: it has no file", "restore", self.data, "--data", new)
        self.refuses("is not a backup: it does not exist", "restore", new, "--check")

    def test_a_write_that_fails_leaves_nothing(self) -> None:
        for command in (
            ["backup", self.folder / "new", "--data", self.data],
            ["restore", self.backup, "--data", self.folder / "new"],
        ):
            limited = ["sh", "-c", 'trap "" XFSZ; ulimit -f 400; exec "$@"', "sh", BINARY, *command]
            done = subprocess.run(list(map(str, limited)), capture_output=True, text=True)
            self.assertIn("File too large", done.stderr)
            self.assertEqual((done.returncode, names_in(self.folder)), (1, []))

    def test_what_a_killed_restore_left_is_cleared(self) -> None:
        left = self.folder / ".new.firn-draft/contents"
        left.mkdir(parents=True)
        (left / "firn.duckdb.wal").write_text("half")
        self.assertEqual(run_firn("restore", self.backup, "--data", self.folder / "new").stderr, "")
        self.assertEqual(names_in(self.folder), ["new"])
        self.assertNotIn("firn.duckdb.wal", names_in(self.folder / "new"))


class ServedFolderTest(ServerTest):
    def run_as(self, user: str, *command: str | Path) -> subprocess.CompletedProcess[str]:
        secret = self.folder / "password"
        secret.write_text(user)
        return run_firn(
            *command, "--server", self.server.url, "--user", user, "--password-file", secret
        )

    def test_it_takes_accountadmin_and_the_server_keeps_nothing(self) -> None:
        for user, role in (("keeper", "accountadmin"), ("granter", "securityadmin")):
            self.admin.execute(f"CREATE USER {user} PASSWORD = '{user}'")
            self.admin.execute(f"GRANT ROLE {role} TO USER {user}")
        self.admin.execute("CREATE TABLE t AS SELECT 1 AS n")
        for command, file in (("backup", "data/firn.duckdb"), ("export", "export.sql")):
            place = self.folder / command
            self.assertIn(
                "takes the role ACCOUNTADMIN", self.run_as("granter", command, place).stderr
            )
            self.assertFalse(place.exists())
            self.assertEqual(self.run_as("keeper", command, place).returncode, 0)
            self.assertTrue((place / file).is_file())
        eventually(lambda: not names_in(self.folder / "data/firn.stages/work"))
        for target in ("/cli/v1/parcel", "/cli/v1/parcel/0"):
            self.assertEqual(
                self.server.request("GET", target, headers=self.admin.headers).status, 404
            )
        self.assertEqual(self.server.request("GET", "/cli/v1/parcel/0").status, 401)


class BackupUnderLoadTest(unittest.TestCase):
    """Money moves between accounts, and receipts from a table through a stage to another."""

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.server = self.enterContext(FirnServer(self.folder / "data", "--log-level", "off"))
        self.stop = threading.Event()
        self.acknowledged: list[int] = []
        with self.server.connect() as client:
            for statement in [
                """CREATE TABLE east (id INT, amount INT)
                AS SELECT SEQ8(), 100 FROM TABLE(GENERATOR(ROWCOUNT => 20000))""",
                "CREATE TABLE west CLONE east",
                "CREATE TABLE receipts (n INT)",
                "CREATE TABLE filed (n INT)",
                "CREATE STREAM unsent ON TABLE receipts",
                "CREATE STAGE post",
                """CREATE DYNAMIC TABLE total TARGET_LAG = '200 milliseconds' WAREHOUSE = compute_wh
                AS SELECT SUM(amount) total
                FROM (SELECT * FROM east UNION ALL SELECT * FROM west)""",
            ]:
                client.execute(statement)

    def transfer(self, client: Client, n: int) -> None:
        payer, payee = random.Random(n).sample(range(20000), 2)
        for statement in [
            "BEGIN",
            f"UPDATE east SET amount = amount - 1 WHERE id = {payer}",
            f"UPDATE west SET amount = amount + 1 WHERE id = {payee}",
            f"INSERT INTO receipts VALUES ({n})",
            "COMMIT",
        ]:
            client.execute(statement)
        self.acknowledged.append(n)

    def forward(self, client: Client, n: int) -> None:
        client.execute(f"COPY INTO @post/{n}/ FROM (SELECT n FROM unsent)")
        client.execute("COPY INTO filed FROM @post PURGE = TRUE")

    def redefine(self, client: Client, n: int) -> None:
        client.execute(
            f"CREATE OR REPLACE TABLE passing DATA_RETENTION_TIME_IN_DAYS = 0 AS SELECT {n} n"
        )

    def repeat(self, step: Callable[[Client, int], None], first: int) -> None:
        with self.server.connect() as client:
            for n in range(first, first + 100_000):
                if self.stop.wait(0.01):
                    return
                step(client, n)

    def test_each_backup_is_one_instant(self) -> None:
        before: list[list[int]] = []
        with ThreadPoolExecutor(4) as pool:
            steps = [self.transfer, self.transfer, self.forward, self.redefine]
            workers = [pool.submit(self.repeat, s, i * 100_000) for i, s in enumerate(steps)]
            try:
                for i in range(3):
                    eventually(lambda: len(self.acknowledged) > sum(map(len, before[-1:])))
                    before.append(list(self.acknowledged))
                    done = run_firn(
                        "backup", self.folder / f"backup{i}", "--data", self.folder / "data"
                    )
                    self.assertEqual(done.stderr, "")
            finally:
                self.stop.set()
            for worker in workers:
                worker.result()
        for i, acknowledged in enumerate(before):
            restored = self.folder / f"restored{i}"
            self.assertEqual(
                run_firn("restore", self.folder / f"backup{i}", "--data", restored).stderr, ""
            )
            self.assertEqual(
                run_firn("verify", "--data", restored).stdout, "MAIN.PUBLIC.TOTAL: ok\n"
            )
            with FirnSession(restored) as session:
                self.check_books(session, acknowledged)

    def check_books(self, session: FirnSession, acknowledged: list[int]) -> None:
        def numbers(query: str) -> set[object]:
            return {row[0] for row in session.execute(query).rows}

        receipts = numbers("SELECT n FROM receipts")
        self.assertLessEqual(set(acknowledged), receipts)
        self.assertEqual(numbers("SELECT SUM(100 - amount) FROM east"), {len(receipts)})
        self.assertEqual(numbers("SELECT SUM(amount - 100) FROM west"), {len(receipts)})
        on_their_way = (
            "SELECT n FROM unsent UNION SELECT $1::INT FROM @post UNION SELECT n FROM filed"
        )
        self.assertEqual(numbers(on_their_way), receipts)
        session.execute("ALTER DYNAMIC TABLE total REFRESH")
        self.assertEqual(numbers("SELECT total FROM total"), {4_000_000})
