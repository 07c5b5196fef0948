#!/usr/bin/env python3
"""Many clients read and write through `firn serve` while its dynamic tables refresh.

Fails on any error, on a lost or doubled write, on a read that misses the client's own write or sees
half a transaction, and on memory that keeps growing.
"""

import argparse
import random
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

from firn_server import Client, FirnServer

ACCOUNTS = 100
DYNAMIC = "target_lag = '1 second' warehouse = compute_wh refresh_mode = incremental"
SET_UP = [
    "create table events (client int, number int, amount int)",
    f"""create table accounts as select seq4()::int as id, 0::int as balance, 0::int as moves
        from table(generator(rowcount => {ACCOUNTS}))""",
    f"""create dynamic table totals {DYNAMIC} as
        select client, count(*) as events, sum(amount) as amount from events group by client""",
    f"""create dynamic table joined {DYNAMIC} as
        select t.client, t.amount, a.balance from totals t join accounts a on a.id = t.client""",
]
REFRESHES = """select count_if(state = 'SUCCEEDED'), count_if(state like '%FAILED')
    from table(information_schema.dynamic_table_refresh_history(result_limit => 10000))"""
# Of the last third of the run over its second third. The first third fills the caches.
MOST_GROWTH = 1.25
SHORTEST_RUN_FOR_MEMORY = 30


def require(condition: bool, failure: str) -> None:
    if not condition:
        raise AssertionError(failure)


class Worker:
    """One connection, and its own count of what it has been told was committed."""

    def __init__(self, number: int, client: Client) -> None:
        self.number = number
        self.client = client
        self.random = random.Random(number)
        self.events = self.amount = self.transfers = 0
        self.times: dict[str, list[float]] = defaultdict(list)

    def run(self, until: float) -> None:
        weights = {self.insert: 30, self.transfer: 3, self.read_own_writes: 25}
        weights |= {self.read_balances: 15, self.read_dynamic_table: 26, self.read_many_rows: 1}
        while (start := time.monotonic()) < until:
            (action,) = self.random.choices(list(weights), list(weights.values()))
            action()
            self.times[action.__name__].append(time.monotonic() - start)

    def insert(self) -> None:
        amounts = [self.random.randrange(1000) for _ in range(self.random.randint(1, 10))]
        rows = [f"({self.number}, {self.events + i}, {a})" for i, a in enumerate(amounts)]
        self.client.execute("insert into events values " + ", ".join(rows))
        self.events += len(amounts)
        self.amount += sum(amounts)

    def transfer(self) -> None:
        self.client.execute("begin")
        for change in (-7, 7):
            self.client.execute(
                f"""update accounts set balance = balance + {change}, moves = moves + 1
                    where id = {self.random.randrange(ACCOUNTS)}"""
            )
        self.client.execute("commit")
        self.transfers += 1

    def read_own_writes(self) -> None:
        count = self.client.value(f"select count(*) from events where client = {self.number}")
        require(count == str(self.events), f"{count} rows are there of {self.events} written")

    def read_balances(self) -> None:
        total = self.client.value("select sum(balance) from accounts")
        require(total == "0", f"half a transfer is visible: the balances add up to {total}")

    def read_dynamic_table(self) -> None:
        self.client.rows("select * from joined order by amount desc limit 10")

    def read_many_rows(self) -> None:
        self.client.rows("select * from events limit 20000")


def resident_megabytes(server: FirnServer) -> float:
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(status.split("VmRSS:")[1].split()[0]) / 1024


def run_workers(workers: list[Worker], seconds: float, server: FirnServer) -> list[float]:
    """Gives the server's memory over time."""
    until = time.monotonic() + seconds
    memory = []
    with ThreadPoolExecutor(len(workers)) as pool:
        running = [pool.submit(worker.run, until) for worker in workers]
        while wait(running, timeout=0.25).not_done:
            memory.append(resident_megabytes(server))
        for future in running:
            future.result()
    return memory


def check_writes(workers: list[Worker], admin: Client) -> None:
    written = [[str(w.number), str(w.events), str(w.amount)] for w in workers if w.events]
    stored = "select client, count(distinct number), sum(amount) from events group by 1 order by 1"
    require(admin.rows(stored) == written, "the table differs from what was written")
    moves = str(2 * sum(worker.transfers for worker in workers))
    require(admin.value("select sum(moves) from accounts") == moves, "an update was lost")
    admin.execute("alter dynamic table joined refresh")
    require(admin.rows("select * from totals order by 1") == written, "a dynamic table is wrong")


def print_times(workers: list[Worker], seconds: float) -> None:
    print("| Operation | Each second | Median ms | 99th percentile ms |\n|---|--:|--:|--:|")
    for name in sorted({name for worker in workers for name in worker.times}):
        times = sorted(1000 * each for worker in workers for each in worker.times[name])
        middle, slow = times[len(times) // 2], times[len(times) * 99 // 100]
        print(
            f"| {name.replace('_', ' ')} | {len(times) / seconds:.1f} | {middle:.0f} | {slow:.0f} |"
        )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clients", type=int, default=64)
    parser.add_argument("--seconds", type=float, default=300)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, FirnServer(Path(folder)) as server:
        with server.connect() as admin:
            for statement in SET_UP:
                admin.execute(statement)
        workers = [Worker(number, server.connect()) for number in range(args.clients)]
        memory = run_workers(workers, args.seconds, server)
        for worker in workers:
            worker.client.close()
        with server.connect() as admin:
            ((refreshes, failures),) = admin.rows(REFRESHES)
            check_writes(workers, admin)
        require(failures == "0", f"{failures} refreshes failed")
        require(server.stop() == 0, "the server did not stop cleanly")

    print_times(workers, args.seconds)
    third = len(memory) // 3
    thirds = [statistics.median(memory[i * third : (i + 1) * third]) for i in range(3)]
    print(f"\n{args.clients} clients, {args.seconds:g} s, {refreshes} refreshes: all is right.")
    print(
        "Resident MB by thirds of the run: {:.0f}, {:.0f}, {:.0f};".format(*thirds),
        f"peak {max(memory):.0f}.",
    )
    if args.seconds >= SHORTEST_RUN_FOR_MEMORY:
        require(thirds[2] <= MOST_GROWTH * thirds[1], "memory keeps growing")
    return 0


if __name__ == "__main__":
    sys.exit(main())
