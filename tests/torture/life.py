"""One data folder, from its creation through many kills."""

import random
import subprocess
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from firn_driver import BINARY, FirnSession, ProcessFailed, run_firn
from torture.model import State, observe
from torture.workload import SETUP, Step, Workload

STATEMENT_KINDS = ("DML", "COPY", "refresh", "CREATE OR ALTER", "deploy", "clean-up")
KINDS = (*STATEMENT_KINDS, "checkpoint", "compact", "recovery")


@dataclass
class Tally:
    """By kind of work."""

    landed: Counter[str] = field(default_factory=Counter)
    committed: Counter[str] = field(default_factory=Counter)  # of those, with a commit that stayed
    late: Counter[str] = field(default_factory=Counter)  # the work had ended
    verified: int = 0  # tables
    seconds: dict[str, float] = field(default_factory=dict)  # how long each piece of work takes

    def add(self, other: "Tally") -> None:
        self.landed += other.landed
        self.committed += other.committed
        self.late += other.late
        self.verified += other.verified


class Life:
    def __init__(self, folder: Path, seed: str, tally: Tally) -> None:
        self._data = folder / "data"
        self._chance = random.Random(seed)
        self._tally = tally
        self._workload = Workload(self._chance, folder)
        self._state = State()
        self._session = FirnSession(self._data, "--clock", "2026-01-01")
        self._execute(SETUP)

    def close(self) -> None:
        self._session.close()

    def strike(self, kind: str) -> None:
        """Does some work, kills firn in work of that kind, and checks the folder."""
        workload = self._workload
        ordinary = [workload.refresh, workload.copy, workload.add_scrap, *workload.by_kind["DML"]]
        for make in (workload.insert, self._chance.choice(ordinary)):
            self._complete(make)
        if kind in STATEMENT_KINDS:
            self._strike_statements(kind, self._chance.choice(workload.by_kind[kind]))
            return
        if kind == "checkpoint":
            landed = self._strike_checkpoint()
        elif kind == "compact":
            self._session.close()
            landed = self._strike_command("compact")
        else:
            self._kill()
            landed = self._strike_command("sql", "-c", "SELECT 1")
        self._count(kind, landed)
        self._recover([self._state])

    def _execute(self, statements: list[str]) -> None:
        for statement in statements:
            self._session.execute(statement)

    def _complete(self, make: Callable[[State], Step]) -> None:
        step = make(self._state)
        self._execute(step.preparation)
        start = time.monotonic()
        self._execute(step.statements)
        self._tally.seconds[make.__name__] = time.monotonic() - start
        self._state = step.states[-1]

    def _strike_statements(self, kind: str, make: Callable[[State], Step]) -> None:
        if make.__name__ not in self._tally.seconds:
            self._complete(make)
        before = self._state
        step = make(before)
        self._execute(step.preparation)
        for statement in step.statements:
            self._session.send(statement)
        self._pause(make.__name__)
        self._kill()
        landed = not self._has_answered(step)
        self._adjust(make.__name__, landed)
        self._count(kind, landed)
        self._recover([before, *step.states] if landed else step.states[-1:])
        self._tally.committed[kind] += landed and self._state != before
        if step.repeatable:
            self._execute(step.statements)
            self._state = step.states[-1]

    def _has_answered(self, step: Step) -> bool:
        try:
            for _ in step.statements:
                self._session.receive()
        except ProcessFailed:
            return False
        return True

    def _strike_checkpoint(self) -> bool:
        """That on closing, from its first write to the database until it has removed the log."""
        log = self._data / "firn.duckdb.wal"
        database = self._data / "firn.duckdb"
        untouched = database.stat().st_mtime_ns
        process = self._session.process
        assert process.stdin
        process.stdin.close()
        while database.stat().st_mtime_ns == untouched and process.poll() is None:
            time.sleep(0.0002)
        self._pause("checkpoint")
        self._kill()
        self._adjust("checkpoint", log.exists())
        return log.exists()

    def _strike_command(self, name: str, *arguments: str) -> bool:
        command: list[str | Path] = [BINARY, name, *arguments, "--data", self._data]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
            self._pause(name)
            process.kill()
        assert process.returncode in (0, -9), f"{name} ended with {process.returncode}"
        self._adjust(name, process.returncode != 0)
        return process.returncode != 0

    def _pause(self, work: str) -> None:
        time.sleep(self._chance.uniform(0, 1.1 * self._tally.seconds.setdefault(work, 0.1)))

    def _adjust(self, work: str, landed: bool) -> None:
        """Settles where one kill in six comes too late, so that the others cover all the work."""
        self._tally.seconds[work] *= 1.08 if landed else 0.68

    def _kill(self) -> None:
        self._session.process.kill()
        status = self._session.close()
        assert status in (0, -9), f"firn ended with {status}"

    def _count(self, kind: str, landed: bool) -> None:
        (self._tally.landed if landed else self._tally.late)[kind] += 1

    def _recover(self, allowed: list[State]) -> None:
        # With --scratch the log stays, and the next work adds to it.
        flags = self._chance.choice([(), ("--scratch",)])
        verified = run_firn("verify", "--data", self._data, *flags)
        assert verified.returncode == 0, verified.stdout + verified.stderr
        self._tally.verified += verified.stdout.count(": ok")
        self._session = FirnSession(self._data)
        self._state = observe(self._session)
        differences = [self._state.differences(state) for state in allowed]
        assert not all(differences), f"it differs from each allowed state, in {differences}"
