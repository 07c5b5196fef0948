"""The statements that are cut short, each with the states that it may leave."""

import itertools
import random
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

from project.project_case import files_clause
from torture.model import NET_CHANGE, Posting, State, sums

DYNAMIC = "TARGET_LAG = DOWNSTREAM WAREHOUSE = compute_wh"
NO_PAST = "DATA_RETENTION_TIME_IN_DAYS = 0"
ACCOUNTS = 40
USUAL_POSTINGS = 2000
WAIT = "CALL SYSTEM$WAIT(2, 'minutes')"


@dataclass(frozen=True)
class Step:
    statements: list[str]
    states: list[State]  # after each of its commits
    preparation: list[str] = field(default_factory=list)  # leaves the state as it is
    repeatable: bool = False  # running it again changes nothing more


def define_balances(open_period: int) -> str:
    return f"""CREATE OR ALTER DYNAMIC TABLE balances {DYNAMIC}
      FROZEN WHERE (period < {open_period})
      AS SELECT period, account, SUM(amount) AS total FROM postings GROUP BY 1, 2"""


def define_totals(factor: int) -> str:
    return f"""CREATE OR ALTER DYNAMIC TABLE totals {DYNAMIC}
      AS SELECT account, SUM(total) * {factor} AS total FROM balances GROUP BY 1"""


def define_notes(column: int) -> str:
    return f"CREATE OR ALTER TABLE notes (id INT, c{column} INT)"


def deploy_release(number: int) -> str:
    definitions = f"""DEFINE DATABASE app; DEFINE SCHEMA app.s;
      DEFINE VIEW app.s.version AS SELECT {number} AS n;
      DEFINE DYNAMIC TABLE app.s.release{number} {DYNAMIC} {NO_PAST}
        AS SELECT account, SUM(amount) AS total FROM main.public.postings GROUP BY 1;"""
    return f"EXECUTE DCM PROJECT main.public.p DEPLOY {files_clause(definitions)}"


def numbers(count: int) -> str:
    return f"SELECT SEQ8() AS n FROM TABLE(GENERATOR(ROWCOUNT => {count}))"


def values(postings: list[Posting]) -> str:
    return "VALUES " + ", ".join(str(tuple(posting)) for posting in postings)


# These lead to State().
SETUP = [
    f"CREATE TABLE postings (id INT, period INT, account INT, amount INT) {NO_PAST}",
    "CREATE STREAM changes ON TABLE postings",
    "CREATE TABLE tally AS SELECT 0::INT AS amount",
    f"CREATE TABLE scrap (n INT) {NO_PAST}",
    "CREATE STAGE inbox",
    define_balances(0),
    define_totals(1),
    define_notes(0),
    "INSERT INTO notes VALUES (1, 1)",
    "CREATE DCM PROJECT p",
    deploy_release(0),
]


