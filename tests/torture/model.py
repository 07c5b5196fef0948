"""What the data folder should hold, and how to see what it does hold."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from typing import Any, NamedTuple

from firn_driver import FirnSession

Rows = frozenset[tuple[int, ...]]


class Posting(NamedTuple):
    id: int
    period: int
    account: int
    amount: int


def sums(rows: Iterable[tuple[int, ...]]) -> Rows:
    """Adds up the last column for each value of the others."""
    totals: Counter[tuple[int, ...]] = Counter()
    for row in rows:
        totals[row[:-1]] += row[-1]
    return frozenset((*key, total) for key, total in totals.items())


@dataclass(frozen=True)
class State:
    postings: frozenset[Posting] = frozenset()
    tallied: int = 0  # the sum of the amounts that have been taken from the stream
    balances: Rows = frozenset()  # period, account, total
    open_period: int = 0  # the balances before it are frozen
    totals: Rows = frozenset()  # account, total
    factor: int = 1  # in the query of `totals`
    note_column: int = 0
    release: int = 0  # of the project
    released: Rows = frozenset()  # account, total: the release's dynamic table
    scrap: int = 0  # the number of rows in a table that is there to be cleaned up

    def with_postings(self, postings: Iterable[Posting]) -> "State":
        return replace(self, postings=frozenset(postings))

    def frozen_balances(self) -> Rows:
        return frozenset(row for row in self.balances if row[0] < self.open_period)

    def with_balances_refreshed(self) -> "State":
        active = sums(row[1:] for row in self.postings if row.period >= self.open_period)
        return replace(self, balances=self.frozen_balances() | active)

    def with_totals_refreshed(self) -> "State":
        rows = ((account, total * self.factor) for _, account, total in self.balances)
        return replace(self, totals=sums(rows))

    def frozen_digest(self) -> str:
        """By the recipe in the manual."""
        digests = []
        for period, account, total in self.frozen_balances():
            cells = map(str, ("ACCOUNT", account, "PERIOD", period, "TOTAL", total))
            text = "".join(f"{len(cell)}:{cell}" for cell in cells)
            digests.append(hashlib.sha256(text.encode()).digest())
        return hashlib.sha256(b"".join(sorted(digests))).hexdigest()

    def differences(self, other: "State") -> list[str]:
        return [f.name for f in fields(self) if getattr(self, f.name) != getattr(other, f.name)]


NET_CHANGE = "COALESCE(SUM(IFF(METADATA$ACTION = 'INSERT', amount, -amount)), 0)"
FIGURES = f"""SELECT SYSTEM$FROZEN_DIGEST('balances'), (SELECT SUM(amount) FROM tally),
  (SELECT {NET_CHANGE} FROM changes), (SELECT COUNT(*) FROM scrap), (SELECT n FROM app.s.version)"""


def observe(session: FirnSession) -> State:
    """Also checks what must hold in any state."""

    def rows(statement: str) -> Any:
        return session.execute(statement).rows

    def table(name: str) -> Rows:
        found = [tuple(row) for row in rows(f"SELECT * FROM {name}")]
        assert len(set(found)) == len(found), f"{name} has a row twice"
        return frozenset(found)

    listing = session.execute("SHOW DYNAMIC TABLES IN ACCOUNT")
    name, text = listing.names.index("name"), listing.names.index("text")
    definitions = {row[name]: str(row[text]) for row in listing.rows}
    digest, tallied, untallied, scrap, release = rows(FIGURES)[0]
    assert set(definitions) == {"BALANCES", "TOTALS", f"RELEASE{release}"}, "half a deploy"
    state = State(
        postings=frozenset(Posting(*row) for row in table("postings")),
        tallied=tallied,
        balances=table("balances"),
        open_period=int(re.findall(r"period < (\d+)", definitions["BALANCES"])[0]),
        totals=table("totals"),
        factor=int(re.findall(r"\* (\d+)", definitions["TOTALS"])[0]),
        note_column=int(session.execute("SELECT * FROM notes").names[1].removeprefix("C")),
        release=release,
        released=table(f"app.s.release{release}"),
        scrap=scrap,
    )
    assert digest == state.frozen_digest(), "the digest is not that of the frozen rows"
    assert tallied + untallied == sum(p.amount for p in state.postings), "the stream is wrong"
    return state
