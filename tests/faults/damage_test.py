"""A damaged folder is refused and left as it is. It never passes for one with fewer commits."""

import random
import shutil
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import ClassVar

from firn_driver import FirnSession, run_firn

DATABASE, LOG, MARK = "firn.duckdb", "firn.duckdb.wal", "firn.commit"
SPARE = "firn.duckdb.spare"
BLOCK_BYTES = 256 << 10
HEADER_BYTES = 4096


def contents(folder: Path) -> dict[Path, bytes]:
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


class DamageTest(unittest.TestCase):
    """On copies of a folder that a kill has left with three commits in its log."""

    original: ClassVar[Path]
    commit_ends: ClassVar[list[int]]
    marks: ClassVar[list[bytes]]

    @classmethod
    def setUpClass(cls) -> None:
        cls.original = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        with FirnSession(cls.original, "--clock", "2026-01-01") as session:
            session.execute(
                "CREATE TABLE t AS SELECT RANDOM() AS r FROM TABLE(GENERATOR(ROWCOUNT => 100000))"
            )
        cls.commit_ends, cls.marks = [], []
        with FirnSession(cls.original) as session:
            for _ in range(3):
                session.execute("INSERT INTO t VALUES (1)")
                cls.commit_ends.append((cls.original / LOG).stat().st_size)
                cls.marks.append((cls.original / MARK).read_bytes())
            session.process.kill()

    def setUp(self) -> None:
        self.data = Path(self.enterContext(tempfile.TemporaryDirectory())) / "data"
        self.start_again()

    def start_again(self) -> None:
        shutil.rmtree(self.data, ignore_errors=True)
        shutil.copytree(self.original, self.data)

    def flip(self, name: str, place: int) -> None:
        damaged = bytearray((self.data / name).read_bytes())
        damaged[place] ^= 0x55
        (self.data / name).write_bytes(damaged)

    def cut(self, name: str, size: int) -> None:
        (self.data / name).write_bytes((self.data / name).read_bytes()[:size])

    def count(self) -> subprocess.CompletedProcess[str]:
        query = "SELECT COUNT_IF(MOD(r, 2) < 2) AS n FROM t"
        return run_firn("sql", "--data", self.data, "--format=csv", "-c", query)

    def assert_rows(self, count: int) -> None:
        done = self.count()
        self.assertEqual(done.stdout.split(), ["N", str(count)], done.stderr)

    def assert_refused(self, pattern: str, *command: str) -> None:
        before = contents(self.data)
        done = run_firn(*command, "--data", self.data) if command else self.count()
        self.assertEqual((done.returncode, done.stdout), (1, ""))
        self.assertRegex(done.stderr, pattern)
        self.assertTrue(contents(self.data) == before, "the folder has changed")

    def test_a_torn_commit_is_no_damage(self) -> None:
        start, end = self.commit_ends[1:]
        for size in (start + 3, (start + end) // 2, end - 1):
            self.start_again()
            self.cut(LOG, size)
            (self.data / MARK).write_bytes(self.marks[1])
            with FirnSession(self.data) as session:
                session.execute("INSERT INTO t VALUES (2), (3)")
                session.process.kill()
            self.assert_rows(100_004)

    def test_a_changed_byte_in_the_log(self) -> None:
        # Each entry starts with its length, and one that is too great looks like a torn end.
        lengths = [end + 4 for end in self.commit_ends[:-1]]
        for place in [0, *lengths, *random.Random(1).sample(range(self.commit_ends[-1]), 8)]:
            with self.subTest(place=place):
                self.start_again()
                self.flip(LOG, place)
                self.assert_refused("damaged|cannot open")

    def test_a_log_that_lacks_commits(self) -> None:
        self.cut(LOG, self.commit_ends[0])
        for command in (["compact"], ["verify"], ["serve", "--port=0"], ["verify", "--scratch"]):
            self.assert_refused("damaged.*delete firn.commit", *command)
        (self.data / MARK).unlink()
        self.assert_rows(100_001)

    def test_missing_files(self) -> None:
        for names in ([LOG], [DATABASE], [DATABASE, LOG], ["FORMAT"]):
            with self.subTest(names):
                self.start_again()
                for name in names:
                    (self.data / name).unlink()
                self.assert_refused("damaged|does not exist")

    def test_staged_files_outlast_the_loss_of_the_database(self) -> None:
        with FirnSession(self.data) as session:
            session.execute("CREATE STAGE s")
            session.execute("COPY INTO @s FROM (SELECT 1)")
        for name in (DATABASE, MARK):
            (self.data / name).unlink()
        self.assert_refused("damaged: firn.duckdb is missing")

    def test_a_restored_folder_does_not_pass_for_a_new_one(self) -> None:
        backup = self.data.with_name("backup")
        run_firn("backup", backup, "--data", self.data)
        shutil.rmtree(self.data)
        run_firn("restore", backup, "--data", self.data)
        (self.data / DATABASE).unlink()
        self.assert_refused("damaged")

    def test_a_database_that_is_cut_short_or_has_a_damaged_header(self) -> None:
        for size in (0, 100, 3 * HEADER_BYTES + 100):
            self.start_again()
            self.cut(DATABASE, size)
            self.assert_refused("cannot open")
        for header in range(3):
            self.start_again()
            self.flip(DATABASE, header * HEADER_BYTES + 100)
            self.assert_refused("cannot open")

    def test_a_database_whose_last_block_is_cut(self) -> None:
        for recovered in (False, True):
            for lost in (1, 100_000, BLOCK_BYTES, BLOCK_BYTES + 4096, 2 * BLOCK_BYTES):
                with self.subTest(recovered=recovered, lost=lost):
                    self.start_again()
                    if recovered:
                        run_firn("compact", "--data", self.data).check_returncode()
                    self.cut(DATABASE, -lost)
                    self.assert_refused("cannot open", "verify")

    def test_the_loss_of_blocks_that_hold_only_rows(self) -> None:
        """Before a checkpoint only the log knows of them."""
        load = "INSERT INTO t SELECT RANDOM() FROM TABLE(GENERATOR(ROWCOUNT => 1000000))"
        for killed in (True, False):
            with self.subTest(killed=killed):
                self.start_again()
                with FirnSession(self.data) as session:
                    session.execute(load)
                    if killed:
                        session.process.kill()
                self.cut(DATABASE, -BLOCK_BYTES)
                self.assert_refused("cannot open", "verify")

    def test_a_file_that_gave_up_its_unused_end_is_no_damage(self) -> None:
        rows = "SELECT RANDOM() AS r FROM TABLE(GENERATOR(ROWCOUNT => 1000000))"
        big = f"CREATE TABLE big DATA_RETENTION_TIME_IN_DAYS = 0 AS {rows}"
        for script in (big, "DROP TABLE big", "INSERT INTO t VALUES (1)"):
            run_firn("sql", "--data", self.data, "-c", script).check_returncode()
        stored = (self.data / DATABASE).read_bytes()
        _, blocks = max(struct.unpack_from("<8xQ16xQ", stored, n * HEADER_BYTES) for n in (1, 2))
        self.assertLess(len(stored), blocks * BLOCK_BYTES)
        with FirnSession(self.data) as session:
            session.execute("INSERT INTO t VALUES (1)")
            session.process.kill()
        self.assert_rows(100_005)

    def test_part_of_an_unused_block_is_no_damage(self) -> None:
        with (self.data / DATABASE).open("ab") as database:
            database.write(bytes(5000))
        self.assert_rows(100_003)

    def test_a_staged_file_that_has_changed(self) -> None:
        unload = "COPY INTO @s FROM (SELECT 250) FILE_FORMAT = (COMPRESSION = NONE)"
        script = f"CREATE STAGE s; {unload}"
        run_firn("sql", "--data", self.data, "-c", script).check_returncode()
        (staged,) = self.data.glob("firn.stages/*/*-*")
        for damaged in ("25", "259\n"):
            staged.write_text(damaged)
            done = run_firn("sql", "--data", self.data, "-c", "COPY INTO t FROM @s")
            self.assertRegex(done.stderr, "the staged file s/data.* is damaged")
        self.assert_rows(100_003)

    def test_a_damaged_block_gives_no_wrong_answer(self) -> None:
        noticed = 0
        size = (self.data / DATABASE).stat().st_size
        for place in range(3 * HEADER_BYTES + 100, size, BLOCK_BYTES):
            self.start_again()
            (self.data / SPARE).unlink()
            self.flip(DATABASE, place)
            done = self.count()
            if done.returncode == 0:
                self.assertEqual(done.stdout.split(), ["N", "100003"])
            else:
                self.assertRegex(done.stderr, "damaged|Corrupt database file")
                noticed += 1
        self.assertGreaterEqual(noticed, 4)

    def test_a_checkpoint_that_has_torn_a_block(self) -> None:
        """It rewrites the block that the newer header names, and the checksum comes first."""
        headers = (self.data / DATABASE).read_bytes()
        _, pointer = max(struct.unpack_from("<8xQQ", headers, n * HEADER_BYTES) for n in (1, 2))
        self.flip(DATABASE, 3 * HEADER_BYTES + pointer % 2**56 * BLOCK_BYTES)
        spare = self.data / SPARE
        kept = spare.rename(self.data.with_name("kept"))
        self.assert_refused("Corrupt database file")
        kept.rename(spare)
        self.assertEqual(run_firn("verify", "--data", self.data, "--scratch").returncode, 0)
        self.assert_rows(100_003)
        self.assertFalse(spare.exists())

    def test_the_format_file(self) -> None:
        for text, pattern in [("firn 999\n", "newer Firn"), ("", "damaged"), ("f", "damaged")]:
            (self.data / "FORMAT").write_text(text)
            self.assert_refused(pattern)

    def test_a_mark_that_a_power_cut_has_left_empty_or_behind(self) -> None:
        for mark in (b"", bytes(20), self.marks[0]):
            self.start_again()
            (self.data / MARK).write_bytes(mark)
            self.assert_rows(100_003)
