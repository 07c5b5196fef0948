"""Who gets to read the values of a manifest's env_secrets."""

import json

from firn_driver import StatementFailed
from project.project_case import MANIFEST, ProjectCase, files_clause

TABLE = "DEFINE TABLE main.public.t (n INT)"
SECRET = "{{ _snow.env_secret('KEY') }}"
COMMENTED = f"{TABLE} COMMENT = {SECRET}"


def literal(value: object) -> str:
    return "'" + json.dumps(value).replace("\\", "\\\\").replace("'", "''") + "'"


def with_secret(secret: str, definitions: str = COMMENTED) -> str:
    files = {
        "manifest.yml": MANIFEST + "templating:\n  env_secrets:\n    - KEY:\n",
        "sources/definitions/all.sql": definitions,
    }
    return f"ENVIRONMENT ({literal({'KEY': secret})}) FROM FILES {literal(files)}"


class SecretsTest(ProjectCase):
    def fail_a_deploy(self) -> str:
        failing = with_secret("hunter3", f"{TABLE}; DEFINE ROLE {SECRET}")
        with self.assertRaises(StatementFailed) as failure:
            self.execute("DEPLOY " + failing)
        return str(failure.exception)

    def test_answers_and_the_query_history_are_masked(self) -> None:
        self.sql("CREATE STAGE s")
        shown = [
            json.dumps(self.execute("DEPLOY " + with_secret("it's\\hunter1"))),
            json.dumps(self.execute(f"PLAN {with_secret('hunter2')} OUTPUT_PATH '@s'")),
            self.fail_a_deploy().rpartition("all.sql:1")[2],
            str(self.sql("SELECT $1, $2 FROM @s/rendered")),
            str(self.sql("SELECT * FROM TABLE(information_schema.query_history())")),
        ]
        for text in shown:
            self.assertIn("***", text)
            self.assertNotIn("hunter", text)
        comment = self.sql("SHOW TABLES ->> SELECT \"comment\" FROM $1")
        self.assertEqual(comment, ["it's\\hunter1"])
        self.assertEqual(self.execute('PLAN FROM DEPLOYMENT "DEPLOYMENT$1"')["changeset"], [])

    def test_a_password_in_a_definition_is_not_shown(self) -> None:
        cluster = "ENGINE = 'TRINO' URL = 'https://127.0.0.1:1' CATALOG = 'lake' USER = 'u'"
        files = files_clause(f"DEFINE WAREHOUSE w {cluster} PASSWORD = 'hunter1'")
        self.sql("CREATE STAGE s")
        for text in [
            json.dumps(self.execute(f"PLAN {files} OUTPUT_PATH '@s'")),
            json.dumps(self.execute(f"DEPLOY {files}")),
            json.dumps(self.execute('PLAN FROM DEPLOYMENT "DEPLOYMENT$1"')),
            str(self.sql("SELECT $1 FROM @s/rendered")),
            str(self.sql("SELECT * FROM TABLE(information_schema.query_history())")),
        ]:
            self.assertIn("***", text)
            self.assertNotIn("hunter", text)
        described = str(self.sql("DESCRIBE DEPLOYMENT DEPLOYMENT$1 IN DCM PROJECT p"))
        self.assertEqual((described.count("***"), described.count("hunter")), (2, 0))

    def test_only_the_owner_reads_them_in_the_history(self) -> None:
        def described(number: int) -> str:
            return str(self.sql(f"DESCRIBE DEPLOYMENT DEPLOYMENT${number} IN DCM PROJECT p"))

        self.execute("DEPLOY " + with_secret("hunter1"))
        self.fail_a_deploy()
        self.execute("DEPLOY " + files_clause(TABLE))
        self.execute("DEPLOY " + files_clause(TABLE + " COMMENT = 'open'"))
        for number in (1, 2, 3):
            self.assertIn("hunter", described(number))
        self.sql(
            "CREATE ROLE r",
            "GRANT ROLE r TO USER admin",
            "GRANT USAGE ON DATABASE main TO ROLE r",
            "GRANT USAGE ON SCHEMA main.public TO ROLE r",
            "GRANT MONITOR ON DCM PROJECT p TO ROLE r",
            "USE SECONDARY ROLES NONE",
            "USE ROLE r",
        )
        for number in (1, 2, 3):
            self.assertNotIn("hunter", described(number))
        self.assertNotIn("hunter", str(self.sql("SHOW DEPLOYMENTS IN DCM PROJECT p")))
        self.assertIn("changeset", described(4))
