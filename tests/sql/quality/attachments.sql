create table t (a int, b varchar);
insert into t values (1, 'x'), (null, 'y'), (5, 'y');
create view verdicts as select metric_name, expectation_name, value, expectation_violated
  from table(system$evaluate_data_quality_expectations(ref_entity_name => 'main.public.t'));
create view attached as select ref_entity_name, metric_name,
    array_to_string(transform(ref_arguments, x -> x:name), ',') as arguments, schedule_status
  from table(information_schema.data_metric_function_references());

alter table t add data metric function snowflake.core.null_count on (a) expectation none (value = 0), few (value < 2),
  snowflake.core.row_count on (), snowflake.core.accepted_values on (b, b -> b in ('x', 'it''s'))
  expectation known (value = 0 or value > 5);
select * from verdicts;
--> NULL_COUNT | NONE | 1 | TRUE
--> NULL_COUNT | FEW | 1 | FALSE
--> ACCEPTED_VALUES | KNOWN | 2 | TRUE
alter table t modify data metric function snowflake.core.null_count on (a) modify expectation none (value <= 1);
alter table t modify data metric function snowflake.core.null_count on (a) drop expectation few,
  snowflake.core.row_count on () add expectation filled (value between 1 and 3);
alter table t modify data metric function snowflake.core.accepted_values on (b) suspend;
--@
select * from verdicts;
--> NULL_COUNT | NONE | 1 | FALSE
--> ROW_COUNT | FILLED | 3 | FALSE
select count(*) from table(system$evaluate_data_quality_expectations(ref_entity_name => 't', skip_suspended_dmf => false));
--> 3
select expectation_name, expectation_expression from table(information_schema.data_metric_function_expectations(
  ref_entity_name => 't', ref_entity_domain => 'table', metric_name => 'snowflake.core.row_count'));
--> FILLED | value between 1 and 3
select * from attached;
--> T | NULL_COUNT | A | STARTED
--> T | ROW_COUNT |  | STARTED
--> T | ACCEPTED_VALUES | B | SUSPENDED
alter table t drop data metric function snowflake.core.row_count on (), snowflake.core.accepted_values on (b, b -> true);

-- A statement that fails attaches nothing.
alter table t add data metric function snowflake.core.max on (a), snowflake.core.max on (b);
--! invalid argument types for data metric function 'MAX'
alter table t add data metric function snowflake.core.null_count on (a);
--! SNOWFLAKE.CORE.NULL_COUNT ON \(A\) is already attached to MAIN.PUBLIC.T
alter table t drop data metric function snowflake.core.max on (a);
--! is not attached
alter table t add data metric function snowflake.core.max on (c);
--! column 'C' does not exist
alter table t add data metric function snowflake.core.row_count on (a);
--! takes no column
alter table t add data metric function snowflake.core.max on ();
--! needs a column
alter table t add data metric function missing on (a);
--! unknown function MAIN.PUBLIC.MISSING
create function plain(x int) returns int as 'x';
alter table t add data metric function plain on (a);
--! PLAIN is not a data metric function
alter table t add data metric function snowflake.core.max on (a) expectation e (a > 0);
--! invalid identifier 'A'
alter table t add data metric function snowflake.core.max on (a) expectation e (value + 1);
--! compares VALUE with constants
alter table t add data metric function snowflake.core.max on (a) expectation e (value < (select 1));
--! cannot hold a subquery
alter table t add data metric function snowflake.core.max on (a) expectation e (value < plain(1));
--! a user's function
set most = 1;
alter table t add data metric function snowflake.core.accepted_values on (a, a -> a < $most);
--! a variable
alter table t add data metric function snowflake.core.max on (a) expectation e (value > 0), e (value > 1);
--! expectation 'E' already exists
alter table t modify data metric function snowflake.core.null_count on (a) drop expectation e;
--! expectation 'E' does not exist
alter table t add data metric function snowflake.core.max on (a) anomaly_detection = true;
--! ANOMALY_DETECTION on a data metric function
alter table t add data metric function snowflake.core.max on (a) execute as role nobody;
--! role 'NOBODY' does not exist
alter view t add data metric function snowflake.core.max on (a);
--! table
alter table if exists missing add data metric function snowflake.core.max on (a);
select * from attached;
--> T | NULL_COUNT | A | STARTED

-- A NULL metric gives no verdict.
create or replace table t (a int) with data metric function (snowflake.core.max on (a) expectation low (value < 1));
select * from verdicts;
--> MAX | LOW | NULL | NULL
drop table t;

create table base (a int);
create view v with data metric function (snowflake.core.min on (a), snowflake.core.max on (a)) as select a from base;
create dynamic table d target_lag = downstream warehouse = compute_wh initialize = on_schedule
  with data metric function (snowflake.core.row_count on () expectation filled (value > 0)) as select a from base;
alter dynamic table d add data metric function snowflake.core.freshness on ();
alter view v add data metric function snowflake.core.freshness on ();
--! needs a column
select * from attached;
--> D | ROW_COUNT |  | STARTED
--> D | FRESHNESS |  | STARTED
--> V | MIN | A | STARTED
--> V | MAX | A | STARTED
select * from table(system$evaluate_data_quality_expectations(ref_entity_name => 'd'));
--! cannot measure SNOWFLAKE.CORE.ROW_COUNT ON \(\) of MAIN.PUBLIC.D: .*not initialized
create table half (a int) with data metric function (snowflake.core.max on (b));
--! column 'B' does not exist
show tables like 'half';
--> (none)
