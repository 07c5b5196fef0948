"""Whole pipelines: speed-up over a rebuild, growth, ageing and memory."""

import math
import statistics
import subprocess
from pathlib import Path

from engines import DuckDb, Firn
from firn_driver import BINARY
from report import Report, against
from workload import Workload

# A short refresh needs many: on a virtual machine one in five meets a late flush or a lost core.
ROUNDS = 9
ROUNDS_OF_A_REBUILD = 3
MIX = ["one new order", "edit scattered 0.1%", "append 250 orders", "delete scattered 0.1%",
       "edit last 250 orders"]
CLOCK = ["--clock", "2026-01-01"]


def median_refresh(workload: Workload, change: str, firn: Firn, duck: DuckDb, rounds: int) -> float:
    times = []
    for _ in range(rounds):
        workload.change(change, duck, firn)
        times.append(workload.refresh(firn))
    return statistics.median(times)


def speed_up(name: str, folder: Path, scale: float, report: Report) -> None:
    workload = Workload(name, scale)
    with Firn(folder / "firn") as firn, DuckDb(folder / "plain.duckdb") as duck:
        workload.load(firn)
        workload.load(duck)
        build, rebuild = workload.build(firn), workload.rebuild(duck)
        if name == "orders":
            report.at_least("first build", rebuild / build, 0.6, against(build, rebuild))
        for change, target in workload.targets.items():
            rounds = ROUNDS if target > 1 else ROUNDS_OF_A_REBUILD
            refresh = median_refresh(workload, change, firn, duck, rounds)
            rebuild = workload.rebuild(duck)
            workload.check(firn, duck)
            report.at_least(change, rebuild / refresh, target, against(refresh, rebuild))


def growth(folder: Path, scale: float, report: Report) -> None:
    times = []
    for share in (scale / 10, scale):
        workload = Workload("orders", share)
        with Firn(folder / f"firn{share}") as firn, DuckDb(folder / f"{share}.duckdb") as duck:
            workload.load(firn)
            workload.load(duck)
            workload.build(firn)
            times.append(median_refresh(workload, "append 0.1%", firn, duck, ROUNDS))
            workload.rebuild(duck)
            workload.check(firn, duck)
    report.at_most("append, ten times the rows", times[1] / times[0], 2.5, against(*times[::-1]))


def compacted_size(data: Path) -> int:
    subprocess.run([BINARY, "compact", "--data", data], check=True, stdout=subprocess.DEVNULL)
    return sum(file.stat().st_size for file in data.rglob("*") if file.is_file())


def refresh_and_wait(workload: Workload, change: str, firn: Firn, *mirrors: DuckDb) -> float:
    workload.change(change, *mirrors, firn)
    seconds = workload.refresh(firn)
    firn.run("CALL SYSTEM$WAIT(10, 'MINUTES')")
    return seconds


def ageing(folder: Path, scale: float, report: Report) -> None:
    """On a simulated clock, with ten minutes between refreshes.

    The aged pipeline and a new one are timed in turns, so that both meet the machine at one speed.
    """
    aged_load, new_load = Workload("orders", scale / 10), Workload("orders", scale / 10)
    with Firn(folder / "fresh") as firn:
        new_load.load(firn)
        new_load.build(firn)
    with Firn(folder / "aged", *CLOCK) as aged, DuckDb(folder / "plain.duckdb") as duck:
        aged_load.load(aged)
        aged_load.load(duck)
        aged_load.build(aged)
        for change in MIX * (int(1000 * scale) // len(MIX)):
            refresh_and_wait(aged_load, change, aged, duck)
        times: dict[str, list[tuple[float, float]]] = {change: [] for change in MIX}
        with Firn(folder / "new", *CLOCK) as new:
            new_load.load(new)
            new_load.build(new)
            for change in MIX * math.ceil(ROUNDS * scale):
                times[change].append((refresh_and_wait(aged_load, change, aged, duck),
                                      refresh_and_wait(new_load, change, new)))
        aged_load.rebuild(duck)
        aged_load.check(aged, duck)
        aged.run("CALL SYSTEM$WAIT(2, 'DAYS')")
    for change, pairs in times.items():
        late, early = (statistics.median(pair[side] for pair in pairs) for side in (0, 1))
        report.at_most(change, late / early, 1.5, against(late, early))
    aged_size, fresh_size = compacted_size(folder / "aged"), compacted_size(folder / "fresh")
    sizes = f"{aged_size / 1e6:.0f} MB against {fresh_size / 1e6:.0f} MB"
    report.at_most("folder size", aged_size / fresh_size, 2, sizes)


def memory(folder: Path, scale: float, report: Report) -> None:
    workload = Workload("orders", scale)
    with Firn(folder / "firn", "--memory-limit", "2GB") as firn:
        with DuckDb(folder / "plain.duckdb") as duck:
            workload.load(firn)
            workload.load(duck)
            seconds = workload.build(firn)
            for change in workload.targets:
                seconds += median_refresh(workload, change, firn, duck, 1)
            workload.rebuild(duck)
            workload.check(firn, duck)
        detail = f"the build and one refresh of each kind took {seconds:.0f} s"
        report.at_most("resident GB", firn.peak_memory() / 1e9, 3, detail)
