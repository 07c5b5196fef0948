"""`firn graph`, `status`, `verify` and `serve`."""

import contextlib
import json
import resource
import signal
import subprocess
import tempfile
import time
import unittest
from collections.abc import Iterator
from pathlib import Path

from firn_driver import BINARY, FirnSession, run_firn

START = "2025-01-01 00:00:00"
STATES = "select distinct state from table(information_schema.task_history()) order by 1"
DIAMOND = """
create table src as select 1::int as id, 0.1::float as x;
create view v as select * from src;
create dynamic table a target_lag = downstream warehouse = compute_wh as select * from v;
create dynamic table b target_lag = '5 minutes' warehouse = compute_wh refresh_mode = full
  as select a.id, sum(src.x) as x from a join src using (id) group by 1;
"""


class FolderTest(unittest.TestCase):
    def setUp(self) -> None:
        self.data = Path(self.enterContext(tempfile.TemporaryDirectory())) / "data"

    def firn(self, command: str, *args: str) -> subprocess.CompletedProcess[str]:
        return run_firn(command, "--data", self.data, *args)

    def sql(self, script: str, *flags: str) -> list[list[object]]:
        run = self.firn("sql", "--format", "json", "-c", script, *flags)
        self.assertEqual(run.returncode, 0, run.stdout + run.stderr)
        return list(json.loads(run.stdout.splitlines()[-1])["rows"])


class GraphTest(FolderTest):
    def test_text(self) -> None:
        self.sql(DIAMOND + "create table unrelated (a int)")
        self.assertEqual(
            self.firn("graph").stdout.splitlines(),
            [
                "MAIN.PUBLIC.SRC (table)",
                "├─> MAIN.PUBLIC.V (view)",
                "│   └─> MAIN.PUBLIC.A (dynamic table, lag DOWNSTREAM, ADAPTIVE)",
                "│       └─> MAIN.PUBLIC.B (dynamic table, lag 5 minutes, FULL)",
                "└─> MAIN.PUBLIC.B (see above)",
            ],
        )

    def test_names_stay_inside_their_labels(self) -> None:
        name = '"a""]\\\n<b>"'
        self.sql(
            f"""create table {name} (id int); create dynamic table d scheduler = disable
            warehouse = compute_wh as select id from {name}"""
        )
        self.assertEqual(len(self.firn("graph").stdout.splitlines()), 2)
        self.assertEqual(
            self.firn("graph", "--format", "mermaid").stdout.splitlines(),
            [
                "flowchart LR",
                '  n0[("MAIN.PUBLIC.#34;a#34;#34;]#92;#92;n#60;b#62;#34;<br>table")]',
                '  n1["MAIN.PUBLIC.D<br>dynamic table, not scheduled, ADAPTIVE"]',
                "  n0 --> n1",
            ],
        )
        dot = self.firn("graph", "--format", "dot").stdout
        self.assertIn(r'label="MAIN.PUBLIC.\"a\"\"]\\\\n<b>\"\ntable"];', dot)
        self.assertIn("n0 -> n1;", dot)


class StatusTest(FolderTest):
    def status(self, *flags: str) -> tuple[int, list[tuple[str, int | None]]]:
        run = self.firn("status", "--format", "json", *flags)
        return run.returncode, [(row[1], row[3]) for row in json.loads(run.stdout)["rows"]]

    def test_a_downstream_table_is_held_to_its_readers_lag(self) -> None:
        self.sql(DIAMOND, "--clock", START)
        self.assertEqual(self.status(), (0, [("OK", 300)] * 2))
        self.assertEqual(self.status("--clock", "2025-01-01 00:06:00"), (1, [("LATE", 300)] * 2))
        self.sql("call system$wait(1)")
        self.assertEqual(self.status()[0], 0)

    def test_suspension_is_trouble_and_names_its_origin(self) -> None:
        self.sql(DIAMOND + "alter dynamic table a suspend", "--clock", START)
        self.assertEqual(self.status(), (1, [("SUSPENDED", 300)] * 2))
        self.assertEqual(self.firn("status").stdout.count("PUBLIC.A was suspended by a user"), 2)

    def test_a_table_without_a_lag_is_never_late(self) -> None:
        self.sql(DIAMOND + "drop dynamic table b", "--clock", START)
        self.assertEqual(self.status("--clock", "2026-01-01"), (0, [("UNSCHEDULED", None)]))


class MissingFolderTest(FolderTest):
    def test_commands_that_only_look_create_nothing(self) -> None:
        for command in ("status", "graph", "verify"):
            run = self.firn(command)
            self.assertEqual((run.returncode, run.stdout), (1, ""))
            self.assertIn("does not exist", run.stderr)
            self.assertFalse(self.data.exists())

    def test_another_folder_does_not_pass_for_an_empty_store(self) -> None:
        self.data.mkdir()
        for command in ("status", "graph", "verify", "compact"):
            run = self.firn(command)
            self.assertEqual((run.returncode, run.stdout), (1, ""))
            self.assertIn("is not a data folder", run.stderr)
            self.assertEqual(list(self.data.iterdir()), [])


