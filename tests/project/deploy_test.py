"""What plan and deploy do to objects and their rows."""

import random

from firn_driver import StatementFailed
from project.project_case import CONTAINERS, LAG, ProjectCase, effects, entities, files_clause

EVERY_KIND = [
    "DEFINE DATABASE d COMMENT = 'one'",
    "DEFINE SCHEMA d.s COMMENT = 'one'",
    "DEFINE WAREHOUSE w WITH AUTO_SUSPEND = 60 COMMENT = 'one'",
    "DEFINE ROLE r COMMENT = 'one'",
    "DEFINE DATABASE ROLE d.dr COMMENT = 'one'",
    "DEFINE SEQUENCE d.s.q START = 5 COMMENT = 'one'",
    "DEFINE FILE FORMAT d.s.ff TYPE = CSV SKIP_HEADER = 1 COMMENT = 'one'",
    "DEFINE STAGE d.s.st FILE_FORMAT = d.s.ff COMMENT = 'one'",
    "DEFINE TABLE d.s.t (id INT DEFAULT d.s.q.NEXTVAL, n INT, PRIMARY KEY (id)) COMMENT = 'one'",
    "DEFINE STREAM d.s.changes ON TABLE d.s.t COMMENT = 'one'",
    "DEFINE FUNCTION d.s.f(x INT) RETURNS INT COMMENT = 'one' AS 'd.s.f(x, 2)'",
    "DEFINE FUNCTION d.s.f(x INT, y INT) RETURNS INT COMMENT = 'one' AS 'x * y'",
    "DEFINE SECURE VIEW IDENTIFIER('d.s.v') COMMENT = 'one' AS SELECT id, f(n) AS n FROM t",
    f"DEFINE DYNAMIC TABLE d.s.a {LAG} COMMENT = 'one' AS SELECT * FROM d.s.v",
    f"DEFINE DYNAMIC TABLE d.s.b {LAG} COMMENT = 'one' AS SELECT SUM(n) AS n FROM d.s.a",
    "DEFINE PROCEDURE d.s.p() RETURNS INT COMMENT = 'one' AS BEGIN RETURN 1; END",
    "DEFINE TASK d.s.root SCHEDULE = '5 MINUTE' COMMENT = 'one' STARTED AS BEGIN CALL p(); END",
    "DEFINE TASK d.s.child COMMENT = 'one' AFTER d.s.root STARTED AS SELECT 1",
    "DEFINE DATA METRIC FUNCTION d.s.m(x TABLE(c INT)) RETURNS NUMBER COMMENT = 'one'"
    " AS 'SELECT COUNT(*) FROM x'",
    "ATTACH DATA METRIC FUNCTION d.s.m TO TABLE d.s.t ON (n) EXPECTATION few (VALUE < 9)",
    "GRANT DATABASE ROLE d.dr TO ROLE r",
    "GRANT SELECT ON ALL TABLES IN DATABASE d TO DATABASE ROLE d.dr",
    "GRANT USAGE ON FUNCTION d.s.f(INT) TO ROLE r",
]
DEFINED = sum(statement.startswith("DEFINE") for statement in EVERY_KIND)
TABLE = CONTAINERS + "DEFINE TABLE d.s.t (day DATE, n INT);\n"
ROWS = "INSERT INTO d.s.t VALUES ('2026-01-10', 1), ('2026-02-10', 2), ('2026-03-14', 3)"


def dynamic(columns: str = "day, n", clause: str = "") -> str:
    return TABLE + (
        f"DEFINE DYNAMIC TABLE d.s.a {LAG} {clause} AS SELECT {columns} FROM d.s.t;\n"
        f"DEFINE DYNAMIC TABLE d.s.b {LAG} AS SELECT COUNT(*) AS n FROM d.s.a;\n"
    )


