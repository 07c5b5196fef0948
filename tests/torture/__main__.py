"""Kills firn at random instants of its work, and compares what is left with a model."""

import argparse
import contextlib
import shutil
import sys
import tempfile
from multiprocessing import Pool
from pathlib import Path

from torture.life import KINDS, Life, Tally

KILLS_PER_FOLDER = 100


def live(seed: str, kills: int) -> Tally:
    """Until that many kills have landed. A folder that fails is kept."""
    tally = Tally()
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
    return tally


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
    parser.add_argument("--jobs", type=int, default=1, help="how many folders at a time")
    options = parser.parse_args()
    tally = Tally()
    with Pool(options.jobs) as pool:
        lives = [
            pool.apply_async(live, (f"{options.seed}.{left}", min(left, KILLS_PER_FOLDER)))
            for left in range(options.kills, 0, -KILLS_PER_FOLDER)
        ]
        for life in lives:
            tally.add(life.get())
            print(f"{tally.landed.total()} kills", file=sys.stderr)
    assert tally.verified > 0, "firn verify skipped every table"
    report(tally)


if __name__ == "__main__":
    main()
