"""Runs the manual's examples and follows its links. docs/contributing.md has the rules."""

import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from firn_driver import BINARY, ROOT, run_firn
from manual.pages import PAGES, Example, anchors_of, examples_of, links_of

SETUPS = Path(__file__).parent / "setup"
COMMANDS = {"sql": ["firn", "sql", "-c"], "sh": ["bash", "-euo", "pipefail", "-c"]}
# Programs for drivers are run by the tests of those drivers.
NOT_FOR_FIRN = {"text", "yaml", "python", "js"}


def squeezed(text: str) -> str:
    return "\n".join(" ".join(line.split()) for line in text.splitlines() if line.strip())


def flags_in(text: str) -> set[str]:
    return set(re.findall(r"--[a-z][a-z-]*", text))


class ManualTest(unittest.TestCase):
    def run_in(self, folder: str, language: str, text: str) -> str:
        environment = {k: v for k, v in os.environ.items() if not k.startswith("FIRN_")}
        environment["PATH"] = f"{BINARY.parent}:{environment['PATH']}"
        run = subprocess.run(
            [*COMMANDS[language], text],
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=120,
        )
        self.assertEqual(run.returncode, 0, f"\n{text}\n{run.stdout}{run.stderr}")
        return run.stdout

    def follow(self, page: Path, examples: list[Example], folder: str) -> None:
        for setup in sorted(SETUPS.glob(f"{page.stem}.*")):
            self.run_in(folder, setup.suffix[1:], setup.read_text())
        printed = ""
        for example in examples:
            place = f"{page.name}:{example.line}"
            if example.language in COMMANDS:
                printed = self.run_in(folder, example.language, example.text)
            elif example.language == "output":
                shown = re.escape(squeezed(example.text)).replace(r"\.\.\.", ".*")
                self.assertRegex(squeezed(printed), f"(?s){shown}", place)
            elif example.language == "json":
                for document in re.split(r"\n(?=\{)", example.text):
                    json.loads(document)
            else:
                self.assertIn(example.language, NOT_FOR_FIRN, place)

    def test_examples_run(self) -> None:
        for page in PAGES:
            with self.subTest(page.name), tempfile.TemporaryDirectory() as folder:
                self.follow(page, [e for e in examples_of(page) if not e.exempt], folder)

    def test_commands_that_are_not_run_have_real_flags(self) -> None:
        exempt = [e.text for page in PAGES for e in examples_of(page) if e.exempt]
        commands = re.findall(r"(?:^| )firn ((?:dcm )?[a-z-]+)(.*)", "".join(exempt), re.MULTILINE)
        self.assertTrue(commands)
        for command, rest in commands:
            with self.subTest(command + rest):
                usage = run_firn(*command.split(), "--help")
                self.assertEqual(usage.returncode, 0)
                self.assertLessEqual(flags_in(rest), flags_in(usage.stdout))

    def test_links_lead_somewhere(self) -> None:
        for page in [*PAGES, *(ROOT / "examples").glob("*/README.md")]:
            for link in links_of(page):
                with self.subTest(page.name, link=link):
                    path, _, anchor = link.partition("#")
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors_of(target))

    def test_the_readme_lists_every_page(self) -> None:
        listed = {ROOT / link for link in links_of(PAGES[0])}
        self.assertEqual([page.name for page in PAGES[1:] if page not in listed], [])
