"""A data folder that an earlier Firn made goes on working, and new files keep its format."""

import hashlib
import json
import re
import struct
import tarfile
import tempfile
import unittest
from pathlib import Path

from firn_driver import FirnSession, StatementFailed, run_firn
from firn_server import FirnServer
from keeping.every_kind import ARCHIVE, facts_of

STORAGE_VERSION = 69  # DuckDB's number for v2.0.0
FROZEN_ROWS = [
    b"7:ACCOUNT4:cash7:BALANCE3:1005:MONTH10:2020-01-01",
    b"7:ACCOUNT4:rent7:BALANCE5:-40.55:MONTH10:2020-01-01",
]


def storage_versions(data: Path) -> set[int]:
    """Of the two headers that take turns."""
    with open(data / "firn.duckdb", "rb") as file:
        start = file.read(3 * 4096)
    return {struct.unpack_from("<Q", start, header + 56)[0] for header in (4096, 8192)}


class KeptFolderTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        with tarfile.open(ARCHIVE) as archive:
            archive.extractall(self.folder)
        self.data = self.folder / "data"

    def open(self) -> None:
        """At the time when it was made, so that no history has expired."""
        clock = (self.folder / "made_on").read_text()
        self.firn = self.enterContext(FirnSession(self.data, "--scratch", "--clock", clock))
        self.firn.execute("USE SCHEMA books.ledger")

    def check(self, statement: str, *lines: str) -> None:
        self.assertEqual(self.firn.execute(statement).lines(), list(lines), statement)

    def test_rows_and_routines(self) -> None:
        self.open()
        self.check(
            "SELECT * FROM every_type WHERE flag",
            "TRUE | -1.25 | 99999999999999999999999999999999999999 | 0.1 | größe | FF00"
            " | 9999-12-31 | 23:59:59.123456789 | 1500-01-01 00:00:00.000000001"
            " | 2020-06-01 10:00:00.000 +0000 | 2020-06-01 12:00:00.500 -0930"
            " | 2020-02-29 | [1, '2.5', None] | {'b': 'AB'}",
        )
        self.check(
            "SELECT TYPEOF(anything), TYPEOF(record:b) FROM every_type WHERE flag", "DATE | BINARY"
        )
        self.check("SELECT * FROM tills", "1 | 9.99")
        self.check(
            "SELECT gross(8), shout('hi'), SUM(amount) FROM TABLE(postings_of('cash'))",
            "10.00 | HI | 157.00",
        )
        self.check("CALL count_postings()", "4")
        self.check("SELECT * FROM price_range", "0.85 | 2.50")
        self.firn.execute("INSERT INTO postings (posted_on, amount) VALUES ('2200-02-01', 1)")
        self.check("SELECT MAX(id), MAX(voucher) FROM postings", "5 | 140")

    def test_the_next_refresh_is_incremental(self) -> None:
        self.open()
        self.firn.execute("ALTER DYNAMIC TABLE balances, largest_kind REFRESH")
        self.check(
            """SELECT name, refresh_action, statistics:numInsertedRows
            FROM TABLE(information_schema.dynamic_table_refresh_history())
            QUALIFY RANK() OVER (ORDER BY data_timestamp DESC) = 1 ORDER BY name""",
            *(f"{name} | INCREMENTAL | 1" for name in ("BALANCES", "DETAILS", "LARGEST_KIND")),
        )
        self.check("SELECT * FROM largest_kind", "expense | 459.50")
        self.check("SELECT SUM(balance) FROM balances", "566.50")

    def test_frozen_rows(self) -> None:
        self.open()
        digests = sorted(hashlib.sha256(row).digest() for row in FROZEN_ROWS)
        self.check(
            "SELECT SYSTEM$FROZEN_DIGEST('balances')", hashlib.sha256(b"".join(digests)).hexdigest()
        )
        self.check(
            "SELECT balance FROM TABLE(FROZEN_DRIFT('balances')) ORDER BY 1", "100.00", "150.00"
        )
        with self.assertRaisesRegex(StatementFailed, "FROZEN_LOCK"):
            self.firn.execute("DROP DYNAMIC TABLE balances")

    def test_time_travel_and_streams(self) -> None:
        self.open()
        self.check("SELECT SUM(amount) FROM postings AT (STREAM => 'new_postings')", "66.50")
        queries = map(json.loads, (self.data / "firn.queries").read_text().strip().splitlines())
        (update,) = (query[0] for query in queries if query[2] == "UPDATE")
        self.check(
            f"SELECT amount FROM postings BEFORE (STATEMENT => '{update}') WHERE id = 1", "100.00"
        )
        self.check(
            "SELECT amount, METADATA$ACTION FROM new_postings ORDER BY 1",
            *("100.00 | DELETE", "150.00 | INSERT", "500.00 | INSERT"),
        )
        self.check("SELECT * FROM new_prices")
        self.firn.execute("UNDROP TABLE mistake")
        self.check("SELECT * FROM mistake", "42")

    def test_staged_files_and_histories(self) -> None:
        self.open()
        for place in ("@landing", "@%prices", "@~"):
            self.check(f"SELECT COUNT($2) FROM {place} (FILE_FORMAT => price_list)", "2")
        self.check("COPY INTO prices FROM @landing", "Copy executed with 0 files processed.")
        self.check(
            "SELECT name, state FROM TABLE(information_schema.task_history()) ORDER BY 1, 2",
            *("REPORT | SUCCEEDED", "TIDY | SCHEDULED", "TIDY | SUCCEEDED"),
        )
        self.check(
            """SELECT expectation_name, expectation_violated
            FROM snowflake.local.data_quality_monitoring_expectation_status""",
            "NARROW | TRUE",
        )
        self.check(
            "SELECT action FROM information_schema.frozen_region_history ORDER BY 1", "LOCK", "SET"
        )

    def test_the_project_manages_what_it_deployed(self) -> None:
        self.open()
        plan = self.firn.execute('EXECUTE DCM PROJECT tills PLAN FROM DEPLOYMENT "first"')
        self.assertEqual(json.loads(str(plan.rows[0][0]))["changeset"], [])
        self.firn.execute("EXECUTE DCM PROJECT tills PURGE")
        self.check("SHOW TABLES LIKE 'tills'")

    def test_a_user_logs_in_and_has_the_grants(self) -> None:
        with FirnServer(self.data) as server:
            with server.connect("auditing", "a password of format 1") as client:
                self.assertEqual(client.value("SELECT SUM(amount) FROM cash"), "157.00")
                self.assertEqual(client.rows("SHOW TABLES"), [])
                self.assertEqual(
                    client.rows("SHOW USER PROGRAMMATIC ACCESS TOKENS")[0][0], "NIGHTLY"
                )

    def test_it_holds_no_path_of_the_machine_that_made_it(self) -> None:
        path = re.compile(rb"/(tmp|home|root|usr|var|work)/")
        for file in self.folder.rglob("*"):
            self.assertIsNone(file.is_file() and path.search(file.read_bytes()) or None, file)
        self.open()
        facts = facts_of(self.firn, ["SHOW DEPLOYMENTS IN DCM PROJECT tills"])
        self.assertIsNone(path.search(repr(facts).encode()))

    def test_every_database_file_has_the_pinned_storage_version(self) -> None:
        new, backup, restored = (self.folder / name for name in ("new", "backup", "restored"))
        commands: list[tuple[list[str | Path], Path]] = [
            (["sql", "--data", new, "-c", "CREATE TABLE t AS SELECT 1 AS n"], new),
            (["sql", "--data", self.data, "-c", "CREATE TABLE t AS SELECT 1 AS n"], self.data),
            (["compact", "--data", self.data], self.data),
            (["backup", backup, "--data", self.data], backup / "data"),
            (["restore", backup, "--data", restored], restored),
        ]
        for command, made in commands:
            self.assertEqual(run_firn(*command).stderr, "")
            self.assertEqual(storage_versions(made), {STORAGE_VERSION}, command[0])
            self.assertEqual((made / "FORMAT").read_text(), "firn 1\n")
