"""The two systems that are measured: Firn, and the plain DuckDB library that it links."""

import ctypes
import re
import subprocess
import time
from collections.abc import Iterable
from decimal import Decimal
from pathlib import Path
from typing import Protocol

from firn_driver import BINARY, FirnSession


class Engine(Protocol):
    def run(self, statement: str) -> list[str]:
        """The first row of the result, if it has one."""

    def make_numbers(self, count: int) -> None:
        """Creates the table `numbers`, whose column `i` counts from 0."""


class Firn:
    def __init__(self, data: Path, *flags: str) -> None:
        self.data = data
        self.session = FirnSession(data, *flags, patience=1800)

    def __enter__(self) -> "Firn":
        return self

    def __exit__(self, *_: object) -> None:
        self.session.close()

    def run(self, statement: str) -> list[str]:
        rows = self.session.execute(statement).rows
        return [str(cell) for cell in rows[0]] if rows else []

    def make_numbers(self, count: int) -> None:
        rows = f"TABLE(GENERATOR(ROWCOUNT => {count}))"
        self.run(f"CREATE TABLE numbers AS SELECT SEQ8() AS i FROM {rows} ORDER BY i")

    def processor_clock(self) -> int:
        """For time.clock_gettime: the processor time of all its threads."""
        clock = ctypes.c_int()
        ctypes.CDLL(None).clock_getcpuclockid(self.session.process.pid, ctypes.byref(clock))
        return clock.value

    def peak_memory(self) -> int:
        """The most bytes that have been resident."""
        status = Path(f"/proc/{self.session.process.pid}/status").read_text()
        return int(re.findall(r"VmHWM:\s+(\d+)", status)[0]) * 1024


class DuckDb:
    """With its default settings, on a file."""

    def __init__(self, file: Path) -> None:
        linked = subprocess.run(["ldd", BINARY], capture_output=True, text=True, check=True).stdout
        self._api = ctypes.CDLL(re.findall(r"libduckdb\S* => (\S+)", linked)[0])
        self._api.duckdb_result_error.restype = ctypes.c_char_p
        self._api.duckdb_value_varchar.restype = ctypes.c_char_p
        self._database, self._connection = ctypes.c_void_p(), ctypes.c_void_p()
        if self._api.duckdb_open(bytes(file), ctypes.byref(self._database)):
            raise RuntimeError(f"DuckDB cannot open {file}")
        self._api.duckdb_connect(self._database, ctypes.byref(self._connection))
        self.run("CREATE TEMP MACRO parse_json(text) AS text::JSON")

    def __enter__(self) -> "DuckDb":
        return self

    def __exit__(self, *_: object) -> None:
        self._api.duckdb_disconnect(ctypes.byref(self._connection))
        self._api.duckdb_close(ctypes.byref(self._database))

    def run(self, statement: str) -> list[str]:
        api, result = self._api, ctypes.create_string_buffer(64)
        try:
            if api.duckdb_query(self._connection, statement.encode(), result):
                raise RuntimeError(api.duckdb_result_error(result).decode())
            columns = range(api.duckdb_column_count(result) if api.duckdb_row_count(result) else 0)
            return [(api.duckdb_value_varchar(result, i, 0) or b"").decode() for i in columns]
        finally:
            api.duckdb_destroy_result(result)

    def make_numbers(self, count: int) -> None:
        self.run(f"CREATE TABLE numbers AS SELECT range AS i FROM range({count})")


def timed(engine: Engine, statements: Iterable[str]) -> float:
    """Seconds on the wall clock, durable commits included."""
    start = time.perf_counter()
    for statement in statements:
        engine.run(statement)
    return time.perf_counter() - start


def require_same(what: str, found: list[str], expected: list[str]) -> None:
    if list(map(Decimal, found)) != list(map(Decimal, expected)):
        raise SystemExit(f"WRONG RESULT in {what}: {found}, expected {expected}")
