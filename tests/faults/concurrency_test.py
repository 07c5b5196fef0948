"""Transfers keep their total at every read, beside DDL and refreshes. $ROUNDS makes it longer."""

import os
import random
import tempfile
import threading
import unittest
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from pathlib import Path

from firn_driver import FirnSession, StatementFailed, run_firn
from firn_server import Client, FirnServer
from project.project_case import files_clause

ROUNDS = int(os.environ.get("ROUNDS", 12))  # of the slowest worker
ACCOUNTS = 20
TOTAL = 2 * ACCOUNTS * 100
BOTH = "SELECT id, balance FROM checking UNION ALL SELECT id, balance FROM savings"
LAG = "TARGET_LAG = '100 milliseconds' WAREHOUSE = compute_wh"
# The balances of each add up to TOTAL.
DYNAMIC_TABLES = {
    "accounts": f"AS {BOTH}",
    "branches": "AS SELECT MOD(id, 4) AS branch, SUM(balance) AS balance FROM accounts GROUP BY 1",
    "bank": "REFRESH_MODE = FULL AS SELECT SUM(balance) AS balance FROM branches",
    "diamond": """AS SELECT c.balance + s.balance AS balance
      FROM checking_copy c JOIN savings_copy s USING (id)""",
}
SETUP = [
    f"""CREATE TABLE checking AS SELECT ROW_NUMBER() OVER (ORDER BY SEQ4()) - 1 AS id,
      100::INT AS balance FROM TABLE(GENERATOR(ROWCOUNT => {ACCOUNTS}))""",
    "CREATE TABLE savings CLONE checking",
    "CREATE TABLE transfers (id INT, debited TEXT, credited TEXT, amount INT)",
    f"CREATE DYNAMIC TABLE checking_copy {LAG} AS SELECT id, balance FROM checking",
    f"CREATE DYNAMIC TABLE savings_copy {LAG} AS SELECT id, balance FROM savings",
    *(f"CREATE DYNAMIC TABLE {name} {LAG} {rest}" for name, rest in DYNAMIC_TABLES.items()),
    "CREATE DCM PROJECT p",
]


def definitions(n: int) -> list[str]:
    """None of them changes a total."""
    branches = f"SELECT id % {n + 2} AS branch, SUM(balance) AS balance FROM accounts GROUP BY 1"
    project = f"""DEFINE DYNAMIC TABLE main.public.deployed{n} {LAG}
      AS SELECT SUM(balance) AS balance FROM accounts;"""
    return [
        f"CREATE OR ALTER DYNAMIC TABLE branches {LAG} AS {branches}",
        f"ALTER TABLE checking ADD COLUMN extra{n} INT",
        f"CREATE OR REPLACE DYNAMIC TABLE accounts {LAG} AS {BOTH}",
        "ALTER DYNAMIC TABLE savings_copy SUSPEND",
        "CREATE OR REPLACE TABLE archive CLONE savings",
        "ALTER DYNAMIC TABLE savings_copy RESUME",
        f"EXECUTE DCM PROJECT p DEPLOY {files_clause(project)}",
        f"ALTER TABLE checking DROP COLUMN extra{n}",
        f"ALTER TABLE savings CLUSTER BY (MOD(id, {n + 2}))",
    ]


class Bank:
    """Each method is one round of a worker's."""

    def __init__(self) -> None:
        self.acknowledged: set[int] = set()
        self.done: Counter[str] = Counter()

    def transfer(self, client: Client, chance: random.Random) -> None:
        number, amount = chance.getrandbits(60), chance.randrange(1, 50)
        # Either table may come first, so that transactions wait for one another.
        ends = [(chance.choice(["checking", "savings"]), chance.randrange(ACCOUNTS)) for _ in "ab"]
        debited, credited = (f"{table}{account}" for table, account in ends)
        client.execute("BEGIN")
        try:
            for (table, account), change in zip(ends, (-amount, amount)):
                client.execute(
                    f"UPDATE {table} SET balance = balance + {change} WHERE id = {account}"
                )
            client.execute(f"INSERT INTO transfers VALUES {(number, debited, credited, amount)}")
        except StatementFailed as failure:
            if "deadlock" not in str(failure):
                raise
            client.execute("ROLLBACK")
            self.done["deadlocks broken"] += 1
            return
        client.execute("COMMIT")
        self.acknowledged.add(number)

    def read(self, client: Client, chance: random.Random) -> None:
        for source in (*DYNAMIC_TABLES, f"({BOTH})"):
            total = client.value(f"SELECT SUM(balance) FROM {source}")
            assert total == str(TOTAL), f"{source} adds up to {total}"
            self.done["totals read"] += 1

    def refresh(self, client: Client, chance: random.Random) -> None:
        client.execute(f"ALTER DYNAMIC TABLE {chance.choice(list(DYNAMIC_TABLES))} REFRESH")

    def define(self, client: Client, chance: random.Random) -> None:
        lap, place = divmod(self.done["define"], len(definitions(0)))
        client.execute(definitions(lap)[place])


