#!/usr/bin/env python3
"""Runs the benchmarks that docs/performance.md describes. Exits 1 if one misses its target."""

import argparse
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pipelines
from frozen import frozen
from loading import loading
from overhead import overhead
from projects import projects
from report import Report
from routes import sweep
from sizes import sizes
from workload import FOLDER

Section = Callable[[Path, float, Report], None]


def all_sections(plot: Path | None) -> dict[str, Section]:
    workloads = sorted(file.stem for file in FOLDER.glob("*.toml"))
    sections: dict[str, Section] = {name: partial(pipelines.speed_up, name) for name in workloads}
    return sections | {
        "growth": pipelines.growth,
        "ageing": pipelines.ageing,
        "routes": partial(sweep, plot),
        "memory": pipelines.memory,
        "overhead": overhead,
        "frozen": frozen,
        "loading": loading,
        "projects": projects,
        "scale": sizes,
    }


def main() -> int:
    names = list(all_sections(None))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"of {', '.join(names)}; by default all")
    parser.add_argument("--scale", type=float, default=1, help="below 1, only results are checked")
    parser.add_argument("--plot", type=Path, help="an SVG file for `routes` to draw, with gnuplot")
    args = parser.parse_args()
    if unknown := set(args.sections) - set(names):
        parser.error(f"no such section: {', '.join(sorted(unknown))}")

    report = Report()
    for name in args.sections or names:
        report.begin(name)
        with tempfile.TemporaryDirectory() as folder:
            all_sections(args.plot)[name](Path(folder), args.scale, report)
    print("\nmissed: " + "; ".join(report.misses) if report.misses else "\nall targets are met")
    return 1 if report.misses and args.scale >= 1 else 0


if __name__ == "__main__":
    sys.exit(main())
