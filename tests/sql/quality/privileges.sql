--@ 2025-03-01 10:01:00
create role keeper;
create role analyst;
create role outsider;
grant role keeper, analyst, outsider to user admin;
grant usage on database main to role public;
grant usage on schema public to role public;
grant create table, create view, create function on schema public to role keeper;
grant create table on schema public to role outsider;
use secondary roles none;

use role keeper;
create table t (a int);
insert into t values (1), (null);
grant select on table t to role analyst;
create data metric function total(t table(c int)) returns number as 'select sum(c) from t';
--! without CREATE DATA METRIC FUNCTION
alter table t add data metric function snowflake.core.null_count on (a);
--! without EXECUTE DATA METRIC FUNCTION
use role accountadmin;
grant create data metric function on schema public to role keeper;
grant execute data metric function on account to role keeper;
grant execute data metric function on account to role analyst;
create table secret (id int);
use role keeper;
create data metric function total(t table(c int)) returns number as 'select sum(c) from t';
alter table t add data metric function snowflake.core.null_count on (a) expectation none (value = 0),
  total on (a) expectation small (value < 5);
alter table t add data metric function snowflake.core.referential_integrity_count on (a, table(secret(id)));
--! does not exist or not authorized
alter table t add data metric function snowflake.core.max on (a) execute as role analyst;
--! role ANALYST

-- A reader attaches only under its own role, and changes only what runs under that.
use role analyst;
alter table t add data metric function snowflake.core.max on (a);
--! without OWNERSHIP
alter table t add data metric function snowflake.core.max on (a) execute as role analyst;
alter table t modify data metric function snowflake.core.max on (a) add expectation low (value < 9);
alter table t drop data metric function snowflake.core.null_count on (a);
--! without OWNERSHIP
select total(select a from t);
--! unknown function TOTAL
select * from table(system$evaluate_data_quality_expectations(ref_entity_name => 't'));
--! cannot measure
call system$wait(1, 'hours');
select metric_name from table(information_schema.data_metric_function_references()) order by 1;
--> MAX
--> NULL_COUNT
select metric_name from table(snowflake.local.data_quality_monitoring_results(ref_entity_name => 't')) order by 1;
--> MAX
--> NULL_COUNT
use role keeper;
select metric_name from table(snowflake.local.data_quality_monitoring_results(ref_entity_name => 't')) order by 1;
--> NULL_COUNT
--> TOTAL
grant usage on function total(table(int)) to role analyst;
use role analyst;
select total(select a from t);
--> 1
select count(*) from table(system$evaluate_data_quality_expectations(ref_entity_name => 't'));
--> 3

-- To know of a table is not enough, and a function lends no rights to its argument.
use role keeper;
grant insert on table t to role outsider;
grant usage on function total(table(int)) to role outsider;
use role outsider;
select total(select a from t);
--! without SELECT
select * from table(system$evaluate_data_quality_expectations(ref_entity_name => 't'));
--! without SELECT
select * from table(system$data_metric_scan(ref_entity_name => 't', argument_name => 'a', metric_name => 'snowflake.core.null_count'));
--! without SELECT
select * from table(snowflake.local.data_quality_monitoring_expectation_status(ref_entity_name => 't'));
--! without SELECT
select * from table(information_schema.data_metric_function_expectations());
--> (none)
select * from snowflake.local.data_quality_monitoring_results;
--! DATA_QUALITY_MONITORING_VIEWER
use role accountadmin;
grant application role snowflake.data_quality_monitoring_viewer to role outsider;
use role outsider;
select count(*) from snowflake.local.data_quality_monitoring_results;
--> 3

-- A copy does not run under a role that its maker lacks.
use role keeper;
create table copy like t;
select count(*), count(use_role) from table(information_schema.data_metric_function_references(ref_entity_name => 'copy'));
--> 3 | 0
drop table copy;

-- Rights are checked at each run.
revoke select on table t from role analyst;
use role accountadmin;
revoke execute data metric function on account from role keeper;
call system$wait(1, 'hours');
select metric_name, value, error_message ilike '%not authorized%' from snowflake.local.data_quality_monitoring_results
  where hour(scheduled_time) = 12;
--> MAX | NULL | TRUE
use role keeper;
select distinct schedule_status from table(information_schema.data_metric_function_references()) where use_role is null;
--> SUSPENDED_INSUFFICIENT_PRIVILEGE_TO_EXECUTE_DATA_METRIC_FUNCTION

-- Renaming a function or role reaches attachments on the tables of others.
use role accountadmin;
grant role keeper to role accountadmin;
alter table secret add data metric function total on (id);
alter role analyst rename to auditor;
use role keeper;
alter function total(table(int)) rename to grand_total;
use role accountadmin;
select ref_entity_name, metric_name, use_role from table(information_schema.data_metric_function_references())
  where metric_name <> 'NULL_COUNT';
--> SECRET | GRAND_TOTAL | NULL
--> T | GRAND_TOTAL | NULL
--> T | MAX | AUDITOR
