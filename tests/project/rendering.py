"""Renders projects with Firn, through render_driver, and with Jinja2 to compare."""

import copy
import json
import os
import subprocess
import sys
import unittest
from pathlib import Path

# Debian's packages, which a Python from elsewhere does not look for.
sys.path.insert(0, "/usr/lib/python3/dist-packages")

import jinja2  # noqa: E402
import yaml  # noqa: E402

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


def read_yaml(text):
    return yaml.safe_load(text)


DEFAULTS = read_yaml(VARIABLES)["templating"]["defaults"]


def render_with_jinja2(template):
    """None if it fails."""
    environment = jinja2.Environment(undefined=jinja2.StrictUndefined, optimized=False)
    try:
        return environment.from_string(template).render(copy.deepcopy(DEFAULTS))
    except Exception:
        return None


class RenderTest(unittest.TestCase):
    maxDiff = None

    @classmethod
    def setUpClass(cls):
        program = Path(os.environ["FIRN"]).with_name("render_driver")
        pipe = subprocess.PIPE
        cls.driver = cls.enterClassContext(
            subprocess.Popen([program], stdin=pipe, stdout=pipe, text=True)
        )

    def ask(self, request):
        print(json.dumps(request), file=self.driver.stdin, flush=True)
        return json.loads(self.driver.stdout.readline())

    def project(self, template, manifest=HEADER + VARIABLES, others=None, **options):
        files = {"manifest.yml": manifest, MAIN: template, **(others or {})}
        return self.ask({"files": files, **options})

    def text(self, *arguments, **options):
        answer = self.project(*arguments, **options)
        self.assertIsNone(answer.get("error"))
        return answer["files"][MAIN]

    def error(self, *arguments, **options):
        answer = self.project(*arguments, **options)
        self.assertIn("error", answer)
        return answer["error"]
