--@ 2025-03-01 10:01:00
create view results as select table_name, metric_name, to_char(scheduled_time, 'DD HH24:MI') as at, value,
    error_message, measurement_time
  from snowflake.local.data_quality_monitoring_results;
create table t (a int);
insert into t values (1), (null);
alter table t add data metric function snowflake.core.null_count on (a) expectation none (value = 0);
show parameters like 'DATA_METRIC_SCHEDULE' in table t;
--> DATA_METRIC_SCHEDULE | 60 MINUTE | 60 MINUTE |  |  | STRING
call system$wait(2, 'hours');
update t set a = 2 where a is null;
alter table t set data_metric_schedule = '15 MINUTE';
show parameters like 'DATA_METRIC_SCHEDULE' in table t;
--> DATA_METRIC_SCHEDULE | 15 MINUTE | 60 MINUTE | TABLE |  | STRING
call system$wait(30, 'minutes');
select to_char(measurement_time, 'HH24:MI'), table_name, argument_names, value, expectation_name, expectation_violated
  from snowflake.local.data_quality_monitoring_expectation_status order by 1;
--> 11:00 | T | ['A'] | 1 | NONE | TRUE
--> 12:00 | T | ['A'] | 1 | NONE | TRUE
--> 12:15 | T | ['A'] | 0 | NONE | FALSE
--> 12:30 | T | ['A'] | 0 | NONE | FALSE

-- The ticks that were missed make one run.
--@ 2025-03-01 15:20:00
call system$wait(1);
alter table t modify data metric function snowflake.core.null_count on (a) suspend;
call system$wait(1, 'hours');
alter table t modify data metric function snowflake.core.null_count on (a) resume;
alter table t set data_metric_schedule = '';
call system$wait(1, 'hours');
alter table t set data_metric_schedule = 'USING CRON 0 8 * * * Asia/Tokyo';
call system$wait(2, 'days');
select at from results order by measurement_time limit 10 offset 4;
--> 01 15:15
--> 01 23:00
--> 02 23:00
select count(*) from table(snowflake.local.data_quality_monitoring_results(ref_entity_name => 't', ref_entity_domain => 'table'));
--> 7
drop table t;

-- A trigger runs once at first, and then after changes, even those of a refresh.
create table src (a int) data_metric_schedule = 'trigger_on_changes';
create dynamic table d target_lag = '1 minute' warehouse = compute_wh initialize = on_schedule
  data_metric_schedule = 'TRIGGER_ON_CHANGES' as select a from src where a > 0;
alter table src add data metric function snowflake.core.row_count on ();
alter dynamic table d add data metric function snowflake.core.row_count on ();
call system$wait(10, 'minutes');
insert into src values (1);
insert into src values (2);
call system$wait(10, 'minutes');
insert into src values (-1);
--@ 2025-03-04 00:00:00
call system$wait(10, 'minutes');
--@ 2025-03-04 01:00:00
call system$wait(10, 'minutes');
select table_name, listagg(value, ',') within group (order by measurement_time) from results
  where table_name <> 'T' group by 1 order by 1;
--> D | 0,2
--> SRC | 0,2,3
select to_char(max(change_commit_time), 'DD HH24:MI') from table(snowflake.local.data_quality_monitoring_results(
  ref_entity_name => 'src', ref_entity_domain => 'table'));
--> 03 17:40
drop dynamic table d;

-- Freshness grows while nothing changes. A view sees a change that a task makes between two ticks.
alter table src set data_metric_schedule = '30 MINUTE';
alter table src drop data metric function snowflake.core.row_count on ();
alter table src add data metric function snowflake.core.freshness on ();
create view v data_metric_schedule = '30 MINUTE' as select 6 / a as q from src;
alter view v add data metric function snowflake.core.max on (q), snowflake.core.row_count on ();
create task spoil schedule = 'USING CRON 10 2 * * * UTC' as insert into src values (0);
alter task spoil resume;
insert into src values (3);
call system$wait(90, 'minutes');
select at, round(value / 60) from results where metric_name = 'FRESHNESS' order by 1;
--> 04 01:30 | 20
--> 04 02:00 | 50
--> 04 02:30 | 20

-- A metric that fails is recorded, and does not stop the others.
select at, metric_name, value, error_message ilike '%division by zero%' from results where table_name = 'V' order by 1, 2;
--> 04 01:30 | MAX | 6 | NULL
--> 04 01:30 | ROW_COUNT | 4 | NULL
--> 04 02:00 | MAX | 6 | NULL
--> 04 02:00 | ROW_COUNT | 4 | NULL
--> 04 02:30 | MAX | NULL | TRUE
--> 04 02:30 | ROW_COUNT | 5 | NULL

alter view v set data_metric_schedule = 'TRIGGER_ON_CHANGES';
--! a view cannot have TRIGGER_ON_CHANGES
alter table src set data_metric_schedule = 'often';
--! invalid DATA_METRIC_SCHEDULE
create table bad (a int) data_metric_schedule = 'USING CRON 0 0 30 2 * UTC';
--! matches no day

-- History is kept for 90 days.
drop task spoil;
drop view v;
--@ 2025-06-10 00:10:00
call system$wait(1);
select table_name, at from results;
--> SRC | 10 00:00
