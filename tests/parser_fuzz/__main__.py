"""Runs the libFuzzer targets that lie beside $FIRN, side by side. Exits 1 if one finds a fault.

Each keeps its corpus, log and findings in the build folder, under parser_fuzz/<target>.
"""

import argparse
import os
import re
import resource
import subprocess
import sys
from pathlib import Path

from firn_driver import BINARY
from parser_fuzz.seeds import LONGEST, TARGETS, write_seeds

# As src/base/large_stack.cpp gives the threads that parse.
STACK_BYTES = 256 << 20


def folder_of(name: str) -> Path:
    return BINARY.parent / "parser_fuzz" / name


def start(name: str, seconds: int) -> subprocess.Popen[bytes]:
    folder = folder_of(name)
    write_seeds(TARGETS[name].seeds(), folder / "seeds")
    (folder / "corpus").mkdir(exist_ok=True)
    (folder / "words").write_text(TARGETS[name].dictionary())
    flags = [f"-max_total_time={seconds}", f"-max_len={LONGEST}", "-timeout=60", "-dict=words"]
    # The entropic schedule takes most of the time in programs with this many edges.
    flags.append("-entropic=0")
    with open(folder / "log", "wb") as log:
        return subprocess.Popen(
            [BINARY.with_name(f"fuzz_{name}"), *flags, "corpus", "seeds"], cwd=folder, stderr=log
        )


def finish(name: str, process: subprocess.Popen[bytes]) -> bool:
    _, status, usage = os.wait4(process.pid, 0)
    log = folder_of(name) / "log"
    progress = re.findall(r"#(\d+)\s+(\w+)\s+cov: (\d+)", log.read_text(errors="replace"))
    runs, _, edges = progress[-1] if progress else (0, "", 0)
    at_first = next((count for _, event, count in progress if event == "INITED"), 0)
    print(
        f"{name:10}{int(runs):>12,} inputs{usage.ru_utime + usage.ru_stime:>6.0f} s of processor"
        f"{int(edges):>8,} edges ({int(at_first):,} at the start)  "
        + (f"FAILED: see {log}" if status else "clean"),
        flush=True,
    )
    return status == 0


def main() -> int:
    parser = argparse.ArgumentParser(prog="parser_fuzz", description=__doc__)
    parser.add_argument("targets", nargs="*", help=f"of {', '.join(TARGETS)}; by default all")
    parser.add_argument("--seconds", type=int, default=900)
    args = parser.parse_args()
    if unknown := set(args.targets) - set(TARGETS):
        parser.error(f"no such target: {', '.join(sorted(unknown))}")
    resource.setrlimit(resource.RLIMIT_STACK, (STACK_BYTES, STACK_BYTES))
    running = {name: start(name, args.seconds) for name in args.targets or TARGETS}
    return 0 if all([finish(name, process) for name, process in running.items()]) else 1


if __name__ == "__main__":
    sys.exit(main())
