"""Renders projects with Firn, through render_driver, and with Jinja2 to compare."""

import copy
import importlib
import json
import os
import subprocess
import sys
import unittest
from pathlib import Path
from typing import Any

# Debian's packages, which a Python from elsewhere does not look for.
sys.path.insert(0, "/usr/lib/python3/dist-packages")
jinja2 = importlib.import_module("jinja2")
yaml = importlib.import_module("yaml")

HEADER = "manifest_version: 2\ntype: DCM_PROJECT\n"
MAIN = "sources/definitions/main.sql"
VARIABLES = """\
templating:
  defaults:
    env: _DEV
    n: 7
    ratio: 2.5
    flag: true
    nothing:
    names: [bob, Alice, carol, BOB]
    numbers: [3, 1, 4, 1, 5]
    sizes: {small: 1, Large: 3, medium: 2}
    teams:
      - {name: Sales, days: 1, city: Oslo, owner: {id: 2}, sandbox: true}
      - {name: hr, days: 30, city: Bern, owner: {id: 1}}
      - {name: IT, days: 7, city: oslo, owner: {id: 3}, sandbox: false}
"""


def read_yaml(text: str) -> Any:
    return yaml.safe_load(text)


DEFAULTS = read_yaml(VARIABLES)["templating"]["defaults"]


def render_with_jinja2(template: str) -> Any:
    """None if it fails."""
    environment = jinja2.Environment(undefined=jinja2.StrictUndefined, optimized=False)
    try:
        return environment.from_string(template).render(copy.deepcopy(DEFAULTS))
    except Exception:
        return None


class RenderTest(unittest.TestCase):
    maxDiff = None
    driver: Any

    @classmethod
    def setUpClass(cls) -> None:
        program = Path(os.environ["FIRN"]).with_name("render_driver")
        pipe = subprocess.PIPE
        cls.driver = cls.enterClassContext(
            subprocess.Popen([program], stdin=pipe, stdout=pipe, text=True)
        )

    def ask(self, request: dict[str, Any]) -> Any:
        print(json.dumps(request), file=self.driver.stdin, flush=True)
        return json.loads(self.driver.stdout.readline())

    def project(
        self,
        template: str,
        manifest: str = HEADER + VARIABLES,
        others: dict[str, str] | None = None,
        **options: Any,
    ) -> Any:
        files = {"manifest.yml": manifest, MAIN: template, **(others or {})}
        return self.ask({"files": files, **options})

    def text(self, *arguments: Any, **options: Any) -> Any:
        answer = self.project(*arguments, **options)
        self.assertIsNone(answer.get("error"))
        return answer["files"][MAIN]

    def error(self, *arguments: Any, **options: Any) -> Any:
        answer = self.project(*arguments, **options)
        self.assertIn("error", answer)
        return answer["error"]
