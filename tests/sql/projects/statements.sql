-- The project object, its history, and the clauses of EXECUTE DCM PROJECT.
CREATE DCM PROJECT p LOG_LEVEL = info COMMENT = 'first';
--> DCM project P successfully created.
CREATE DCM PROJECT p;
--! already exists
CREATE DCM PROJECT IF NOT EXISTS p;
ALTER DCM PROJECT p SET COMMENT = 'second';
SHOW DCM PROJECTS LIKE 'p' ->> SELECT "name", "comment", "owner", "last_executed_deployment_time" FROM $1;
--> P | second | ACCOUNTADMIN | NULL
DEFINE TABLE t (a INT);
--! outside the files of a DCM project

SET files = TO_JSON(OBJECT_CONSTRUCT(
  'manifest.yml', '{manifest_version: 2, type: DCM_PROJECT, templating: {defaults: {names: [a], size: 1}, configurations: {DEV: {db: dev}}}}',
  'sources/definitions/all.sql', 'DEFINE DATABASE {{db}}; {% for name in names %} DEFINE VIEW {{db}}.public.{{name}} AS SELECT {{size + 1}} AS n; {% endfor %}'));
EXECUTE DCM PROJECT p PLAN FROM FILES $files;
--! configuration
EXECUTE DCM PROJECT p PLAN FROM FILES '[]';
--! must be a JSON object
EXECUTE DCM PROJECT p DEPLOY AS "first" USING CONFIGURATION dev FROM FILES $files
  ->> SELECT f.value:type::TEXT, f.value:object_id.fqn::TEXT FROM $1, LATERAL FLATTEN(PARSE_JSON("result"):changeset) f ORDER BY f.index;
--> CREATE | DEV
--> CREATE | DEV.PUBLIC.A
EXECUTE DCM PROJECT p DEPLOY AS "first" USING CONFIGURATION dev FROM FILES $files;
--! alias 'first' is already that of DEPLOYMENT\$1
EXECUTE DCM PROJECT IDENTIFIER('main.public.p') DEPLOY USING CONFIGURATION "dev" (names => ['b', 'c'], size => 2.5)
  FROM FILES $files SKIP PLAN SOURCE_PATH = 'here' GIT_COMMIT = 'abc';
SELECT * FROM dev.public.c;
--> 3.5
SHOW ENTITIES LIKE '%public%' IN DCM PROJECT p ->> SELECT "name", "object_type" FROM $1;
--> DEV.PUBLIC.B | VIEW
--> DEV.PUBLIC.C | VIEW
DESCRIBE DCM PROJECT p ->> SELECT "last_executed_version_name", "last_executed_source_path" FROM $1;
--> DEPLOYMENT$2 | here

-- History outlasts the process, and an earlier deployment can be had again.
--@
EXECUTE DCM PROJECT p PLAN DELTA FROM DEPLOYMENT LATEST ->> SELECT ARRAY_SIZE(PARSE_JSON("result"):changeset) FROM $1;
--> 0
EXECUTE DCM PROJECT p DEPLOY FROM DEPLOYMENT "first";
SELECT * FROM dev.public.a;
--> 2
SHOW VIEWS IN dev.public ->> SELECT "text" FROM $1;
--> CREATE VIEW dev.public.a AS SELECT 2 AS n
EXECUTE DCM PROJECT p DEPLOY FROM DEPLOYMENT nothing;
--! has no deployment 'NOTHING'
EXECUTE DCM PROJECT p DEPLOY USING (size => 1) FROM DEPLOYMENT LAST;
--! already rendered
DESCRIBE DEPLOYMENT deployment$2 IN DCM PROJECT p
  ->> SELECT ARRAY_SIZE(PARSE_JSON("result"):changeset), "rendered" LIKE '%3.5%', "sources" LIKE '%{{size%' FROM $1;
--> 3 | TRUE | TRUE

CREATE STAGE output;
EXECUTE DCM PROJECT p PLAN FROM DEPLOYMENT LAST OUTPUT_PATH '@output/plan';
LIST @output ->> SELECT "name" FROM $1;
--> output/plan/plan_result.json
--> output/plan/rendered/sources/definitions/all.sql
EXECUTE DCM PROJECT p PLAN FROM @output;
--! manifest.yml
BEGIN;
EXECUTE DCM PROJECT p PLAN FROM DEPLOYMENT LAST;
--! inside a transaction
ROLLBACK;

EXECUTE DCM PROJECT p PURGE AS "gone";
EXECUTE DCM PROJECT p DEPLOY FROM DEPLOYMENT LAST;
--! is a purge
ALTER DCM PROJECT p DROP DEPLOYMENT "first";
ALTER DCM PROJECT p DROP DEPLOYMENT IF EXISTS "first";
SHOW DEPLOYMENTS IN DCM PROJECT p ->> SELECT "name", "alias", "command", "git_commit_hash" FROM $1;
--> DEPLOYMENT$4 | gone | PURGE | NULL
--> DEPLOYMENT$3 | NULL | DEPLOY | NULL
--> DEPLOYMENT$2 | NULL | DEPLOY | abc

-- A replaced project has no history, and leaves its objects.
EXECUTE DCM PROJECT p DEPLOY FROM DEPLOYMENT deployment$2;
CREATE OR REPLACE DCM PROJECT p;
SHOW DEPLOYMENTS IN DCM PROJECT p;
--> (none)
EXECUTE DCM PROJECT p PURGE;
SELECT * FROM dev.public.b;
--> 3.5
DROP DCM PROJECT p;
EXECUTE DCM PROJECT p REFRESH ALL;
--! DCM project 'MAIN.PUBLIC.P' does not exist
