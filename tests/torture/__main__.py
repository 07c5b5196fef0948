"""Kills firn at random instants of its work, and compares what is left with a model."""

import argparse
import contextlib
import shutil
import sys
import tempfile
from pathlib import Path

from torture.life import KINDS, Life, Tally

KILLS_PER_FOLDER = 100


def live(seed: str, kills: int, tally: Tally) -> None:
    """Until that many kills have landed in all. A folder that fails is kept."""
    folder = Path(tempfile.mkdtemp(prefix="firn-torture-"))
    with contextlib.closing(Life(folder, seed, tally)) as life:
        while tally.landed.total() < kills:
            kind = min(KINDS, key=lambda kind: tally.landed[kind])
            try:
                life.strike(kind)
            except Exception:
                print(f"A kill in {kind} failed, with seed {seed}: see {folder}", file=sys.stderr)
                raise
    shutil.rmtree(folder)


def report(tally: Tally) -> None:
    line = "{:<16}{:>14}{:>24}{:>20}".format
    print(line("Work", "Kills in it", "Of those, committed", "Kills just after"))
    for kind in KINDS:
        print(line(kind, tally.landed[kind], tally.committed[kind], tally.late[kind]))
    print(line("All", tally.landed.total(), tally.committed.total(), tally.late.total()))
    print(f"Nothing was lost or half done, and {tally.verified} dynamic tables were verified.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=1000, help="how many must land in work")
    parser.add_argument("--seed", default="1", help="fixes the work, but not a kill's instant")
    options = parser.parse_args()
    tally = Tally()
    for done in range(0, options.kills, KILLS_PER_FOLDER):
        live(f"{options.seed}.{done}", min(done + KILLS_PER_FOLDER, options.kills), tally)
        print(f"{tally.landed.total()} kills", file=sys.stderr)
    assert tally.verified > 0, "firn verify skipped every table"
    report(tally)


main()
