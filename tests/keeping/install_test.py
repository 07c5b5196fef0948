"""`cmake --install` of the build that $FIRN is part of, and shell completion."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from firn_driver import BINARY, ROOT, run_firn


def output_of(*command: str | Path, **variables: str) -> str:
    environment = {"PATH": os.environ["PATH"], **variables}
    return subprocess.check_output(command, cwd="/", env=environment, text=True)


class InstallTest(unittest.TestCase):
    prefix: Path

    @classmethod
    def setUpClass(cls) -> None:
        folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        output_of("cmake", "--install", BINARY.parent, "--prefix", folder / "first place")
        cls.prefix = (folder / "first place").rename(folder / "moved")

    def test_it_runs_the_demo_with_its_own_engine_after_a_move(self) -> None:
        firn = self.prefix / "bin/firn"
        self.assertIn(f"{self.prefix}/bin/../lib/firn/libduckdb.so", output_of("ldd", firn))
        self.assertRegex(output_of(firn, "--version"), r"^firn \d+\.\d+\.\d+\n$")
        self.assertIn("Both give the same rows.", output_of(firn, "demo", "--rides", "2000"))

    def test_the_licences_come_with_it(self) -> None:
        documents = self.prefix / "share/doc/firn"
        self.assertEqual((documents / "copyright").read_text(), (ROOT / "LICENSE").read_text())
        self.assertIn("DuckDB", (documents / "licenses/duckdb.txt").read_text())
        bundled = re.findall(r"(?m)^==== (\S+)", (documents / "licenses/console.txt").read_text())
        self.assertLessEqual({"react", "scheduler", "@codemirror/view", "diff"}, set(bundled))

    def test_bash_completes(self) -> None:
        script = """source "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
            _firn "$1" "${@: -1}"; echo "${COMPREPLY[@]}" """
        completion = self.prefix / "share/bash-completion/completions/firn"
        for words, offered in [
            (["res"], "restore"),
            (["dcm", "dep"], "deploy"),
            (["dcm", "deploy", "--allow"], "--allow-data-loss"),
            (["graph", "--scratch", "--format", ""], "text mermaid dot"),
            (["dcm", "plan", "--from", ""], ""),
            (["load", "--data", "sql", ""], ""),
        ]:
            line = output_of(
                "bash", "-c", script, "-", completion, self.prefix / "bin/firn", *words
            )
            self.assertEqual(line.strip(), offered, words)

    def test_completion_offers_all_that_help_lists(self) -> None:
        def offers(*words: str) -> set[str]:
            return {
                line.split("\t")[0] for line in run_firn("--complete", *words).stdout.splitlines()
            }

        listed = run_firn("--help").stdout.split("Subcommands:")[1]
        self.assertEqual(offers(""), set(re.findall(r"(?m)^  (\w+)", listed)))
        flags = re.findall(r"(?m)^  (?:-\w,)?(--[\w-]+)", run_firn("serve", "--help").stdout)
        self.assertEqual(offers("serve", "--"), set(flags))

    @unittest.skipUnless(shutil.which("systemd-analyze"), "needs systemd")
    def test_systemd_accepts_the_unit(self) -> None:
        installed = (self.prefix / "lib/systemd/system/firn.service").read_text()
        unit = self.prefix / "firn.service"
        unit.write_text(installed.replace("ExecStart=firn", f"ExecStart={self.prefix}/bin/firn"))
        done = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
        self.assertNotIn("firn.service", done.stderr)
        self.assertEqual(done.returncode, 0)