class VerifyTest(FolderTest):
    def test_changes_since_the_refresh_are_no_difference(self) -> None:
        self.sql(DIAMOND + "delete from src; insert into src values (2, 2)")
        run = self.firn("verify")
        self.assertEqual(run.returncode, 0)
        self.assertEqual(run.stdout, "MAIN.PUBLIC.A: ok\nMAIN.PUBLIC.B: ok\n")
        self.assertEqual(self.firn("verify", "public.b").stdout, "MAIN.PUBLIC.B: ok\n")

    def test_what_cannot_be_checked_is_skipped(self) -> None:
        options = "target_lag = '1 hour' warehouse = compute_wh"
        self.sql(
            f"""{DIAMOND}
            create dynamic table dice {options} as select random() as r from src;
            create dynamic table later {options} initialize = on_schedule as select id from src;
            create or replace view v as select * from src where id > 1"""
        )
        run = self.firn("verify")
        self.assertEqual(run.returncode, 0)
        self.assertRegex(run.stdout, "A: skipped.*has changed")
        self.assertRegex(run.stdout, "DICE: skipped.*RANDOM")
        self.assertRegex(run.stdout, "LATER: skipped.*not initialized")

    def test_wrong_names(self) -> None:
        self.sql(DIAMOND)
        for name, message in [("nothing", "does not exist"), ("src", "(?i)dynamic.table")]:
            run = self.firn("verify", "a", name)
            self.assertEqual((run.returncode, run.stdout), (1, ""))
            self.assertRegex(run.stderr, message)


class ServeTest(FolderTest):
    @contextlib.contextmanager
    def serving(self, stop: signal.Signals) -> Iterator["subprocess.Popen[str]"]:
        command = [str(BINARY), "serve", "--port", "0", "--data", str(self.data)]
        # It inherits that SIGXFSZ is ignored, so a write beyond its size limit merely fails.
        server = subprocess.Popen(command, stderr=subprocess.PIPE, text=True, restore_signals=False)
        with server:
            try:
                assert server.stderr
                self.assertIn("on schedule", server.stderr.readline())
                yield server
                server.send_signal(stop)
                server.communicate(timeout=60)
                self.assertEqual(server.returncode, 0)
            finally:
                server.kill()

    def test_refreshes_until_it_is_stopped(self) -> None:
        self.sql(DIAMOND + "alter dynamic table b set target_lag = '100 milliseconds'")
        for stop, rows in [(signal.SIGTERM, 2), (signal.SIGINT, 3)]:
            self.sql(f"insert into src values ({rows}, 1)")
            for seconds in (0.3, 2, 20):
                with self.serving(stop):
                    time.sleep(seconds)
                if self.sql("select count(*) from b") == [[rows]]:
                    break
            else:
                self.fail("the table was not refreshed")

    def test_runs_tasks_and_cancels_them_when_stopped(self) -> None:
        self.sql(
            """create table t (a int); create task tick schedule = '1 second' as
            begin insert into t values (1); loop null; end loop; end; alter task tick resume"""
        )
        for seconds in (1.5, 5, 30):
            with self.serving(signal.SIGTERM):
                time.sleep(seconds)
            if self.sql("select count(*) from t") != [[0]]:
                break
        self.assertEqual(self.sql("select count(*) from t"), [[1]])
        self.assertEqual(self.sql(STATES), [["CANCELLED"], ["SCHEDULED"]])

    def test_a_task_that_was_killed_is_not_repeated(self) -> None:
        self.sql("create table t (a int)", "--clock", START)
        self.sql(
            """create task tick schedule = '1 hour' as
            begin insert into t values (1); loop null; end loop; end; alter task tick resume"""
        )
        for seconds in (1, 5, 30):
            with FirnSession(self.data) as session:
                session.execute("select 1")
                session.send("call system$wait(61, 'minutes')")
                time.sleep(seconds)
                session.process.kill()
            if self.sql("select count(*) from t") != [[0]]:
                break
        self.assertEqual(self.sql("call system$wait(1); select count(*) from t"), [[1]])
        self.assertEqual(self.sql(STATES), [["CANCELLED"], ["SCHEDULED"]])

    def test_outlives_commits_that_fail(self) -> None:
        self.sql(
            """create table t as select 1 as a; create dynamic table d warehouse = compute_wh
            target_lag = '100 milliseconds' as select a, current_timestamp() as seen from t"""
        )
        with self.serving(signal.SIGTERM) as server:
            assert server.stderr
            limits = resource.prlimit(server.pid, resource.RLIMIT_FSIZE)
            resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (1, limits[1]))
            errors = (line for line in server.stderr if '"level":"error"' in line)
            for _ in range(3):
                self.assertIn("the disk is full", next(errors))
            resource.prlimit(server.pid, resource.RLIMIT_FSIZE, limits)
        self.assertEqual(self.firn("verify").stdout, "MAIN.PUBLIC.D: ok\n")

    def test_refuses_a_simulated_clock(self) -> None:
        self.assertRegex(self.firn("serve", "--clock", START).stderr, "no --clock")
        self.assertFalse(self.data.exists())
        self.sql("select 1", "--clock", START)
        run = self.firn("serve")
        self.assertEqual(run.returncode, 1)
        self.assertRegex(run.stderr, r"made with --clock.*SYSTEM\$WAIT")
