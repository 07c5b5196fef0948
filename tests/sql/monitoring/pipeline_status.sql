--@ 2025-03-01 09:00:00
CREATE TABLE samples AS SELECT 4 AS weight;
CREATE TABLE unrelated (n INT);
CREATE DYNAMIC TABLE ratios TARGET_LAG = DOWNSTREAM WAREHOUSE = compute_wh AS
  SELECT 1 / weight AS ratio FROM samples;
CREATE DYNAMIC TABLE summary TARGET_LAG = '1 minute' WAREHOUSE = compute_wh AS
  SELECT SUM(ratio) AS total FROM ratios;
CREATE VIEW report AS SELECT * FROM summary;
CREATE VIEW other_report AS SELECT * FROM unrelated;

SELECT name, kind, inputs[0]::VARCHAR, row_count, status, target_sec::INT, target_lag, last_refresh_state
  FROM TABLE(information_schema.pipeline_status());
--> SAMPLES | TABLE | NULL | 1 | NULL | NULL | NULL | NULL
--> RATIOS | DYNAMIC_TABLE | MAIN.PUBLIC.SAMPLES | 1 | OK | 60 | DOWNSTREAM | NULL
--> SUMMARY | DYNAMIC_TABLE | MAIN.PUBLIC.RATIOS | 1 | OK | 60 | 1 minute | NULL
--> REPORT | VIEW | MAIN.PUBLIC.SUMMARY | NULL | NULL | NULL | NULL | NULL

SELECT * FROM TABLE(information_schema.pipeline_status(NAME => 'ratios'));
--! takes no arguments

-- A failure, and then the suspension that it leads to.
INSERT INTO samples VALUES (0);
CALL SYSTEM$WAIT(2, 'MINUTES');
SELECT name, status, last_refresh_state, last_refresh_message ILIKE '%by zero%'
  FROM TABLE(information_schema.pipeline_status()) WHERE status IS NOT NULL;
--> RATIOS | LATE | FAILED | TRUE
--> SUMMARY | LATE | UPSTREAM_FAILED | FALSE

CALL SYSTEM$WAIT(10, 'MINUTES');
SELECT name, suspension_code FROM TABLE(information_schema.pipeline_status()) WHERE status = 'SUSPENDED';
--> RATIOS | SUSPENDED_DUE_TO_ERRORS
--> SUMMARY | UPSTREAM_SUSPENDED_DUE_TO_ERRORS

-- Each refresh names the data timestamp that it started from.
SELECT COUNT(DISTINCT previous_data_timestamp)
  FROM TABLE(information_schema.dynamic_table_refresh_history(NAME => 'ratios', ERROR_ONLY => TRUE));
--> 1

-- A role learns nothing of what it may not see, and without MONITOR no more than SHOW tells.
CREATE ROLE reader;
GRANT ROLE reader TO USER admin;
GRANT USAGE ON DATABASE main TO ROLE reader;
GRANT USAGE ON SCHEMA public TO ROLE reader;
GRANT USAGE ON WAREHOUSE compute_wh TO ROLE reader;
GRANT MONITOR ON DYNAMIC TABLE summary TO ROLE reader;
CALL SYSTEM$WAIT(10, 'MINUTES');
USE SECONDARY ROLES NONE;
USE ROLE reader;
SELECT name, ARRAY_SIZE(inputs), detail FROM TABLE(information_schema.pipeline_status());
--> SUMMARY | 0 | a table upstream was suspended

USE ROLE accountadmin;
GRANT SELECT ON TABLE samples TO ROLE reader;
GRANT SELECT ON DYNAMIC TABLE ratios TO ROLE reader;
CALL SYSTEM$WAIT(10, 'MINUTES');
USE ROLE reader;
SELECT status, ARRAY_SIZE(inputs), detail, suspension_code, last_refresh_state, last_refresh_message
  FROM TABLE(information_schema.pipeline_status()) WHERE name = 'RATIOS';
--> SUSPENDED | 0 | NULL | NULL | NULL | NULL

-- A DOWNSTREAM table is not late by the lag of a reader that is suspended.
USE ROLE accountadmin;
CREATE DYNAMIC TABLE shared TARGET_LAG = DOWNSTREAM WAREHOUSE = compute_wh AS SELECT * FROM unrelated;
CREATE DYNAMIC TABLE quick TARGET_LAG = '1 minute' WAREHOUSE = compute_wh AS SELECT * FROM shared;
CREATE DYNAMIC TABLE slow TARGET_LAG = '1 hour' WAREHOUSE = compute_wh AS SELECT * FROM shared;
ALTER DYNAMIC TABLE quick SUSPEND;
CALL SYSTEM$WAIT(5, 'MINUTES');
SELECT status, target_sec::INT FROM TABLE(information_schema.pipeline_status()) WHERE name = 'SHARED';
--> OK | 3600
ALTER DYNAMIC TABLE slow SUSPEND;
SELECT status, detail FROM TABLE(information_schema.pipeline_status()) WHERE name = 'SHARED';
--> UNSCHEDULED | its readers are suspended