class Workload:
    def __init__(self, chance: random.Random, files: Path) -> None:
        self._chance = chance
        self._files = files
        self._ids = itertools.count()
        self.by_kind: dict[str, list[Callable[[State], Step]]] = {
            "DML": [self.insert, self.update, self.delete, self.merge, self.transact, self.tally],
            "COPY": [self.copy],
            "refresh": [self.refresh],
            "CREATE OR ALTER": [self.close_period, self.alter_query, self.alter_table],
            "deploy": [self.deploy],
            "clean-up": [self.rewrite_worn_table, self.purge_dropped_table],
        }

    def _new_postings(self, state: State) -> list[Posting]:
        """Some of them fall into closed periods."""
        draw = self._chance.randrange
        return [
            Posting(next(self._ids), state.open_period + draw(-2, 3), draw(ACCOUNTS), draw(-9, 99))
            for _ in range(draw(1, 400))
        ]

    def insert(self, state: State) -> Step:
        new = self._new_postings(state)
        after = state.with_postings([*state.postings, *new])
        return Step([f"INSERT INTO postings {values(new)}"], [after])

    def update(self, state: State) -> Step:
        bound = self._chance.randrange(ACCOUNTS)
        rows = (p._replace(amount=p.amount + (p.account <= bound)) for p in state.postings)
        statement = f"UPDATE postings SET amount = amount + 1 WHERE account <= {bound}"
        return Step([statement], [state.with_postings(rows)])

    def delete(self, state: State) -> Step:
        share = 2 if len(state.postings) > USUAL_POSTINGS else 11
        rest = self._chance.randrange(share)
        after = state.with_postings(p for p in state.postings if p.id % share != rest)
        return Step([f"DELETE FROM postings WHERE MOD(id, {share}) = {rest}"], [after])

    def merge(self, state: State) -> Step:
        old = self._chance.sample(sorted(state.postings), min(50, len(state.postings)))
        source = [p._replace(amount=-p.amount) for p in old] + self._new_postings(state)
        statement = f"""MERGE INTO postings p
          USING (SELECT * FROM {values(source)}) s (id, period, account, amount) ON p.id = s.id
          WHEN MATCHED THEN UPDATE SET amount = s.amount
          WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.period, s.account, s.amount)"""
        return Step([statement], [state.with_postings([*state.postings.difference(old), *source])])

    def tally(self, state: State) -> Step:
        after = replace(state, tallied=sum(p.amount for p in state.postings))
        return Step([f"INSERT INTO tally SELECT {NET_CHANGE} FROM changes"], [after])

    def transact(self, state: State) -> Step:
        statements = []
        for part in (self.tally, self.insert, self.update, self.delete):
            step = part(state)
            statements += step.statements
            state = step.states[-1]
        return Step(["BEGIN", *statements, "COMMIT"], [state])

    def copy(self, state: State) -> Step:
        new = self._new_postings(state)
        batch = f"batch{new[0].id}"
        for half in (0, 1):
            lines = (",".join(map(str, posting)) + "\n" for posting in new[half::2])
            (self._files / f"{batch}_{half}.csv").write_text("".join(lines))
        statements = [
            f"PUT 'file://{self._files}/{batch}_*.csv' @inbox",
            f"COPY INTO postings FROM @inbox/{batch}_",
        ]
        return Step(statements, [state.with_postings([*state.postings, *new])], repeatable=True)

    def refresh(self, state: State) -> Step:
        upstream = state.with_balances_refreshed()
        states = [upstream, upstream.with_totals_refreshed()]
        # The second finds no change, and so commits through the tick log.
        return Step(["ALTER DYNAMIC TABLE totals REFRESH"] * 2, states, repeatable=True)

    def close_period(self, state: State) -> Step:
        refreshed = state.with_balances_refreshed()
        closed = replace(refreshed, open_period=state.open_period + 1)
        return Step([define_balances(closed.open_period)], [refreshed, closed])

    def alter_query(self, state: State) -> Step:
        return Step([define_totals(state.factor + 1)], [replace(state, factor=state.factor + 1)])

    def alter_table(self, state: State) -> Step:
        column = state.note_column + 1
        return Step([define_notes(column)], [replace(state, note_column=column)])

    def deploy(self, state: State) -> Step:
        rows = sums((p.account, p.amount) for p in state.postings)
        after = replace(state, release=state.release + 1, released=rows)
        return Step([deploy_release(after.release)], [after])

    def add_scrap(self, state: State) -> Step:
        after = replace(state, scrap=state.scrap + 100)
        return Step([f"INSERT INTO scrap {numbers(100)}"], [after])

    def rewrite_worn_table(self, state: State) -> Step:
        wear = f"INSERT INTO scrap SELECT -1 FROM ({numbers(101_000)})"
        return Step([WAIT], [state], preparation=[wear, "DELETE FROM scrap WHERE n < 0"])

    def purge_dropped_table(self, state: State) -> Step:
        """So many rows are followed by a checkpoint."""
        create = f"CREATE TABLE bulk {NO_PAST} AS SELECT TRUE AS b FROM ({numbers(1_000_000)})"
        return Step([WAIT], [state], preparation=[create, "DROP TABLE bulk"])
