"""Drives the server with npm's snowflake-sdk."""

import os
import subprocess
from pathlib import Path

from firn_server import PASSWORD, STAY_LOCAL, FirnServer, ServerTest
from manual.pages import driver_example


class NodeDriverTest(ServerTest):
    def test_driver(self) -> None:
        with FirnServer(self.folder / "other", "--token-lifetime", "2") as hasty:
            names = {"FIRN_URL": self.server.url, "FIRN_SHORT_TOKENS_URL": hasty.url}
            names["MANUAL_EXAMPLE"] = driver_example("js", self.server.port)
            run = subprocess.run(
                ["node", "driver.test.js"],
                cwd=Path(__file__).parent / "node",
                env={**os.environ, **STAY_LOCAL, **names, "FIRN_ADMIN_PASSWORD": PASSWORD},
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
                timeout=600,
            )
        self.assertEqual(run.returncode, 0, run.stdout)
