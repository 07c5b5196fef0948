"""A statement that runs out of memory or is cancelled leaves nothing behind."""

import random
import time

from firn_driver import StatementFailed, run_firn
from firn_server import ServerTest, checked

DYNAMIC = "TARGET_LAG = DOWNSTREAM WAREHOUSE = compute_wh"


def numbers(count: int) -> str:
    return f"(SELECT SEQ8() AS n FROM TABLE(GENERATOR(ROWCOUNT => {count})))"


class StoppedStatementTest(ServerTest):
    flags = ("--memory-limit=64MiB", "--threads=2")

    def test_the_memory_limit(self) -> None:
        admin, other = self.admin, self.connect()
        # One text cannot spill to disk.
        greedy = "SELECT LENGTH(LISTAGG(word)) AS size FROM words, many"
        admin.execute("CREATE TABLE words AS SELECT 'x'::TEXT AS word")
        admin.execute(f"CREATE TABLE many AS SELECT * FROM {numbers(100_000)}")
        admin.execute(f"CREATE DYNAMIC TABLE length {DYNAMIC} AS {greedy}")
        admin.execute("CREATE TABLE lengths (size INT)")
        admin.execute("UPDATE words SET word = REPEAT('x', 2000)")
        other.execute("BEGIN")
        other.execute("INSERT INTO lengths VALUES (1)")
        for client, statement in [
            (admin, greedy),
            (admin, f"CREATE TABLE kept AS {greedy}"),
            (admin, "ALTER DYNAMIC TABLE length REFRESH"),
            (other, f"INSERT INTO lengths {greedy}"),
        ]:
            with self.subTest(statement), self.assertRaisesRegex(StatementFailed, "--memory-limit"):
                client.execute(statement)
        other.execute("COMMIT")
        self.assertEqual(admin.rows("SELECT * FROM lengths, length"), [["1", "100000"]])
        admin.execute("UPDATE words SET word = 'xx'")
        admin.execute("ALTER DYNAMIC TABLE length REFRESH")
        admin.execute(f"CREATE TABLE kept AS {greedy}")
        self.assertEqual(admin.rows("SELECT * FROM kept, length"), [["200000", "200000"]])

    def test_a_statement_is_either_cancelled_or_done(self) -> None:
        admin, other = self.admin, self.connect()
        admin.execute(f"CREATE TABLE t AS SELECT n, 0::INT AS rises FROM {numbers(5000)}")
        admin.execute(f"CREATE DYNAMIC TABLE d {DYNAMIC} AS SELECT SUM(rises) AS rises FROM t")
        update, refresh = "UPDATE t SET rises = rises + 1", "ALTER DYNAMIC TABLE d REFRESH"
        chance = random.Random(1)
        rises = refreshed = cancelled = 0
        longest_pause = 0.05
        while cancelled < 20 or rises < 10:
            updates = chance.random() < 0.6
            started = admin.submit(update if updates else refresh, asyncExec=True)
            time.sleep(chance.uniform(0, longest_pause))
            other.execute(f"SELECT SYSTEM$CANCEL_QUERY('{checked(started)['queryId']}')")
            try:
                admin.finish(started)
                rises += updates
                refreshed = refreshed if updates else rises
                longest_pause *= 0.8
            except StatementFailed as failure:
                self.assertEqual(failure.code, "000604", failure)
                cancelled += 1
                longest_pause *= 1.2
            found = admin.rows("SELECT (SELECT SUM(rises) FROM t), rises FROM d")
            self.assertEqual(found, [[str(5000 * rises), str(5000 * refreshed)]])
        verified = run_firn("verify", "--data", self.folder / "data", "d")
        self.assertEqual(verified.stdout, "MAIN.PUBLIC.D: ok\n")
