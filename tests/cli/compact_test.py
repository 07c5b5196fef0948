"""`firn compact`."""

import tempfile
import unittest
from pathlib import Path

from firn_driver import FirnSession, run_firn


class CompactTest(unittest.TestCase):
    def test_shrinks_the_folder_and_keeps_all_that_can_be_read(self) -> None:
        with tempfile.TemporaryDirectory(suffix=" it's") as folder:
            data = Path(folder)
            with FirnSession(data, "--clock", "2026-01-01") as session:
                for statement in [
                    "create table bulk as select random() r from table(generator(rowcount => 1e6))",
                    "create table t as select seq8() id from table(generator(rowcount => 1000))",
                    "create dynamic table d target_lag = downstream warehouse = compute_wh "
                    "as select sum(id) total from t",
                    "drop table bulk",
                    "call system$wait(23, 'hours')",
                    "create stream s on table t",
                    "delete from t where id >= 10",
                ]:
                    session.execute(statement)
            before = (data / "firn.duckdb").stat().st_size

            compacted = run_firn("compact", "--data", data, "--clock", "2026-01-02 00:30:00")
            self.assertRegex(compacted.stdout, r"Compacted from .* MB to .* MB")
            self.assertLess((data / "firn.duckdb").stat().st_size, before / 2)
            names = {file.name for file in data.iterdir()}
            self.assertEqual(names, {"FORMAT", "firn.commit", "firn.duckdb", "firn.queries"})
            with FirnSession(data) as session:
                refreshed = session.execute("alter dynamic table d refresh")
                self.assertIn('"deletedRows":1', refreshed.lines()[0])
                counts = """select total, (select count(*) from s),
                    (select count(*) from t at (offset => -7200)) from d"""
                self.assertEqual(session.execute(counts).rows, [[45, 990, 1000]])
