"""Refreshes after an append, beside rebuilds, on a Trino coordinator and worker on this machine."""

import argparse
import statistics
import tempfile
import time
from itertools import product
from pathlib import Path

from cluster.trino import Trino
from firn_driver import FirnSession

WORKER_JVM = ("-XX:+UseParallelGC", "-Xms6g", "-Xmx6g")
CUSTOMERS = 10_000
APPENDED = 10_000
MODES = ("INCREMENTAL", "FULL")

QUERIES = {
    "filter": "SELECT id, customer, day, amount FROM orders WHERE status <> 'void'",
    "join": """SELECT o.id, o.day, o.amount, c.region
               FROM orders o JOIN customers c ON c.id = o.customer""",
    "aggregate": """SELECT day, customer % 100 AS desk, COUNT(*) AS orders, SUM(amount) AS amount
                    FROM orders GROUP BY 1, 2""",
    "newest": """SELECT id, customer, amount FROM orders
                 QUALIFY ROW_NUMBER() OVER (PARTITION BY customer ORDER BY id DESC) = 1""",
}


def numbers(first: int, count: int) -> str:
    """`count` is a multiple of 1,000."""
    return f"""(SELECT {first} + high * 1000 + low AS id
                FROM UNNEST(sequence(0, {count // 1000 - 1})) AS h(high),
                     UNNEST(sequence(0, 999)) AS l(low))"""


def orders(first: int, count: int) -> str:
    return f"""SELECT id, id * 7919 % {CUSTOMERS} AS customer,
                      date_add('day', id / 10000, DATE '2023-01-01') AS day,
                      CAST(id * 31 % 100000 * 0.01 AS decimal(12, 2)) AS amount,
                      IF(id % 10 = 0, 'void', 'paid') AS status
               FROM {numbers(first, count)}"""


def timed_refresh(firn: FirnSession, table: str, action: str) -> float:
    start = time.perf_counter()
    firn.execute(f"ALTER DYNAMIC TABLE {table} REFRESH")
    seconds = time.perf_counter() - start
    taken = firn.execute(
        "SELECT refresh_action"
        f" FROM TABLE(information_schema.dynamic_table_refresh_history(name => '{table}'))"
        " ORDER BY data_timestamp DESC LIMIT 1"
    ).lines()
    if taken != [action]:
        raise SystemExit(f"{table} was refreshed by {taken}, not {action}")
    return seconds


def check_equal(firn: FirnSession, table: str, other: str) -> None:
    count = "SELECT COUNT(*), SUM(amount) FROM"
    if firn.execute(f"{count} {table}").rows != firn.execute(f"{count} {other}").rows:
        raise SystemExit(f"{table} differs from {other}")


def prepare(trino: Trino, firn: FirnSession, rows: int) -> None:
    trino.run("CREATE SCHEMA shop")
    trino.run(f"CREATE TABLE shop.orders AS {orders(0, rows)}")
    regions = f"SELECT id, format('region %s', id % 20) AS region FROM {numbers(0, CUSTOMERS)}"
    trino.run(f"CREATE TABLE shop.customers AS {regions}")
    firn.execute(trino.warehouse("big"))
    for table in ("orders", "customers"):
        name = f"CATALOG_TABLE_NAME = 'shop.{table}'"
        firn.execute(f"CREATE ICEBERG TABLE {table} WAREHOUSE = big {name}")
    for (label, query), mode in product(QUERIES.items(), MODES):
        firn.execute(
            f"CREATE DYNAMIC ICEBERG TABLE {label}_{mode} TARGET_LAG = '30 days'"
            f" WAREHOUSE = big REFRESH_MODE = {mode} AS {query}"
        )


def measure(trino: Trino, firn: FirnSession, rows: int, rounds: int) -> None:
    times: dict[tuple[str, str], list[float]] = {key: [] for key in product(QUERIES, MODES)}
    for number in range(rounds):
        trino.run(f"INSERT INTO shop.orders {orders(rows + number * APPENDED, APPENDED)}")
        for (label, mode), taken in times.items():
            taken.append(timed_refresh(firn, f"{label}_{mode}", mode))
    print(f"{rows:,} rows, appends of {APPENDED:,}; medians of {rounds}")
    print(f"{'query':12}{'refresh':>10}{'rebuild':>10}{'ratio':>8}")
    for label in QUERIES:
        check_equal(firn, f"{label}_incremental", f"{label}_full")
        refresh, rebuild = (statistics.median(times[label, mode]) for mode in MODES)
        print(f"{label:12}{refresh:8.1f} s{rebuild:8.1f} s{rebuild / refresh:8.1f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--thousands", type=int, default=10_000, help="of rows; 10,000 at most")
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        with Trino(Path(folder) / "trino", WORKER_JVM) as trino:
            with FirnSession(Path(folder) / "data", patience=1800) as firn:
                prepare(trino, firn, args.thousands * 1000)
                measure(trino, firn, args.thousands * 1000, args.rounds)


if __name__ == "__main__":
    main()
