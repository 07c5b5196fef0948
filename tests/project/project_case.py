"""A base for tests that plan and deploy definitions in one session."""

import json
import tempfile
import unittest
from pathlib import Path
from typing import Any

from firn_driver import FirnSession, StatementFailed

MANIFEST = "manifest_version: 2\ntype: DCM_PROJECT\n"
CONTAINERS = "DEFINE DATABASE d; DEFINE SCHEMA d.s;\n"
LAG = "TARGET_LAG = '1 hour' WAREHOUSE = compute_wh"

Document = dict[str, Any]


def files_clause(definitions: str) -> str:
    files = json.dumps({"manifest.yml": MANIFEST, "sources/definitions/all.sql": definitions})
    return "FROM FILES '" + files.replace("\\", "\\\\").replace("'", "''") + "'"


def entities(document: Document) -> list[str]:
    return sorted(f"{c['type']} {c['object_id']['fqn']}" for c in document["changeset"])


def effects(document: Document) -> dict[str, tuple[Any, ...]]:
    """The action, and the rows recomputed, frozen, thawed and lost."""
    keys = ("action", "rows_recomputed", "rows_frozen", "rows_thawed", "rows_lost")
    return {e["object_id"]["fqn"]: tuple(e[key] for key in keys) for e in document["data_effects"]}


class ProjectCase(unittest.TestCase):
    def setUp(self) -> None:
        self.data = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.firn = self.enterContext(FirnSession(self.data, "--clock", "2026-03-15 12:00:00"))

    def sql(self, *statements: str) -> list[str]:
        return [self.firn.execute(statement) for statement in statements][-1].lines()

    def execute(self, action: str, project: str = "main.public.p") -> Document:
        text = self.firn.execute(f"EXECUTE DCM PROJECT {project} {action}").rows[0][0]
        document: Document = json.loads(str(text))
        return document

    def plan(self, definitions: str) -> Document:
        return self.execute("PLAN " + files_clause(definitions))

    def deploy(self, definitions: str) -> Document:
        """Also checks that the plan before foretells it, and that the plan after is empty."""
        planned = self.plan(definitions)
        deployed = self.execute("DEPLOY " + files_clause(definitions))
        self.assertEqual(deployed["changeset"], planned["changeset"])
        self.assertEqual(effects(deployed), effects(planned))
        after = self.plan(definitions)
        self.assertEqual((after["changeset"], after["data_effects"]), ([], []))
        return deployed

    def refuses(self, pattern: str, definitions: str) -> None:
        for action in ("PLAN ", "DEPLOY "):
            with self.assertRaisesRegex(StatementFailed, pattern):
                self.execute(action + files_clause(definitions))
