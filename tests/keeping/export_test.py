"""`firn export`, and its script on a new folder."""

import json
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from firn_driver import BINARY, FirnSession, StatementFailed, run_firn
from keeping.every_kind import Facts, facts_of, fill, records
from project.project_case import LAG, MANIFEST

# Times, ids and sizes, the wording of CREATE, and what docs/backups.md says an export leaves out.
NOT_KEPT = (
    r"(?i).*_on|id|.*_id|bytes|text|granted_by|is_current|stale_after|has_password|has_pat|last_.*"
)
MORE = [
    "SHOW DATABASE ROLES IN DATABASE books",
    "SHOW GRANTS TO DATABASE ROLE books.reader",
    "SHOW GRANTS TO USER auditing",
    "DESCRIBE USER auditing ->> SELECT * FROM $1 WHERE \"property\" NOT LIKE 'PASSWORD%'",
    "DESCRIBE STAGE books.ledger.landing",
    "SELECT SYSTEM$FROZEN_DIGEST('books.ledger.balances')",
    "SELECT * FROM books.ledger.new_prices",
    "SELECT * FROM TABLE(books.information_schema.data_metric_function_references())",
    "SELECT * FROM TABLE(books.information_schema.data_metric_function_expectations())",
    "SELECT GET_DDL('DATABASE', 'books') AS ddl",
]
HARD_VALUES = {
    "NUMBER(38, 0)": ["9" * 38, "-" + "9" * 38, "0"],
    "NUMBER(38, 37)": ["9." + "9" * 37, "-0." + "0" * 36 + "1"],
    "NUMBER(3, 1)": ["-99.9"],
    "FLOAT": ["'NaN'", "'inf'", "'-inf'", "'-0.0'", "'5e-324'", "'1.7976931348623157e308'", "0.1"],
    "BOOLEAN": ["TRUE", "FALSE"],
    "VARCHAR": ["''", "' a '", r"'\\N'", "'NULL'", r"'a\0b\r\n'", "'😀'", "REPEAT('é', 300000)"],
    "BINARY": ["''", "'00FF'", "'5C4E'", "'61'"],
    "DATE": [
        "'0001-01-01'",
        "'1582-10-10'",
        "'9999-12-31'",
        "DATEADD(year, 20000, '2000-01-01'::DATE)",
    ],
    "TIME(6)": ["'00:00:00'", "'23:59:59.999999'"],
    "TIME(9)": ["'23:59:59.999999999'", "'00:00:00'"],
    "TIMESTAMP_NTZ(0)": ["'2020-01-01'", "DATEADD(year, 300000, '2000-01-01'::TIMESTAMP)"],
    "TIMESTAMP_LTZ(0)": ["'2020-01-01'", "DATEADD(year, 300000, '2000-01-01'::TIMESTAMP_LTZ)"],
    "TIMESTAMP_NTZ(6)": ["'0001-01-01'", "'1969-12-31 23:59:59.999999'", "'9999-12-31 23:59:59'"],
    "TIMESTAMP_NTZ(9)": [
        "'0001-01-01 00:00:00.000000001'",
        "'1969-12-31 23:59:59.999999999'",
        "DATEADD(year, 20000, '2000-01-01'::TIMESTAMP)",
        "DATEADD(year, -3000, '2000-01-01'::TIMESTAMP)",
    ],
    "TIMESTAMP_LTZ(3)": ["'2025-10-26 02:30:00.001 +01:00'", "'2025-10-26 02:30:00.001 +02:00'"],
    "TIMESTAMP_LTZ(9)": [
        "'1800-01-01 00:00:00.000000001 +00:00'",
        "'0001-01-01 00:00:00 +14:00'",
        "'9999-12-31 23:59:59.999999999 -08:00'",
    ],
    "TIMESTAMP_TZ(9)": [
        "'2025-01-01 00:00:00.123456789 -00:30'",
        "'9999-12-31 23:00:00 -12:00'",
        "DATEADD(year, -2004, '2000-02-29 00:00 +05:45'::TIMESTAMP_TZ)",
    ],
    "VARIANT": [
        "PARSE_JSON('null')",
        'PARSE_JSON(\'[1e0, 1, 1.5, NaN, -Infinity, undefined, "1", "\\\\u0000"]\')',
        "TO_VARIANT('')",
        r"TO_VARIANT('\\N')",
        "TO_VARIANT(" + "9" * 38 + ")",
    ],
    "ARRAY": ["[]", "['2020-01-01'::DATE, '2020-01-01', '10:00:00.000000001'::TIME, 'AB'::BINARY]"],
    "OBJECT": [
        "{}",
        "{'far': DATEADD(year, 20000, '2000-01-01'::DATE)}",
        "{'': {'S': '2020-01-01'::TIMESTAMP_NTZ, 'L': '2020-01-01 00:00 +03:00'::TIMESTAMP_LTZ}}",
        "{'Z': '2020-01-01 00:00 +03:00'::TIMESTAMP_TZ, 'text': 'D\"2020-01-01\"'}",
    ],
}


