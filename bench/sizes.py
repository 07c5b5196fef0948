"""Whether cost keeps in step with size: large statements and catalogs, against a tenth of each.

A case is a generator that yields the name of each step once it is done, or "" after setting up.
"""

import time
from collections.abc import Callable, Iterator
from pathlib import Path

from engines import Firn, require_same
from report import Report, against

Case = Callable[[Firn, int], Iterator[str]]

RUNS = 3
DYNAMIC = "TARGET_LAG = DOWNSTREAM WAREHOUSE = compute_wh REFRESH_MODE = INCREMENTAL"


def expect(firn: Firn, query: str, *cells: int) -> None:
    require_same(query[:80], firn.run(query), [str(cell) for cell in cells])


def values(firn: Firn, rows: int) -> Iterator[str]:
    firn.run("CREATE TABLE t (id INT, name VARCHAR, amount NUMBER(10, 2), day DATE)")
    cells = ", ".join(f"({i}, 'name {i}', {i}.5, '2025-01-{i % 28 + 1:02}')" for i in range(rows))
    total = sum(range(rows))
    yield ""
    firn.run(f"INSERT INTO t VALUES {cells}")
    yield "insert"
    expect(firn, f"SELECT COUNT(DISTINCT $2), SUM($1) FROM VALUES {cells}", rows, total)
    yield "select"
    expect(firn, "SELECT COUNT(DISTINCT name), SUM(amount) * 2 FROM t", rows, 2 * total + rows)


def columns(firn: Firn, width: int) -> Iterator[str]:
    def each(pattern: str) -> str:
        return ", ".join(pattern.format(i) for i in range(width))

    firn.run(f"CREATE TABLE t (id INT, {each('c{} INT')})")
    firn.run(f"INSERT INTO t SELECT i, {each('i + {}')} FROM numbers")
    yield "create and fill"
    expect(firn, "SELECT * FROM t WHERE id = 7", 7, *range(7, 7 + width))
    yield "select"
    firn.run(f"CREATE DYNAMIC TABLE d {DYNAMIC} AS SELECT id, {each('c{0} * 2 AS d{0}')} FROM t")
    yield "dynamic table"
    firn.run(f"UPDATE t SET {each('c{0} = c{0} + 1')} WHERE id = 7")
    yield "update"
    firn.run("ALTER DYNAMIC TABLE d REFRESH")
    yield "refresh"
    expect(firn, "SELECT * FROM d WHERE id = 7", 7, *range(16, 16 + 2 * width, 2))


def wide_join(firn: Firn, tables: int) -> Iterator[str]:
    others = range(1, tables)
    yield ""
    joins = "".join(f" JOIN numbers t{n} ON t{n}.i = t0.i" for n in others)
    expect(firn, f"SELECT COUNT(*) FROM numbers t0{joins}", 1000)
    yield "inner joins"
    joins = "".join(f" LEFT JOIN numbers t{n} ON t{n}.i = t{n - 1}.i" for n in others)
    expect(firn, f"SELECT COUNT(t{tables - 1}.i) FROM numbers t0{joins}", 1000)
    yield "outer joins"


def join(firn: Firn, tables: int) -> Iterator[str]:
    for n in range(tables):
        firn.run(f"CREATE TABLE t{n} AS SELECT i AS id, (i + 1) % 1000 AS next, 1 v FROM numbers")
    joins = "".join(f" JOIN t{n} ON t{n}.id = t{n - 1}.next" for n in range(1, tables))
    query = f"SELECT t0.id, {' + '.join(f't{n}.v' for n in range(tables))} AS v FROM t0{joins}"
    yield ""
    expect(firn, f"SELECT SUM(v) FROM ({query})", 1000 * tables)
    yield "select"
    firn.run(f"CREATE DYNAMIC TABLE d {DYNAMIC} AS {query}")
    yield "dynamic table"
    firn.run(f"UPDATE t{tables // 2} SET v = 2 WHERE id < 5")
    yield ""
    firn.run("ALTER DYNAMIC TABLE d REFRESH")
    yield "refresh"
    expect(firn, "SELECT SUM(v) FROM d", 1000 * tables + 5)


def chain(kind: str, options: str, firn: Firn, depth: int) -> Iterator[str]:
    """Each CREATE checks, or brings up to date, all below it. So only the last one counts."""
    firn.run("CREATE TABLE link0 AS SELECT i AS id, 0::INT AS v FROM numbers")
    for n in range(depth):
        yield ""
        query = f"SELECT id, v + 1 AS v FROM link{n} WHERE id >= 0"
        firn.run(f"CREATE {kind} link{n + 1} {options} AS {query}")
    yield "last link"


