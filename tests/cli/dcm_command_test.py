"""`firn dcm` as a process: the example project, files, git, confirmation and a kill."""

import json
import os
import pty
import re
import shutil
import subprocess
import tempfile
import time
import unittest
from pathlib import Path
from unittest import mock

from firn_driver import BINARY, ROOT, run_firn

EXAMPLE = ROOT / "examples/project"


class DcmCase(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.project = self.folder / "project"
        self.data = self.folder / "data"
        self.assertEqual(run_firn("dcm", "init", self.project).returncode, 0)
        self.flags = ["--data", str(self.data), "--from", str(self.project)]

    def dcm(self, *args: str, status: int = 0) -> subprocess.CompletedProcess[str]:
        run = run_firn("dcm", *args, *self.flags)
        self.assertEqual(run.returncode, status, run.stdout + run.stderr)
        return run

    def sql(self, text: str) -> list[str]:
        run = run_firn("sql", "--data", self.data, "--format", "csv", "-c", text)
        self.assertEqual(run.returncode, 0, run.stderr)
        return run.stdout.splitlines()[1:]

    def define(self, text: str) -> None:
        (self.project / "sources/definitions/more.sql").write_text(text)


class ExampleTest(unittest.TestCase):
    def test_the_commands_of_its_readme(self) -> None:
        block = re.search(r"```sh\n(.*?)```", (EXAMPLE / "README.md").read_text(), re.DOTALL)
        assert block
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "firn").symlink_to(BINARY)
            run = subprocess.run(
                ["sh", "-ec", block[1] + "firn verify; ! firn dcm deploy --deployment first"],
                cwd=EXAMPLE,
                env=os.environ | {"PATH": f"{folder}:{os.environ['PATH']}", "TMPDIR": folder},
                stdin=subprocess.DEVNULL,
                capture_output=True,
                text=True,
            )
        self.assertEqual(run.returncode, 0, run.stdout + run.stderr)
        for text in [
            "+ CREATE ROLE FERRIES_FINANCE",
            "2 passed, 0 failed.",
            "Planned 1 entity (0 to create, 1 to alter, 0 to drop).",
            "5 row(s): 2 recomputed, 3 kept frozen",
        ]:
            self.assertIn(text, run.stdout)
        self.assertRegex(run.stdout, r"(?is)3\W+NULL\W+true\W+4\W+75.0\W+false\W+5\W+62.5\W+false")
        self.assertIn("thaw 3 frozen row(s)", run.stderr)