def lines_of(rows: list[dict[str, object]]) -> list[str]:
    """Without the START of sequences."""
    return [re.sub(r"(?i)start \d+ increment", "", repr(row)) for row in rows]


class ExportTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(suffix=" [it's]")))
        self.old, self.out, self.new = (self.folder / name for name in ("old", "out", "new"))

    def sql(self, data: Path, *statements: str, clock: str = "") -> list[str]:
        with FirnSession(data, *(["--clock", clock] if clock else [])) as session:
            return [session.execute(statement) for statement in statements][-1].lines()

    def load(self, *flags: str, clock: str = "2026-03-16") -> subprocess.CompletedProcess[str]:
        command = [str(BINARY), "sql", "--data", str(self.new), "--clock", clock, *flags]
        return subprocess.run(
            [*command, "-f", "export.sql"], cwd=self.out, capture_output=True, text=True
        )

    def carry_over(self, *flags: str, clock: str = "2026-03-16") -> str:
        """Gives the export's notes."""
        exported = run_firn("export", self.out, "--data", self.old, *flags)
        self.assertEqual(exported.returncode, 0, exported.stderr)
        self.assertEqual(self.load(clock=clock).stderr, "")
        return exported.stderr

    def make(self, *statements: str, clock: str = "2026-03-15") -> None:
        self.sql(self.old, *statements, clock=clock)

    def assert_same(self, *more: str) -> None:
        facts: list[Facts] = []
        for data in (self.old, self.new):
            with FirnSession(data, "--clock", "2026-03-17") as session:
                facts.append(facts_of(session, list(more), NOT_KEPT))
        for statement, rows in facts[0].items():
            with self.subTest(statement):
                self.assertEqual(lines_of(facts[1].get(statement, [])), lines_of(rows))

    def test_every_kind_of_object(self) -> None:
        fill(self.old, "--clock", "2026-03-15")
        notes = self.carry_over()
        self.assertEqual(
            notes.splitlines(),
            [
                "firn: the passwords and access tokens of 1 user(s) are left out",
                "firn: the staged files of the stage BOOKS.LEDGER.LANDING are left out",
                "firn: the staged files of the stage BOOKS.LEDGER.SOURCES are left out",
                "firn: the staged files of the table BOOKS.LEDGER.PRICES are left out",
                "firn: the stream BOOKS.LEDGER.NEW_POSTINGS starts empty, without the changes that "
                "it has not yet given",
            ],
        )
        self.assertNotRegex((self.out / "export.sql").read_text(), "(?i)pbkdf|a password of")
        self.assert_same(*MORE)
        for data in (self.old, self.new):
            self.sql(
                data,
                "USE SCHEMA books.ledger",
                "INSERT INTO postings (posted_on, amount) VALUES ('2200-03-01', 1)",
                "ALTER DYNAMIC TABLE balances, largest_kind REFRESH",
                clock="2026-03-16 12:00",
            )
        self.assertEqual(
            self.sql(self.new, "SELECT SUM(balance) FROM books.ledger.balances"), ["567.50"]
        )
        self.assertEqual(
            self.sql(self.new, "SELECT MAX(id), MAX(voucher) FROM books.ledger.postings"),
            ["5 | 140"],
        )
        self.assertEqual(self.sql(self.new, "LIST @~"), [])
        self.assertEqual(run_firn("verify", "--data", self.new).returncode, 0)

    def test_values_come_back_exactly(self) -> None:
        statements = ["ALTER SESSION SET TIMEZONE = 'Europe/Zurich'"]
        exact = []
        for i, (kind, values) in enumerate(HARD_VALUES.items()):
            rows = " UNION ALL ".join(f"SELECT ({value})::{kind}" for value in [*values, "NULL"])
            statements += [
                f"CREATE TABLE t{i} (v {kind}) AS {rows}",
                f"CREATE TABLE empty{i} LIKE t{i}",
            ]
            exact.append(f"SELECT TO_TYPED_JSON(v::VARIANT) AS exact FROM t{i}")
        self.make(*statements)
        self.assertEqual(self.carry_over(), "")
        self.assert_same(*exact)

    def test_parquet_has_its_own_types_wherever_they_are_exact(self) -> None:
        self.make(
            """CREATE TABLE t AS SELECT 1.50::NUMBER(9, 2) a,
            '2020-01-01 00:00:00.000001'::TIMESTAMP b,
            '2020-01-01 00:00:00.000000001'::TIMESTAMP c, {'k': 1} d"""
        )
        run_firn("export", self.out, "--data", self.old)
        run_firn("load", "t", self.out / "tables/MAIN.PUBLIC.T.parquet", "--data", self.new)
        with FirnSession(self.new) as session:
            kinds = [kind.split("(")[0] for kind in session.execute("SELECT * FROM t").types]
        self.assertEqual(kinds, ["NUMBER", "TIMESTAMP_NTZ", "VARCHAR", "VARCHAR"])

    def test_odd_names_stay_names(self) -> None:
        odd = '"../a*;\n--\'""é"'
        self.make(
            f"CREATE DATABASE {odd}",
            f"CREATE SCHEMA {odd}",
            "DROP SCHEMA public",
            f"CREATE ROLE {odd}",
            f'CREATE TABLE {odd} AS SELECT 1 "a", 2 a, 3 a_, 4 "SELECT", 5 {odd}, 6 "é", 7 "É"',
            'CREATE TABLE "t" AS SELECT 1 AS n',
            "CREATE TABLE t AS SELECT 2 AS n",
            f"CREATE TABLE {'x' * 255} AS SELECT 3 AS n",
            "CREATE TABLE firn_import_rows AS SELECT 4 AS n",
            f'CREATE DYNAMIC TABLE "d;" {LAG} AS SELECT * FROM {odd} -- the end',
            f'ALTER TABLE {odd} ADD DATA METRIC FUNCTION SNOWFLAKE.CORE.NULL_COUNT ON ("SELECT")',
            f"GRANT SELECT ON TABLE {odd} TO ROLE {odd}",
        )
        self.assertEqual(self.carry_over(), "")
        self.assert_same()
        self.assertEqual(len(list(self.out.rglob("*.parquet"))), 6)

    def test_a_period_that_ends_before_the_import_gets_all_its_rows(self) -> None:
        self.make(
            "CREATE TABLE postings AS SELECT '2026-02-10'::DATE AS day, 1::INT AS amount",
            f"""CREATE DYNAMIC TABLE months {LAG}
            IMMUTABLE WHERE (month < DATE_TRUNC(MONTH, CURRENT_DATE()))
            AS SELECT DATE_TRUNC(MONTH, day) AS month, SUM(amount) AS total
            FROM postings GROUP BY 1""",
            "INSERT INTO postings VALUES ('2026-02-11', 100), ('2026-03-30', 20)",
            "ALTER DYNAMIC TABLE months REFRESH",
            "INSERT INTO postings VALUES ('2026-03-31', 3)",
            clock="2026-03-31 23:00",
        )
        self.carry_over(clock="2026-04-02")
        query = "SELECT total, METADATA$IS_FROZEN FROM months ORDER BY month"
        self.assertEqual(self.sql(self.new, query), ["1 | TRUE", "20 | FALSE"])
        refreshed = self.sql(self.new, "ALTER DYNAMIC TABLE months REFRESH", query)
        self.assertEqual(refreshed, ["1 | TRUE", "23 | TRUE"])

    def test_frozen_rows_still_lack_the_columns_that_came_later(self) -> None:
        def define(columns: str) -> str:
            return f"""CREATE OR ALTER DYNAMIC TABLE d {LAG} IMMUTABLE WHERE (day < CURRENT_DATE())
                       AS SELECT {columns} FROM t"""

        refresh = "ALTER DYNAMIC TABLE d REFRESH"
        self.make(
            "CREATE TABLE t (day DATE, x INT, y INT, z INT)",
            "INSERT INTO t VALUES ('2026-03-01', 1, 1, 1), ('2026-03-15', 2, 2, 2)",
            define("day, x"),
            define("day, x, y"),
            refresh,
            "CALL SYSTEM$WAIT(1, 'DAYS')",
            refresh,
            define("day, x, y, z"),
        )
        self.assertEqual(self.carry_over(), "")
        drift = "SELECT x, y FROM TABLE(FROZEN_DRIFT('d')) ORDER BY y"
        for data in (self.old, self.new):
            self.assertEqual(self.sql(data, refresh, drift), [])
            self.assertEqual(self.sql(data, "UPDATE t SET y = 9", drift), ["2 | 2", "2 | 9"])
            with self.assertRaisesRegex(StatementFailed, "cannot read the column Y"):
                self.sql(data, "ALTER DYNAMIC TABLE d SET IMMUTABLE WHERE (y > 0)")

    def test_rows_outlast_the_rules_that_they_no_longer_meet(self) -> None:
        positive = "CREATE OR REPLACE FUNCTION ok(n INT) RETURNS BOOLEAN IMMUTABLE AS 'n > {}'"
        self.make(
            positive.format(0),
            "ALTER SESSION SET DATE_INPUT_FORMAT = 'DD.MM.YYYY'",
            """CREATE TABLE t ("CONSTRAINT" INT PRIMARY KEY, n INT CHECK (ok(n)),
                               day DATE DEFAULT '31.12.2025')""",
            'ALTER TABLE t ALTER COLUMN "CONSTRAINT" DROP NOT NULL',
            "INSERT INTO t (n) VALUES (1)",
            positive.format(5),
        )
        self.assertRegex(self.carry_over(), "default of DAY.*\n.*some of its rows break it")
        self.assertEqual(self.sql(self.new, "SELECT * FROM t"), ["NULL | 1 | 2025-12-31"])

    def test_rows_outlast_a_check_that_fails_on_them(self) -> None:
        function = "CREATE OR REPLACE FUNCTION ok(n INT) RETURNS BOOLEAN IMMUTABLE AS '{} > 0'"
        self.make(
            function.format("n"),
            "CREATE TABLE t (n INT CHECK (ok(n)))",
            "INSERT INTO t VALUES (1)",
            function.format("1 / (n - 1)"),
        )
        self.assertIn("some of its rows break it", self.carry_over())
        self.assertEqual(self.sql(self.new, "SELECT * FROM t"), ["1"])

    def test_definitions_follow_what_they_need_and_the_broken_ones_are_named(self) -> None:
        self.make(
            "CREATE TABLE source AS SELECT 1 AS n",
            "CREATE VIEW top AS SELECT * FROM source",
            "CREATE FUNCTION two() RETURNS INT AS '2'",
            "ALTER TABLE source RENAME TO gone",
            "CREATE VIEW source AS SELECT two() AS n",
            "CREATE VIEW broken AS SELECT * FROM gone",
            "GRANT SELECT ON VIEW broken TO ROLE sysadmin",
            "CREATE STREAM dry ON TABLE gone",
            "CREATE WAREHOUSE passing",
            "CREATE DYNAMIC TABLE orphan LAG = '1 hour' WAREHOUSE = passing AS SELECT * FROM gone",
            "CREATE SEQUENCE lost",
            "CREATE TABLE kept (n INT DEFAULT lost.NEXTVAL, m INT)",
            "INSERT INTO kept (m) VALUES (5)",
            "ALTER TABLE kept ADD DATA METRIC FUNCTION SNOWFLAKE.CORE.NULL_COUNT ON (m)",
            "ALTER TABLE kept DROP COLUMN m",
            "CREATE FILE FORMAT lost",
            "CREATE STAGE s FILE_FORMAT = lost",
            *(
                f"DROP {it}"
                for it in ("TABLE gone", "WAREHOUSE passing", "SEQUENCE lost", "FILE FORMAT lost")
            ),
        )
        notes = self.carry_over()
        for loss in (
            "S loses its file",
            "BROKEN is left out",
            "DRY is left out",
            "default of N",
            "NULL_COUNT",
        ):
            self.assertIn(loss, notes)
        self.assertEqual(len(notes.splitlines()), 5)
        self.assertEqual(self.sql(self.new, "SELECT * FROM top, orphan, kept"), ["2 | 1 | 1"])
        self.assertEqual(self.sql(self.new, "SHOW WAREHOUSES LIKE 'passing'"), [])

    def test_owners_outside_the_hierarchy_keep_their_tasks_and_metrics(self) -> None:
        self.make(
            "CREATE ROLE apart",
            "GRANT ROLE apart TO USER admin",
            "GRANT CREATE DATABASE, EXECUTE TASK ON ACCOUNT TO ROLE apart",
            "GRANT EXECUTE DATA METRIC FUNCTION ON ACCOUNT TO ROLE apart",
            "REVOKE MODIFY ON DATABASE main FROM ROLE sysadmin",
            "USE ROLE apart",
            "CREATE DATABASE own",
            "CREATE TABLE t AS SELECT 7 AS n",
            """ALTER TABLE t ADD DATA METRIC FUNCTION SNOWFLAKE.CORE.NULL_COUNT ON (n)
            EXECUTE AS ROLE apart""",
            "CREATE TASK job SCHEDULE = '10 MINUTES' AS BEGIN SELECT 1; SELECT 2; END",
            "ALTER TASK job RESUME",
            "USE ROLE accountadmin",
            "GRANT OWNERSHIP ON FUTURE TABLES IN SCHEMA main.public TO ROLE apart",
            "REVOKE ROLE apart FROM USER admin",
        )
        self.assertEqual(self.carry_over(), "")
        with FirnSession(self.new) as session:
            self.assertEqual(
                [g["role"] for g in records(session, "SHOW GRANTS TO USER admin")], ["ACCOUNTADMIN"]
            )
        for data in (self.old, self.new):
            self.sql(data, "GRANT ROLE apart TO USER admin")
        self.assert_same(
            "SELECT * FROM TABLE(own.information_schema.data_metric_function_references())"
        )

    def test_secrets_need_asking_for(self) -> None:
        view = "DEFINE VIEW main.public.v AS SELECT {{ _snow.env_secret('KEY') }} k"
        manifest = MANIFEST + "templating: {env_secrets: [KEY: ]}"
        files = json.dumps({"manifest.yml": manifest, "sources/definitions/a.sql": view})
        secret = json.dumps({"KEY": "hush"})
        deploy = f"EXECUTE DCM PROJECT p DEPLOY ENVIRONMENT ('{secret}') FROM FILES $${files}$$"
        cases = [
            (
                "CREATE TASK t AS ALTER USER admin SET PASSWORD = 'hush'",
                "task MAIN.PUBLIC.T seems to hold",
            ),
            ("DROP TASK t; CREATE DCM PROJECT p; " + deploy, "P has put env_secrets"),
        ]
        for script, reason in cases:
            self.assertEqual(
                run_firn("sql", "--data", self.old, "--clock", "2026-03-15", "-c", script).stderr,
                "",
            )
            refused = run_firn("export", self.out, "--data", self.old)
            self.assertRegex(refused.stderr, reason + ".*--with-secrets")
            self.assertNotIn("hush", refused.stderr)
            self.assertFalse(self.out.exists())
        self.carry_over("--with-secrets")
        self.assertEqual(self.sql(self.new, "SELECT * FROM v"), ["hush"])

    def test_the_script_refuses_a_folder_in_use(self) -> None:
        self.make("CREATE TABLE t AS SELECT 'exported' AS v")
        run_firn("export", self.out, "--data", self.old)
        self.sql(self.new, "CREATE TABLE t AS SELECT 'mine' AS v", clock="2026-03-15")
        self.assertIn("goes into a new one", self.load().stderr)
        self.assertEqual(self.sql(self.new, "SELECT * FROM t"), ["mine"])