class ConcurrencyTest(unittest.TestCase):
    def setUp(self) -> None:
        self.data = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.server = self.enterContext(FirnServer(self.data, "--log-level=warning"))
        self.bank = Bank()
        self.stopping = threading.Event()
        with self.server.connect() as client:
            for statement in SETUP:
                client.execute(statement)

    def work(self, one_round: Callable[[Client, random.Random], None], seed: int) -> None:
        chance = random.Random(seed)
        try:
            with self.server.connect() as client:
                while not self.stopping.is_set():
                    one_round(client, chance)
                    self.bank.done[one_round.__name__] += 1
        except (ConnectionError, HTTPException):
            if not self.stopping.is_set():
                raise
        finally:
            self.stopping.set()

    def run_workers(self, rounds: int, kill: bool) -> None:
        """A statement that hangs fails by the client's time-out."""
        bank = self.bank
        jobs = [*[bank.transfer] * 4, bank.read, bank.read, bank.refresh, bank.define]
        with ThreadPoolExecutor(len(jobs)) as pool:
            workers = [pool.submit(self.work, job, seed) for seed, job in enumerate(jobs)]
            while not self.stopping.wait(0.05):
                if all(bank.done[job.__name__] >= rounds for job in jobs):
                    self.stopping.set()
            if kill:
                self.server.process.kill()
        status = self.server.stop()
        output = "".join(self.server.output)
        self.assertEqual(status, -9 if kill else 0, output)
        for worker in workers:
            worker.result()
        faults = [line for line in self.server.output if '"level":"error"' in line]
        self.assertEqual([line for line in faults if "cancelled" not in line], [])

    def assert_books_are_right(self) -> None:
        verified = run_firn("verify", "--data", self.data)
        self.assertEqual(verified.returncode, 0, verified.stdout + verified.stderr)
        with FirnSession(self.data) as session:
            transfers = session.execute("SELECT * FROM transfers").rows
            self.assertLessEqual(self.bank.acknowledged, {row[0] for row in transfers})
            changes: Counter[object] = Counter()
            for _, debited, credited, amount in transfers:
                changes[debited] -= int(str(amount))
                changes[credited] += int(str(amount))
            for table in ("checking", "savings"):
                for account, balance in session.execute(f"SELECT id, balance FROM {table}").rows:
                    self.assertEqual(balance, 100 + changes[f"{table}{account}"])

    def test_totals_hold(self) -> None:
        self.run_workers(ROUNDS, kill=False)
        self.assert_books_are_right()
        print(len(self.bank.acknowledged), "transfers;", dict(self.bank.done))

    def test_a_kill_loses_no_transfer(self) -> None:
        self.run_workers(3, kill=True)
        self.assert_books_are_right()

    def test_a_table_made_beside_writes_misses_none(self) -> None:
        def write(client: Client, chance: random.Random) -> None:
            client.execute("INSERT INTO transfers (id) VALUES (1)")

        definition = "TARGET_LAG = DOWNSTREAM WAREHOUSE = compute_wh AS SELECT * FROM transfers"
        names = [f"made{n}" for n in range(2 * ROUNDS)]
        with ThreadPoolExecutor(1) as pool, self.server.connect() as client:
            writer = pool.submit(self.work, write, 0)
            try:
                for name in names:
                    client.execute(f"CREATE DYNAMIC TABLE {name} {definition}")
            finally:
                self.stopping.set()
            writer.result()
            client.execute(f"ALTER DYNAMIC TABLE {', '.join(names)} REFRESH")
            counts = {client.value(f"SELECT COUNT(*) FROM {name}") for name in names}
        self.assertEqual(counts, {str(self.bank.done["write"])})

    def test_a_stream_that_is_replaced_gives_each_row_once(self) -> None:
        def replace(client: Client, chance: random.Random) -> None:
            client.execute("CREATE OR REPLACE STREAM news ON TABLE transfers AT(STREAM => 'news')")

        consume = "INSERT INTO seen SELECT id FROM news"
        with ThreadPoolExecutor(1) as pool, self.server.connect() as client:
            client.execute("CREATE STREAM news ON TABLE transfers")
            client.execute("CREATE TABLE seen (id INT)")
            replacer = pool.submit(self.work, replace, 0)
            try:
                for number in range(4 * ROUNDS):
                    client.execute(f"INSERT INTO transfers (id) VALUES ({number})")
                    try:
                        client.execute(consume)
                    except StatementFailed as failure:
                        self.assertIn("has just been dropped or replaced", str(failure))
            finally:
                self.stopping.set()
            replacer.result()
            client.execute(consume)
            for count in ("COUNT(*)", "COUNT(DISTINCT id)"):
                self.assertEqual(client.value(f"SELECT {count} FROM seen"), str(4 * ROUNDS))