class EveryKindTest(ProjectCase):
    def test_each_is_created_altered_and_dropped_in_any_order(self) -> None:
        for seed in range(3):
            shuffled = random.Random(seed).sample(EVERY_KIND, len(EVERY_KIND))
            definitions = ";\n".join(shuffled)
            types = [c["type"] for c in self.deploy(definitions)["changeset"]]
            self.assertEqual(types, ["CREATE"] * DEFINED)
            self.sql("INSERT INTO d.s.t (n) VALUES (4)")

            altered = self.deploy(definitions.replace("'one'", "'two'"))["changeset"]
            self.assertEqual(len(altered), DEFINED)
            change = {"attribute_name": "comment", "prev_value": "one", "value": "two"}
            for entity in altered:
                self.assertEqual(entity["changes"], [change | {"kind": "changed"}], entity)
            self.execute("REFRESH ALL")
            self.assertEqual(self.sql("SELECT * FROM d.s.b"), ["8"])
            self.assertEqual(self.sql("SELECT id FROM d.s.changes"), ["5"])
            states = 'SHOW TASKS IN d.s ->> SELECT DISTINCT "state" FROM $1'
            self.assertEqual(self.sql(states), ["started"])

            types = [c["type"] for c in self.execute("PURGE")["changeset"]]
            self.assertEqual(types, ["DROP"] * DEFINED)
            self.assertEqual(self.sql("SHOW DATABASES LIKE 'D'"), [])

    def test_a_plan_changes_nothing(self) -> None:
        self.assertEqual(len(self.plan(";\n".join(EVERY_KIND))["changeset"]), DEFINED)
        for kind in ("DATABASES LIKE 'D'", "ROLES LIKE 'R'", "WAREHOUSES LIKE 'W'", "DCM PROJECTS"):
            self.assertEqual(self.sql(f"SHOW {kind}"), [])
        place = "SELECT CURRENT_DATABASE(), CURRENT_SCHEMA(), CURRENT_WAREHOUSE()"
        self.assertEqual(self.sql(place), ["MAIN | PUBLIC | COMPUTE_WH"])


class BadDefinitionsTest(ProjectCase):
    def test_each_is_refused_at_its_line(self) -> None:
        self.deploy(TABLE)
        for pattern, definition in {
            r"all.sql:5: .*NOPE": "DEFINE VIEW d.s.v AS\nSELECT n,\nnope FROM d.s.t",
            r"all.sql:3: .*(?i:argument)": "DEFINE VIEW d.s.v AS SELECT day * day x FROM d.s.t",
            r"all.sql:3: .*DEFINE, GRANT or ATTACH": "CREATE TABLE d.s.u (a INT)",
            r"all.sql:3: .*fully qualified": "DEFINE TABLE s.u (a INT)",
            r"all.sql:3: .*twice.*all.sql:2": "DEFINE VIEW d.s.t AS SELECT 1 a",
            r"cycle: D.S.V -> D.S.W -> D.S.V": "DEFINE VIEW d.s.v AS SELECT * FROM d.s.w;"
            "DEFINE VIEW d.s.w AS SELECT * FROM d.s.v",
            r"project itself is in it": "DEFINE SCHEMA main.public",
            r"cannot define this type": "DEFINE DCM PROJECT d.s.q",
            r"cannot define a TEMPORARY": "DEFINE TEMPORARY TABLE d.s.u (a INT)",
            r"cannot define a CLONE": "DEFINE SCHEMA d.c CLONE d.s",
            r"with AS, LIKE or CLONE": "DEFINE TABLE d.s.u AS SELECT 1 a",
            r"MASKING POLICY is not supported": "DEFINE MASKING POLICY d.s.m AS (a INT)",
            r"cannot be shorter": f"DEFINE DYNAMIC TABLE d.s.a {LAG} AS SELECT * FROM d.s.t;"
            f"DEFINE DYNAMIC TABLE d.s.b {LAG.replace('hour', 'minute')} AS SELECT * FROM d.s.a",
        }.items():
            with self.subTest(definition):
                self.refuses(pattern, TABLE + definition)

    def test_definitions_bind_against_what_will_be_left(self) -> None:
        view = "DEFINE VIEW d.s.v AS SELECT n FROM d.s.t"
        self.deploy(TABLE + view)
        self.refuses("'D.S.T' does not exist", CONTAINERS + view)
        self.refuses("invalid identifier 'N'", TABLE.replace(", n INT", "") + view)
        self.refuses("schema D.S is no longer defined", TABLE.replace("DEFINE SCHEMA d.s;", ""))

    def test_a_cycle_through_an_outside_table_is_refused(self) -> None:
        self.deploy(dynamic())
        self.sql(f"CREATE DYNAMIC TABLE outside {LAG} AS SELECT * FROM d.s.a")
        self.refuses("cycle", dynamic().replace("n FROM d.s.t", "n FROM main.public.outside"))

    def test_a_failure_at_the_very_end_undoes_all(self) -> None:
        self.deploy(TABLE + "DEFINE VIEW d.s.v AS SELECT 1 AS a;")
        self.sql(ROWS)
        broken = TABLE.replace("n INT", "n INT, more INT DEFAULT 7") + (
            f"DEFINE DYNAMIC TABLE d.s.a {LAG} AS SELECT * FROM d.s.t;\n"
            f"DEFINE DYNAMIC TABLE d.s.b {LAG} AS SELECT 1 / (n - 2) AS x FROM d.s.a"
        )
        with self.assertRaisesRegex(StatementFailed, "all.sql:4: .*D.S.B.*(?i:division by zero)"):
            self.execute("DEPLOY AS same " + files_clause(broken))
        self.assertEqual(self.sql("SELECT * FROM d.s.t, d.s.v WHERE n = 1"), ["2026-01-10 | 1 | 1"])
        self.assertEqual(self.sql("SHOW DYNAMIC TABLES IN d.s"), [])
        self.execute("DEPLOY AS same " + files_clause(broken.replace("n - 2", "more - 6")))
        self.assertEqual(self.sql("SELECT SUM(x)::INT FROM d.s.b"), ["3"])
        history = 'SHOW DEPLOYMENTS IN DCM PROJECT p ->> SELECT "status" FROM $1'
        self.assertEqual(self.sql(history), ["SUCCEEDED", "FAILED", "SUCCEEDED"])


