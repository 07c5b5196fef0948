"""The grants and attachments of a project, and the role that it acts as."""

from firn_driver import StatementFailed
from project.project_case import CONTAINERS, LAG, ProjectCase, entities, files_clause

BASE = CONTAINERS + "DEFINE TABLE d.s.t (n INT); DEFINE ROLE r;\n"


class GrantsTest(ProjectCase):
    def setUp(self) -> None:
        super().setUp()
        self.sql(
            "CREATE ROLE deployer",
            "GRANT ROLE deployer TO USER admin",
            "GRANT CREATE DATABASE, CREATE ROLE, MANAGE GRANTS ON ACCOUNT TO ROLE deployer",
            "GRANT USAGE ON DATABASE main TO ROLE deployer",
            "GRANT USAGE ON SCHEMA main.public TO ROLE deployer",
            "CREATE DCM PROJECT p",
            "GRANT OWNERSHIP ON DCM PROJECT p TO ROLE deployer",
        )

    def held(self) -> list[str]:
        columns = '"privilege", "name", "grant_option"::BOOLEAN'
        return self.sql(f"SHOW GRANTS TO ROLE r ->> SELECT {columns} FROM $1 ORDER BY 1, 2")

    def test_only_its_own_grants_are_revoked(self) -> None:
        self.deploy(BASE + "GRANT SELECT, INSERT ON TABLE d.s.t TO ROLE r WITH GRANT OPTION")
        self.sql("GRANT DELETE ON TABLE d.s.t TO ROLE r")
        deployed = self.deploy(BASE + "GRANT SELECT ON TABLE d.s.t TO ROLE r")
        self.assertEqual(entities(deployed), ["ALTER R"])
        self.assertEqual(self.held(), ["DELETE | D.S.T | FALSE", "SELECT | D.S.T | FALSE"])
        self.sql("ALTER DCM PROJECT p UNMANAGE GRANT SELECT ON TABLE d.s.t TO ROLE r")
        self.assertEqual(entities(self.deploy(BASE)), [])

    def test_grants_on_all_follow_the_objects_and_come_back(self) -> None:
        definitions = BASE + "GRANT SELECT ON ALL TABLES IN SCHEMA d.s TO ROLE r"
        self.deploy(definitions)
        self.sql("USE ROLE deployer", "CREATE TABLE d.s.u (n INT)")
        self.sql("REVOKE SELECT ON TABLE d.s.t FROM ROLE r")
        self.assertEqual(entities(self.deploy(definitions)), ["ALTER R"])
        self.assertEqual(self.held(), ["SELECT | D.S.T | FALSE", "SELECT | D.S.U | FALSE"])
        self.assertEqual(len(self.sql("SHOW GRANTS IN DCM PROJECT p")), 2)

    def test_future_grants_reach_the_objects_of_the_same_deploy(self) -> None:
        self.deploy(BASE + "GRANT SELECT ON FUTURE TABLES IN SCHEMA d.s TO ROLE r")
        self.assertEqual(self.held(), ["SELECT | D.S.T | FALSE"])
        self.assertEqual(len(self.sql("SHOW FUTURE GRANTS IN DCM PROJECT p")), 1)
        self.deploy(BASE)
        self.assertEqual(self.sql("SHOW FUTURE GRANTS IN SCHEMA d.s"), [])

    def test_ownership_goes_and_returns(self) -> None:
        owner = "SHOW TABLES IN d.s ->> SELECT \"owner\" FROM $1"
        transfer = BASE + "GRANT OWNERSHIP ON TABLE d.s.t TO ROLE r;"
        self.refuses("would lose the table D.S.T", transfer)
        self.deploy(transfer + "GRANT ROLE r TO ROLE deployer")
        self.assertEqual(self.sql(owner), ["R"])
        self.deploy(BASE)
        self.assertEqual(self.sql(owner), ["DEPLOYER"])

    def test_a_query_of_another_owner_has_the_grants_of_the_whole_deploy(self) -> None:
        def project(source: str, more: str = "") -> str:
            return f"""{BASE} {more}
                DEFINE FUNCTION d.s.f() RETURNS INT AS 'SELECT MAX(n) FROM {source}';
                DEFINE VIEW d.s.v AS SELECT n, f() AS most FROM {source};
                DEFINE DYNAMIC TABLE d.s.dt {LAG} AS SELECT n FROM {source};
                DEFINE DYNAMIC TABLE d.s.down {LAG} AS SELECT n FROM dt;
                GRANT ROLE r TO ROLE deployer;
                GRANT USAGE ON DATABASE d TO ROLE r;
                GRANT USAGE ON SCHEMA d.s TO ROLE r;
                GRANT USAGE ON WAREHOUSE compute_wh TO ROLE r;
                GRANT OWNERSHIP ON FUNCTION d.s.f() TO ROLE r;
                GRANT OWNERSHIP ON VIEW d.s.v TO ROLE r;
                GRANT OWNERSHIP ON ALL DYNAMIC TABLES IN SCHEMA d.s TO ROLE r;
                """

        reading = "GRANT SELECT ON ALL TABLES IN SCHEMA d.s TO ROLE r;"
        self.refuses("would not work for its owner R", project("t"))
        idle = project("t", reading).replace("GRANT USAGE ON WAREHOUSE", "-- ")
        self.sql("CREATE WAREHOUSE w", "GRANT USAGE ON WAREHOUSE w TO ROLE deployer")
        self.refuses("owner R.*warehouse", idle.replace("compute_wh", "w"))
        self.deploy(project("t", reading))
        self.refuses("would not work for its owner R", project("t"))
        self.deploy(project("u", reading + "DEFINE TABLE d.s.u (n INT);"))
        self.sql("INSERT INTO d.s.u VALUES (1)")
        self.execute("REFRESH ALL")
        self.assertEqual(self.sql("SELECT * FROM d.s.v JOIN d.s.down USING (n)"), ["1 | 1"])
        owners = self.sql('SHOW DYNAMIC TABLES IN d.s ->> SELECT DISTINCT "owner" FROM $1')
        self.assertEqual(owners, ["R"])

    def test_it_has_the_rights_of_its_owner_alone(self) -> None:
        self.sql("CREATE TABLE secret (n INT)")
        view = BASE + "DEFINE VIEW d.s.v AS SELECT * FROM main.public.secret;"
        self.refuses("not authorized", view)
        self.refuses("(?i)privileges", BASE + "DEFINE WAREHOUSE w")
        self.refuses("not authorized|(?i:privileges)", "DEFINE TABLE main.public.secret (n INT)")
        deployed = self.deploy(view + "GRANT SELECT ON TABLE main.public.secret TO ROLE deployer")
        self.assertEqual(deployed["metadata"]["role_name"], "DEPLOYER")

    def test_only_its_owner_executes_it(self) -> None:
        self.deploy(BASE)
        self.sql(
            "GRANT ROLE r TO USER admin",
            "GRANT USAGE ON DATABASE main TO ROLE r",
            "GRANT USAGE ON SCHEMA main.public TO ROLE r",
            "GRANT READ ON DCM PROJECT p TO ROLE r",
            "USE SECONDARY ROLES NONE",
            "USE ROLE r",
        )
        self.assertEqual(len(self.sql("SHOW ENTITIES IN DCM PROJECT p")), 4)
        actions = ["PURGE", "REFRESH ALL", "TEST ALL", "PLAN FROM DEPLOYMENT LAST"]
        actions += [f"{verb} {files_clause(BASE)}" for verb in ("PLAN", "DEPLOY", "PREVIEW d.s.t")]
        for statement in [f"EXECUTE DCM PROJECT p {action}" for action in actions] + [
            "SHOW DEPLOYMENTS IN DCM PROJECT p",
            "DESCRIBE DEPLOYMENT LAST IN DCM PROJECT p",
            "ALTER DCM PROJECT p DROP DEPLOYMENT LAST",
            "ALTER DCM PROJECT p SET COMMENT = 'mine'",
            "ALTER DATABASE d UNSET DCM PROJECT",
            "DROP DCM PROJECT p",
        ]:
            with self.subTest(statement):
                with self.assertRaisesRegex(StatementFailed, "(?i)privileges|not authorized"):
                    self.sql(statement)