def dynamic_chain(firn: Firn, depth: int) -> Iterator[str]:
    yield from chain("DYNAMIC TABLE", DYNAMIC, firn, depth)
    firn.run("UPDATE link0 SET v = 1 WHERE id < 5")
    firn.run(f"ALTER DYNAMIC TABLE link{depth} REFRESH")
    yield "refresh"
    expect(firn, f"SELECT SUM(v) FROM link{depth}", 1000 * depth + 5)


def view_chain(firn: Firn, depth: int) -> Iterator[str]:
    yield from chain("VIEW", "", firn, depth)
    expect(firn, f"SELECT SUM(v) FROM link{depth}", 1000 * depth)
    yield "select"


def tables(firn: Firn, count: int) -> Iterator[str]:
    for n in range(count):
        firn.run(f"CREATE TABLE t{n} (id INT, name VARCHAR)")
    yield "create"
    listed = "SELECT COUNT(*) FROM information_schema.tables WHERE table_name LIKE 'T%'"
    expect(firn, f"{listed} AND table_schema = 'PUBLIC'", count)
    yield "list"
    for n in range(0, count, 10):
        firn.run(f"INSERT INTO t{n} VALUES ({n}, 'a')")
        expect(firn, f"SELECT id FROM t{n}", n)
    yield "use a tenth"


def terms(firn: Firn, count: int) -> Iterator[str]:
    expect(firn, f"SELECT {' + '.join(['i'] * count)} FROM numbers WHERE i = 1", count)
    yield "select"


def branches(firn: Firn, count: int) -> Iterator[str]:
    firn.run("CREATE TABLE t AS SELECT i AS a, i + 1 AS b FROM numbers")
    pairs = [f"(a = {n} AND b = {n + 1})" for n in range(count)]
    matching = min(count, 1000)
    yield ""
    expect(firn, f"SELECT COUNT(*) FROM t WHERE {' OR '.join(pairs)}", matching)
    yield "or"
    expect(firn, f"SELECT COUNT(*) FROM t WHERE NOT {' AND NOT '.join(pairs)}", 1000 - matching)
    yield "and"


def aggregates(firn: Firn, count: int) -> Iterator[str]:
    sums = ", ".join(f"SUM(i + {n})" for n in range(count))
    expect(firn, f"SELECT {sums} FROM numbers WHERE i = 0", *range(count))
    yield "select"


CASES: dict[str, tuple[Case, int]] = {
    "rows of VALUES": (values, 100_000),
    "columns": (columns, 1000),
    "joined tables": (join, 30),
    "tables on one key": (wide_join, 250),
    "chained dynamic tables": (dynamic_chain, 200),
    "chained views": (view_chain, 200),
    "tables": (tables, 10_000),
    "terms of a sum": (terms, 990),
    "branches of a condition": (branches, 5000),
    "aggregates": (aggregates, 5000),
}


def measure(case: Case, size: int, data: Path) -> dict[str, float]:
    """The seconds of processor time that Firn takes for each step."""
    seconds: dict[str, float] = {}
    with Firn(data) as firn:
        firn.make_numbers(1000)
        clock = firn.processor_clock()
        start = time.clock_gettime(clock)
        for step in case(firn, size):
            before, start = start, time.clock_gettime(clock)
            seconds[step] = seconds.get(step, 0) + start - before
    return seconds


def least(runs: list[dict[str, float]]) -> dict[str, float]:
    """Other work on the machine only ever adds to a step's time."""
    return {step: min(run[step] for run in runs) for step in runs[0]}


def sizes(folder: Path, scale: float, report: Report) -> None:
    for name, (case, full_size) in CASES.items():
        size = max(2, round(full_size * scale))
        tenth = max(1, size // 10)
        print(f"  {size:,} {name} against {tenth:,}")
        small_runs, large_runs = [], []
        for run in range(RUNS):
            small_runs.append(measure(case, tenth, folder / f"{case.__name__}-small-{run}"))
            large_runs.append(measure(case, size, folder / f"{case.__name__}-{run}"))
        small, large = least(small_runs), least(large_runs)
        if "" in large:
            print(f"    setting up takes {against(large.pop(''), small[''])}")
        for step, seconds in large.items():
            ratio, detail = seconds / small[step], against(seconds, small[step])
            report.at_most(f"{case.__name__}: {step}", ratio, 15, detail)