class OwnershipOfObjectsTest(ProjectCase):
    def test_drift_shows_and_is_undone(self) -> None:
        definitions = dynamic() + "DEFINE WAREHOUSE w;"
        self.deploy(definitions)
        self.sql(
            "ALTER DYNAMIC TABLE d.s.b SUSPEND",
            "ALTER WAREHOUSE w SUSPEND",
            "ALTER TABLE d.s.t SET CHANGE_TRACKING = TRUE",
        )
        self.assertEqual(entities(self.plan(definitions)), [])
        self.sql(
            "DROP DYNAMIC TABLE d.s.b",
            "ALTER DYNAMIC TABLE d.s.a SET TARGET_LAG = '5 minutes'",
            "ALTER TABLE d.s.t ADD COLUMN stray INT",
        )
        changes = ["ALTER D.S.A", "ALTER D.S.T", "CREATE D.S.B"]
        self.assertEqual(entities(self.deploy(definitions)), changes)

    def test_an_object_is_adopted_released_and_never_shared(self) -> None:
        self.sql("CREATE DATABASE d", "CREATE SCHEMA s", "CREATE TABLE t (day DATE, n INT)", ROWS)
        self.assertEqual(entities(self.deploy(TABLE)), [])
        claim = "DEPLOY " + files_clause("DEFINE TABLE d.s.t (day DATE, n INT)")
        with self.assertRaisesRegex(StatementFailed, "MAIN.PUBLIC.P manages it"):
            self.execute(claim, "main.public.other")
        self.sql("ALTER TABLE d.s.t UNSET DCM PROJECT")
        self.assertEqual(entities(self.deploy(CONTAINERS)), [])
        self.assertEqual(entities(self.execute(claim, "main.public.other")), [])
        self.assertEqual(self.sql("SELECT COUNT(*) FROM d.s.t"), ["3"])

    def test_what_was_renamed_away_is_not_dropped(self) -> None:
        self.deploy(TABLE)
        self.sql(ROWS, "ALTER TABLE d.s.t RENAME TO d.s.backup")
        self.assertEqual(entities(self.deploy(TABLE)), ["CREATE D.S.T"])
        self.assertEqual(self.sql("SELECT COUNT(*) FROM d.s.backup"), ["3"])

    def test_it_warns_of_what_goes_with_a_container(self) -> None:
        self.deploy(CONTAINERS + "DEFINE TABLE d.s.own (n INT)")
        self.execute("DEPLOY " + files_clause("DEFINE VIEW d.s.v AS SELECT 1 n"), "main.public.q")
        self.sql("CREATE SEQUENCE d.public.q")
        said = "it is dropped with 1 object(s) that the project does not manage"
        self.assertEqual(
            self.plan("DEFINE ROLE r")["warnings"],
            [f"D.S: {said}: view D.S.V", f"D: {said}: sequence D.PUBLIC.Q"],
        )

    def test_a_stage_comes_before_the_view_that_reads_it(self) -> None:
        self.deploy(CONTAINERS + "DEFINE VIEW d.s.v AS SELECT $1 c FROM @d.s.f; DEFINE STAGE d.s.f")
        self.assertEqual(self.sql("SELECT COUNT(*) FROM d.s.v"), ["0"])

    def test_a_temporary_table_is_not_taken_for_the_project_s(self) -> None:
        table = CONTAINERS + "DEFINE TABLE d.s.t (n INT)"
        self.deploy(table)
        self.sql("CREATE TEMPORARY TABLE d.s.t (mine INT)", "CREATE TEMPORARY TABLE d.s.u (n INT)")
        self.refuses("temporary table D.S.T hides", CONTAINERS)
        self.sql("DROP TABLE d.s.t")
        self.refuses("temporary table D.S.U hides", table + "; DEFINE TABLE d.s.u (n INT)")
        self.deploy(table)

    def test_a_name_changes_its_kind(self) -> None:
        self.deploy(TABLE + "DEFINE VIEW d.s.x AS SELECT n FROM d.s.t")
        self.sql(ROWS)
        deployed = self.deploy(TABLE + f"DEFINE DYNAMIC TABLE d.s.x {LAG} AS SELECT n FROM d.s.t")
        self.assertEqual(entities(deployed), ["CREATE D.S.X", "DROP D.S.X"])
        self.assertEqual(self.sql("SELECT SUM(n) FROM d.s.x"), ["6"])

    def test_lags_are_checked_together(self) -> None:
        self.deploy(dynamic())
        for lag in ("1 day", "1 minute"):
            changed = self.deploy(dynamic().replace("1 hour", lag))
            self.assertEqual(entities(changed), ["ALTER D.S.A", "ALTER D.S.B"])

    def test_a_new_table_reads_its_upstream_up_to_date(self) -> None:
        self.sql("CREATE TABLE src (n INT)", f"CREATE DYNAMIC TABLE up {LAG} AS SELECT * FROM src")
        self.sql("INSERT INTO src VALUES (7)")
        reader = f"DEFINE DYNAMIC TABLE d.s.x {LAG} AS SELECT n FROM main.public.up"
        self.deploy(CONTAINERS + reader)
        self.assertEqual(self.sql("SELECT * FROM d.s.x"), ["7"])
        self.sql("INSERT INTO src VALUES (1)", "ALTER DYNAMIC TABLE d.s.x REFRESH")
        self.assertEqual(self.sql("SELECT SUM(n) FROM d.s.x"), ["8"])


