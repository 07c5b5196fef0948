"""The shell, on a pseudo-terminal."""

import os
import pty
import re
import select
import subprocess
import tempfile
import termios
import time
import unittest
from pathlib import Path

from firn_driver import BINARY
from firn_server import FirnServer

PROMPT = r"MAIN\.PUBLIC> "
CTRL_C, CTRL_D, UP = "\x03", "\x04", "\x1b[A"


class Terminal:
    def __init__(self, folder: Path) -> None:
        self.keyboard, device = pty.openpty()
        self.unread = b""
        # setsid makes the terminal the controlling one, so that Ctrl-C sends a signal.
        self.process = subprocess.Popen(
            ["setsid", "--ctty", BINARY, "sql", "--data", folder / "data"],
            stdin=device,
            stdout=device,
            stderr=device,
            env={**os.environ, "XDG_STATE_HOME": str(folder), "TERM": "xterm", "LC_ALL": "C"},
        )
        os.close(device)

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
        os.close(self.keyboard)

    def expect(self, pattern: str) -> None:
        while not (match := re.search(pattern.encode(), self.unread, re.S)):
            if not select.select([self.keyboard], [], [], 60)[0]:
                raise AssertionError(f"/{pattern}/ is not in {self.unread[-500:]!r}")
            self.unread += os.read(self.keyboard, 1 << 16)
        self.unread = self.unread[match.end() :]

    def press(self, keys: str) -> None:
        os.write(self.keyboard, keys.encode())

    def type_at(self, prompt: str, keys: str) -> None:
        self.expect(prompt)
        # The editor prints its prompt just before it takes over the terminal.
        while termios.tcgetattr(self.keyboard)[3] & termios.ICANON:
            time.sleep(0.01)
        self.press(keys)


class ShellTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.terminal = self.start()

    def start(self) -> Terminal:
        terminal = Terminal(self.folder)
        self.addCleanup(terminal.close)
        return terminal

    def test_a_statement_of_several_lines_is_timed_and_remembered(self) -> None:
        self.terminal.type_at(PROMPT, "select\t'雪' -- note\n")
        self.terminal.type_at(r"\.\.\.> ", "|| 6 * 7 as a;\n")
        self.terminal.expect(r"\| 雪42 \|.*1 row in \d+\.\d+ s")
        self.terminal.type_at(PROMPT, CTRL_D)
        self.assertEqual(self.terminal.process.wait(60), 0)

        again = self.start()
        again.type_at(PROMPT, UP + "\n")
        again.expect(r"\| 雪42 \|")

    def test_an_error_does_not_end_the_shell(self) -> None:
        self.terminal.type_at(PROMPT, "select from;\n")
        self.terminal.expect("Error 001003")
        self.terminal.type_at(PROMPT, "begin;\n")
        self.terminal.type_at(r"PUBLIC\*> ", "exit\n")
        self.assertEqual(self.terminal.process.wait(60), 0)

    def test_a_result_wider_than_the_terminal_is_shown_row_by_row(self) -> None:
        termios.tcsetwinsize(self.terminal.keyboard, (24, 60))
        self.terminal.type_at(PROMPT, "select 1 as id, repeat('x', 51) as words;\n")
        self.terminal.expect(r"\|  1 \| x{51} \|")
        self.terminal.type_at(PROMPT, "select 1 as id, repeat('x', 52) as words;\n")
        self.terminal.expect(r"-- row 1 --\r\nID    \| 1\r\nWORDS \| x{52}\r\n")

    def test_ctrl_c_drops_what_was_typed(self) -> None:
        self.terminal.type_at(PROMPT, "select 'unclosed\n")
        self.terminal.type_at(r"\.\.\.> ", CTRL_C)
        self.terminal.type_at(PROMPT, "select 6 * 7;\n")
        self.terminal.expect(r" 42 \|")

    def test_a_long_statement_shows_progress_and_ctrl_c_cancels_it(self) -> None:
        endless = "select max(seq8() % 7) from table(generator(rowcount => 1000000000000));\n"
        self.terminal.type_at(PROMPT, endless)
        self.terminal.expect(r"\[[ <=>]{30}\]")
        self.terminal.press(CTRL_C)
        self.terminal.expect("Error 000604")
        self.terminal.type_at(PROMPT, "select 6 * 7;\n")
        self.terminal.expect(r" 42 \|")


class ShellOnAServerTest(ShellTest):
    def start(self) -> Terminal:
        if not (self.folder / "data").exists():
            self.enterContext(FirnServer(self.folder / "data"))
        return super().start()
