-- Which lags are accepted, and what the scheduler makes of them.
--@ 2025-03-01 09:00:00
create table t as select 1::int as a;
create dynamic table bad target_lag = '99 milliseconds' warehouse = compute_wh as select a from t;
--! 100 milliseconds
create dynamic table bad warehouse = compute_wh as select a from t;
--! TARGET_LAG
create dynamic table up target_lag = '10 minutes' warehouse = compute_wh as select a from t;
create dynamic table mid target_lag = downstream warehouse = compute_wh as select a from up;
--~ will not refresh
create view over_mid as select a from mid;

-- A lag may not be shorter than one upstream, even past a view and a DOWNSTREAM table.
create dynamic table low target_lag = '9 minutes' warehouse = compute_wh as select a from over_mid;
--! LOW \(9 minutes\).*UP \(10 minutes\)
create dynamic table low target_lag = '10 minutes' warehouse = compute_wh as select a from over_mid;
--> Dynamic table LOW successfully created.
alter dynamic table low set target_lag = '1 minute';
--! cannot be shorter

-- Raising the one upstream is only warned of, and the reader keeps its lag.
alter dynamic table up set target_lag = '1 hour';
--~ Warning: .*LOW \(10 minutes\) reads .*UP \(1 hour\)
create or alter dynamic table up target_lag = '1 hour' warehouse = compute_wh as select a from t;
--~ refreshes it more often
create or replace dynamic table up target_lag = '1 day' warehouse = compute_wh as select a from t;
--~ refreshes it more often
insert into t values (2);
call system$wait(10, 'MINUTES');
select count(*) from low;
--> 2
alter dynamic table up set target_lag = '10 minutes';
--> Statement executed successfully.

-- A new lag holds from then on.
alter dynamic table up set target_lag = '100 milliseconds';
insert into t values (3);
call system$wait(100, 'MILLISECONDS');
select count(*) from up;
--> 3
alter dynamic table low set target_lag = '2 days';
alter dynamic table up set target_lag = downstream;
call system$wait(6, 'DAYS');
select maximum_lag_sec between 86400 and 172800, time_above_target_lag_sec from table(information_schema.dynamic_tables(name => 'low'));
--> TRUE | 0.000

-- SCHEDULER = DISABLE cuts the graph.
alter dynamic table mid set scheduler = disable target_lag = '1 day';
--! SCHEDULER = DISABLE
alter dynamic table mid set scheduler = disable;
insert into t values (4);
call system$wait(2, 'DAYS');
alter dynamic table low refresh;
alter dynamic table mid refresh;
select (select count(*) from up), (select count(*) from mid), (select count(*) from low);
--> 3 | 3 | 3
alter dynamic table mid set scheduler = enable;
--! TARGET_LAG
alter dynamic table mid set scheduler = enable target_lag = downstream;
call system$wait(2, 'DAYS');
select count(*) from low;
--> 4

-- INITIALIZE = ON_SCHEDULE, down a chain.
create dynamic table lazy target_lag = downstream warehouse = compute_wh initialize = on_schedule as select a from t;
create dynamic table lazier target_lag = '1 hour' warehouse = compute_wh initialize = on_schedule as select sum(a) as s from lazy;
select s from lazier;
--! not initialized
call system$wait(1, 'HOURS');
select s from lazier;
--> 10

call system$wait(-1);
--! from 0 seconds
call system$wait(1, 'FORTNIGHTS');
--! not a unit