class AlteringTest(ProjectCase):
    def test_the_comments_of_a_dynamic_table_s_columns_stay_and_change(self) -> None:
        for comment in ("one", "two"):
            columns = f"(day, n COMMENT '{comment}')"
            self.deploy(dynamic().replace("TABLE d.s.a", f"TABLE d.s.a {columns}"))
            described = self.sql('DESCRIBE TABLE d.s.a ->> SELECT "comment" FROM $1')
            self.assertEqual(described, ["NULL", comment])

    def test_a_new_table_reads_a_column_that_the_same_deploy_adds(self) -> None:
        self.deploy(dynamic())
        self.sql(ROWS)
        self.execute("REFRESH ALL")
        wider = dynamic("day, n, n * more AS times").replace("n INT", "n INT, more INT DEFAULT 5")
        self.deploy(wider + f"DEFINE DYNAMIC TABLE d.s.c {LAG} AS SELECT SUM(times) n FROM d.s.a")
        self.assertEqual(self.sql("SELECT * FROM d.s.c"), ["30"])
        self.sql(f"INSERT INTO d.s.t VALUES (NULL, {10**20}, 2)")
        self.execute("REFRESH ALL")
        self.assertEqual(self.sql("SELECT * FROM d.s.c"), [str(2 * 10**20 + 30)])

    def test_it_warns_when_a_table_stops_being_incremental(self) -> None:
        self.deploy(dynamic())
        (warning,) = self.deploy(dynamic("day, n, RANDOM() AS r"))["warnings"]
        self.assertRegex(warning, "D.S.A: it is refreshed in full.*RANDOM")

    def test_a_started_graph_of_tasks_is_turned_round(self) -> None:
        graph = CONTAINERS + (
            "DEFINE TASK d.s.{0} SCHEDULE = '1 MINUTE' STARTED AS SELECT 1;"
            "DEFINE TASK d.s.{1} AFTER d.s.{0} STARTED AS SELECT 2"
        )
        self.deploy(graph.format("x", "y"))
        self.deploy(graph.format("y", "x"))
        tasks = 'SHOW TASKS IN d.s ->> SELECT "name", "state", "schedule" FROM $1'
        self.assertEqual(self.sql(tasks), ["X | started | NULL", "Y | started | 1 MINUTE"])

    def test_a_stream_keeps_its_mode_and_follows_a_new_table(self) -> None:
        stream = TABLE + "DEFINE STREAM d.s.st ON TABLE d.s.t"
        self.deploy(stream)
        self.refuses("only the comment of a stream", stream + " APPEND_ONLY = TRUE")
        self.sql("DROP TABLE d.s.t")
        self.deploy(stream)
        self.assertEqual(self.sql(ROWS, "SELECT COUNT(*) FROM d.s.st"), ["3"])