class CommandsTest(DcmCase):
    def test_the_starter_plans_deploys_refreshes_and_tests(self) -> None:
        self.assertIn("already exists", run_firn("dcm", "init", self.project).stderr)
        self.dcm("plan", "--detailed-exitcode", status=2)
        self.assertEqual(self.sql("SHOW DCM PROJECTS"), [])
        self.assertEqual(self.dcm("deploy", "--alias", "it's v1").stderr, "")
        self.assertIn("No changes", self.dcm("plan", "--detailed-exitcode").stdout)
        self.assertIn("it's v1", self.dcm("list-deployments").stdout)

        self.sql("INSERT INTO starter_dev.sales.orders VALUES (1, '2026-01-05', NULL)")
        preview = self.dcm("preview", "--object", "starter_dev.sales.daily_totals", "--limit", "1")
        self.assertIn("2026-01-05", preview.stdout)
        refreshed = json.loads(self.dcm("refresh", "--format", "json").stdout)
        (table,) = refreshed["dts_refresh_result"]["refreshed_tables"]
        self.assertEqual(table["statistics"], {"inserted_rows": 1, "deleted_rows": 0})
        self.assertIn("UP-TO-DATE", self.dcm("refresh").stdout)
        self.assertIn("FAIL", self.dcm("test", status=1).stdout)

        self.assertIn("--force", self.dcm("purge", status=1).stderr)
        self.assertIn("5 dropped", self.dcm("purge", "--force").stdout)
        self.dcm("deploy", "--deployment", "it's v1")
        self.dcm("test")

    def test_variables_targets_and_saved_output(self) -> None:
        self.define("-- {{ day }} {{ n + 1 }} {{ names | join('+') }} {{ lag }} {{ db }}")
        (self.project / "out").mkdir()
        (self.project / "out/stale").touch()
        variables = ["day=2026-01-31", "n=2", "names=['a', 'b']", "lag='2 hours'"]
        flags = [word for variable in variables for word in ("-D", variable)]
        run = self.dcm("plan", *flags, "--target", "prod", "--save-output", "--format", "json")
        out = self.project / "out"
        self.assertEqual(sorted(os.listdir(out)), ["plan_result.json", "rendered"])
        self.assertEqual((out / "plan_result.json").read_text(), run.stdout)
        rendered = (out / "rendered/sources/definitions/more.sql").read_text()
        self.assertEqual(rendered, "-- 2026-01-31 3 a+b 2 hours STARTER")
        failed = self.dcm("plan", "--format", "json", status=1)
        self.assertIn("more.sql:1", json.loads(failed.stdout)["error"]["message"])

    def test_a_misspelt_variable_gives_a_warning(self) -> None:
        self.define("-- a note, {{ day | default('') }}")
        self.assertRegex(self.dcm("deploy", "-D", "lagg=1").stdout, "'lagg' is in .*lag")
        self.assertIn("'note' is in neither", self.dcm("plan", "-D", "note=1").stdout)
        known = self.dcm("plan", "-D", "day=1", "-D", "LAG='2 hours'")
        self.assertNotIn("is in neither", known.stdout)

    def test_git_that_hangs_is_given_up(self) -> None:
        git = self.folder / "git"
        git.write_text("#!/bin/sh\nexec sleep 100\n")
        git.chmod(0o755)
        variables = {"PATH": f"{self.folder}:{os.environ['PATH']}", "FIRN_GIT_TIMEOUT": "1"}
        with mock.patch.dict(os.environ, variables):
            run = run_firn("dcm", "plan", "--data", self.data, "--from", f"file://{self.project}")
        self.assertIn("git did not finish within 1 s", run.stderr)

    def test_markdown_keeps_names_as_text(self) -> None:
        self.define('DEFINE TABLE {{ db }}.sales."a|```<b>" (n INT)')
        self.dcm("deploy")
        self.sql('INSERT INTO starter_dev.sales."a|```<b>" VALUES (1)')
        self.define("")
        report = self.dcm("plan", "--format", "markdown").stdout
        self.assertIn('````diff\n- DROP TABLE STARTER_DEV.SALES."a|```<b>"\n````\n', report)
        self.assertIn(r'| STARTER\_DEV.SALES."a\|\`\`\`\<b\>" | is dropped', report)

    def test_a_loss_needs_a_yes_or_the_flag(self) -> None:
        self.define("DEFINE TABLE {{ db }}.sales.old (n INT)")
        self.dcm("deploy")
        self.sql("INSERT INTO starter_dev.sales.old VALUES (1)")
        self.define("")
        self.assertIn("--allow-data-loss", self.dcm("deploy", status=1).stderr)
        for answer, status in [(b"no\n", 1), (b"yes\n", 0)]:
            self.assertEqual(self.sql("SELECT * FROM starter_dev.sales.old"), ["1"])
            keyboard, terminal = pty.openpty()
            os.write(keyboard, answer)
            command = [str(BINARY), "dcm", "deploy", *self.flags]
            run = subprocess.run(command, stdin=terminal, capture_output=True, text=True)
            os.close(keyboard)
            os.close(terminal)
            self.assertEqual(run.returncode, status, run.stderr)
            self.assertIn("1 row(s): 1 lost", run.stderr)
        self.sql("UNDROP TABLE starter_dev.sales.old")

    def test_it_acts_as_the_owner(self) -> None:
        manifest = self.project / "manifest.yml"
        manifest.write_text(manifest.read_text().replace("ACCOUNTADMIN", "builder"))

        def role(command: str, warning: str) -> str:
            run = self.dcm(command, "--format", "json")
            self.assertRegex(run.stderr, warning)
            return str(json.loads(run.stdout)["metadata"]["role_name"])

        self.assertEqual(role("plan", "BUILDER is not a usable role"), "ACCOUNTADMIN")
        self.sql("CREATE ROLE builder; GRANT ROLE accountadmin TO ROLE builder")
        self.assertEqual(role("deploy", "^$"), "BUILDER")
        manifest.write_text(manifest.read_text().replace("builder", "sysadmin"))
        self.assertEqual(role("plan", "but BUILDER owns"), "BUILDER")

    def test_history_has_the_commit_of_a_git_source(self) -> None:
        def git(*args: str) -> str:
            identity = ["-c", "user.name=t", "-c", "user.email=t@example.com"]
            return subprocess.check_output(["git", *identity, *args], cwd=self.folder, text=True)

        git("init", "-q", "-b", "release")
        git("add", "project")
        git("commit", "-qm", "Start")
        shutil.rmtree(self.project)
        self.flags[-1] = f"file://{self.folder}#release:project"
        self.dcm("deploy")
        self.assertIn(git("rev-parse", "HEAD").strip(), self.dcm("list-deployments").stdout)

    def test_a_stage_holds_the_same_project(self) -> None:
        self.dcm("deploy")
        lines = self.sql(
            f"CREATE STAGE code; PUT file://{self.project}/manifest.yml @code/v1;"
            f"PUT file://{self.project}/sources/definitions/* @code/v1/sources/definitions;"
            "EXECUTE DCM PROJECT starter_dev PLAN USING CONFIGURATION dev FROM '@code/v1'"
            ' ->> SELECT PARSE_JSON("result"):changeset FROM $1'
        )
        self.assertEqual(lines[-1], "[]")


class KilledDeployTest(DcmCase):
    def test_it_is_all_or_nothing(self) -> None:
        self.dcm("deploy")
        self.sql("INSERT INTO starter_dev.sales.orders VALUES (1, '2026-01-05', 5)")
        self.define(
            "{% for i in range(15) %} DEFINE DYNAMIC TABLE {{ db }}.sales.t{{ i }}"
            " TARGET_LAG = '1 hour' WAREHOUSE = compute_wh"
            " AS SELECT SUM(total) AS n FROM daily_totals; {% endfor %}"
        )
        before = shutil.copytree(self.data, self.folder / "before")
        start = time.monotonic()
        self.dcm("deploy")
        whole = time.monotonic() - start
        for share in (0.4, 0.6, 0.75, 0.9):
            shutil.rmtree(self.data)
            shutil.copytree(before, self.data)
            command = [str(BINARY), "dcm", "deploy", *self.flags]
            with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
                time.sleep(whole * share)
                process.kill()
            changes = len(json.loads(self.dcm("plan", "--format", "json").stdout)["changeset"])
            deployments = len(self.sql("SHOW DEPLOYMENTS IN DCM PROJECT starter_dev"))
            total = self.sql("SELECT COUNT(*) FROM starter_dev.sales.daily_totals")
            self.assertIn((changes, deployments, total), [(16, 1, ["0"]), (0, 2, ["1"])])
