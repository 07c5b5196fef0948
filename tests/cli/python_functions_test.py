"""The processes that run Python functions: their limits, their ends and their interpreter."""

import fcntl
import json
import os
import signal
import subprocess
import sys
import tempfile
import time
import unittest
import venv
from pathlib import Path
from unittest import mock

from firn_driver import BINARY, FirnSession, StatementFailed, run_firn

PATIENCE = 60


def function(name: str, body: str, clauses: str = "") -> str:
    return (
        f"create function {name}() returns varchar language python {clauses}"
        f" handler = 'f' as $${body}$$"
    )


class PythonProcessTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.data = self.folder / "data"
        self.lock = self.folder / "lock"

    def await_file(self, path: Path) -> None:
        deadline = time.monotonic() + PATIENCE
        while not path.exists():
            self.assertLess(time.monotonic(), deadline, f"{path} did not appear")
            time.sleep(0.02)

    def start_endless_call(self, session: FirnSession) -> None:
        """Its process holds a lock on self.lock for as long as it lives."""
        started = self.folder / "started"
        body = f"""
import fcntl
def f():
    lock = open({str(self.lock)!r}, 'w')
    fcntl.flock(lock, fcntl.LOCK_EX)
    open({str(started)!r}, 'w').close()
    while True: pass
"""
        session.execute(function("spin", body))
        session.send("select spin()")
        self.await_file(started)

    def assert_endless_call_ends(self) -> None:
        deadline = time.monotonic() + PATIENCE
        with self.lock.open() as lock:
            while time.monotonic() < deadline:
                try:
                    return fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                except BlockingIOError:
                    time.sleep(0.02)
        self.fail("the Python process is still running")

    def test_time_limit_ends_the_call_and_not_the_session(self) -> None:
        with FirnSession(self.data, "--python-timeout", "3", "--python", sys.executable) as session:
            self.start_endless_call(session)
            with self.assertRaisesRegex(StatementFailed, "SPIN .* time limit of 3 s"):
                session.receive()
            self.assert_endless_call_ends()
            self.assertEqual(session.execute("select 1").rows, [[1]])

    def test_interrupt_cancels_the_call(self) -> None:
        with FirnSession(self.data) as session:
            self.start_endless_call(session)
            session.process.send_signal(signal.SIGINT)
            with self.assertRaisesRegex(StatementFailed, "cancelled"):
                session.receive()
            self.assert_endless_call_ends()

    def test_process_does_not_outlive_firn(self) -> None:
        with FirnSession(self.data) as session:
            self.start_endless_call(session)
            session.process.kill()
            self.assert_endless_call_ends()

    def test_printing_goes_to_standard_error(self) -> None:
        script = function("talk", "def f(): print('hello'); return 'x'") + "; select talk()"
        run = run_firn("sql", "--data", self.data, "--format", "json", "-c", script)
        self.assertEqual(json.loads(run.stdout.splitlines()[1])["rows"], [["x"]])
        self.assertEqual(run.stderr, "hello\n")

    def test_finds_the_interpreter_that_has_the_package(self) -> None:
        for name in ("bare", "stocked"):
            venv.create(self.folder / name, symlinks=True)
        site = next((self.folder / "stocked").glob("lib/*/site-packages"))
        (site / "pantry.py").write_text("FOOD = 'rice'")
        script = function("food", "import pantry; f = lambda: pantry.FOOD", "packages = ('pantry')")
        command = ("sql", "--data", self.data, "-c", script + "; select food()")
        path = f"{self.folder}/bare/bin:{self.folder}/stocked/bin"
        with mock.patch.dict(os.environ, PATH=path):
            named = run_firn(*command, "--python", self.folder / "bare/bin/python3")
            self.assertIn("bare/bin/python3 -m pip install pantry", named.stderr)
            self.assertIn("rice", run_firn(*command).stdout)
        with mock.patch.dict(os.environ, PATH=str(self.folder)):
            run = run_firn("sql", "--data", self.data, "-c", "select food()")
            self.assertIn("needs python3, which is not on PATH", run.stderr)

    def serve(self, *flags: str, until: Path | None = None) -> None:
        command = [str(BINARY), "serve", "--port", "0", "--data", str(self.data), *flags]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
            try:
                assert server.stderr
                server.stderr.readline()
                self.await_file(until) if until else time.sleep(0.5)
            finally:
                server.terminate()

    def test_serve_needs_leave(self) -> None:
        called = self.folder / "called"
        table = """create dynamic table d target_lag = '1 second' warehouse = compute_wh
            initialize = on_schedule as select touch() as a"""
        with FirnSession(self.data) as session:
            session.execute(function("touch", f"f = lambda: open({str(called)!r}, 'w').close()"))
            session.execute(table)
        errors = """select state_message from table(
            information_schema.dynamic_table_refresh_history(error_only => true))"""
        for _ in range(PATIENCE):
            self.serve()
            if "--allow-python" in run_firn("sql", "--data", self.data, "-c", errors).stdout:
                break
        else:
            self.fail("no refresh was refused")
        self.assertFalse(called.exists())
        run_firn("sql", "--data", self.data, "-c", "alter dynamic table d resume")
        self.serve("--allow-python", until=called)
