"""A base for tests with a full disk. A limit on the size of files stands in for it."""

import contextlib
import resource
import tempfile
import unittest
from collections.abc import Iterator
from pathlib import Path

from firn_driver import FirnSession, run_firn

FULL = "the disk is full"
# Room for small commits in the log, but not for one block of the database.
LITTLE_ROOM = 250_000
SUM = "WAREHOUSE = compute_wh AS SELECT SUM(n) AS total FROM t"


def rows(count: int) -> str:
    return f"SELECT 1::INT AS n, RANDOM() AS noise FROM TABLE(GENERATOR(ROWCOUNT => {count}))"


@contextlib.contextmanager
def files_limited_to(size: int, process_id: int) -> Iterator[None]:
    before = resource.prlimit(process_id, resource.RLIMIT_FSIZE)
    resource.prlimit(process_id, resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.prlimit(process_id, resource.RLIMIT_FSIZE, before)


class DiskCase(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.data = self.folder / "data"

    def prepare(self, *statements: str, flags: tuple[str, ...] = ()) -> None:
        with FirnSession(self.data, *flags) as session:
            for statement in (f"CREATE TABLE t AS {rows(1)}", *statements):
                session.execute(statement)

    def assert_total(self, total: int) -> None:
        with FirnSession(self.data) as session:
            self.assertEqual(session.execute("SELECT SUM(n) FROM t").rows, [[total]])
        self.assertEqual(run_firn("verify", "--data", self.data).returncode, 0)