class AttachmentsTest(ProjectCase):
    def test_those_of_a_definition_are_managed_and_those_of_others_stay(self) -> None:
        own = "snowflake.core.max ON (n) EXPECTATION own (VALUE < 5)"
        other = "snowflake.core.min ON (n) EXPECTATION other (VALUE > 0)"
        self.deploy(BASE.replace("(n INT)", f"(n INT) WITH DATA METRIC FUNCTION ({own})"))
        self.sql(f"ALTER TABLE d.s.t ADD DATA METRIC FUNCTION {other}")
        self.assertEqual(entities(self.deploy(BASE)), ["ALTER D.S.T"])
        names = [each["expectation_name"] for each in self.execute("TEST ALL")["expectations"]]
        self.assertEqual(names, ["OTHER"])

    def test_they_follow_the_definitions(self) -> None:
        attach = "ATTACH DATA METRIC FUNCTION snowflake.core.max TO TABLE d.s.t ON (n) EXPECTATION"
        self.deploy(BASE + attach + " small (VALUE < 5)")
        self.sql("INSERT INTO d.s.t VALUES (7)")
        tested = self.execute("TEST ALL")
        self.assertEqual((tested["status"], tested["expectations"][0]["value"]), ("FAILED", 7))
        relaxed = self.deploy(BASE + attach + " small (VALUE < 9)")
        self.assertEqual(entities(relaxed), ["ALTER D.S.T"])
        self.assertEqual(self.execute("TEST ALL")["status"], "SUCCESSFUL")
        self.deploy(BASE.replace("n INT", "m INT"))
        self.assertEqual(self.execute("TEST ALL")["expectations"], [])