class EffectOnDataTest(ProjectCase):
    FROZEN = "IMMUTABLE WHERE (day < DATE_TRUNC('month', CURRENT_DATE()))"

    def setUp(self) -> None:
        super().setUp()
        self.deploy(dynamic())
        self.sql(ROWS)
        self.execute("REFRESH ALL")

    def test_a_column_is_added_under_a_region(self) -> None:
        self.sql("UPDATE d.s.t SET n = 10 WHERE n = 1")
        deployed = self.deploy(dynamic("day, n, n * 2 AS twice", self.FROZEN))
        self.assertEqual(entities(deployed), ["ALTER D.S.A"])
        self.assertEqual(effects(deployed), {"D.S.A": ("REBUILD", 1, 2, 0, 0)})
        self.assertFalse(deployed["data_loss"])
        self.execute("REFRESH ALL")
        rows = self.sql("SELECT n, twice FROM d.s.a ORDER BY day")
        self.assertEqual(rows, ["10 | NULL", "2 | NULL", "3 | 6"])

    def test_a_changed_source_rebuilds_a_reader_of_another_owner(self) -> None:
        view = "DEFINE VIEW d.s.v AS SELECT n FROM d.s.t WHERE n > 0"
        self.deploy(dynamic() + view)
        self.sql(f"CREATE DYNAMIC TABLE outside {LAG} AS SELECT n FROM d.s.v")
        self.sql("CREATE VIEW onlooker AS SELECT n FROM d.s.v")
        rebuilt = {"MAIN.PUBLIC.OUTSIDE": ("REBUILD", 3, 0, 0, 0)}
        self.assertEqual(effects(self.plan(dynamic() + view.replace("0", "1"))), rebuilt)
        broken = {name: effect[0] for name, effect in effects(self.plan(dynamic())).items()}
        self.assertEqual(broken, {"MAIN.PUBLIC.OUTSIDE": "FAIL", "MAIN.PUBLIC.ONLOOKER": "FAIL"})

    def test_each_loss_is_counted_and_can_be_refused(self) -> None:
        self.assertEqual(
            effects(self.deploy(dynamic(clause=self.FROZEN))), {"D.S.A": ("FREEZE", 0, 2, 0, 0)}
        )
        self.sql("CREATE TABLE d.s.stray AS SELECT 1 AS a")
        narrower = "IMMUTABLE WHERE (day < '2026-02-01')"
        for definitions, name, effect in [
            (dynamic(), "D.S.A", ("REBUILD", 3, 0, 2, 0)),
            (dynamic(clause=narrower), "D.S.A", ("REBUILD", 2, 1, 1, 0)),
            (dynamic("day", self.FROZEN), "D.S.A", ("REBUILD", 1, 2, 0, 2)),
            (TABLE.replace(", n INT", ""), "D.S.T", ("DROP_COLUMNS", 0, 0, 0, 3)),
            (CONTAINERS, "D.S.T", ("DROP", 0, 0, 0, 3)),
            ("DEFINE DATABASE d", "D.S.STRAY", ("DROP", 0, 0, 0, 1)),
        ]:
            with self.subTest(definitions):
                planned = self.plan(definitions)
                self.assertEqual((effects(planned)[name], planned["data_loss"]), (effect, True))
                with self.assertRaisesRegex(StatementFailed, f"data loss is not allowed.*{name}"):
                    self.execute(f"DEPLOY {files_clause(definitions)} ALLOW_DATA_LOSS = FALSE")
        self.assertEqual(len(self.sql("SHOW DEPLOYMENTS IN DCM PROJECT p")), 2)

    def test_a_frozen_lock_holds(self) -> None:
        self.deploy(dynamic(clause=self.FROZEN + " FROZEN_LOCK = TRUE"))
        self.refuses("FROZEN_LOCK", TABLE)
        self.refuses("FROZEN_LOCK", dynamic(clause="FROZEN_LOCK = FALSE"))

    def test_a_preview_computes_and_keeps_nothing(self) -> None:
        definitions = dynamic("day, n, n * 2 AS twice") + (
            "DEFINE VIEW d.s.v AS SELECT SUM(x.twice + y.n) AS n"
            " FROM d.s.a x JOIN d.s.a y USING (day)"
        )
        preview = "EXECUTE DCM PROJECT p PREVIEW d.s.{} " + files_clause(definitions)
        self.assertEqual(self.sql(preview.replace("{}", "v", 1)), ["18"])
        self.assertEqual(len(self.sql(preview.replace("{}", "a", 1) + " LIMIT 2")), 2)
        self.assertEqual(entities(self.plan(dynamic())), [])
