-- ROWS_FROM, as the script of `firn export` uses it.
--@ 2026-03-15 12:00:00
create table source (day date, n int);
insert into source values ('2026-02-27', 1), ('2026-02-28', 2), ('2026-03-14', 3);
create table saved (day date, n int comment 'kept');
insert into saved values ('2026-02-27', 10), ('2026-02-28', 20), ('2026-03-14', 30);

-- The region stands where it was furthest, and the next refresh recomputes only what is outside it.
create dynamic table d target_lag = '1 hour' warehouse = compute_wh
  immutable where (day < current_date() - 1) rows_from = 'saved'
  data_timestamp = '2026-03-15 11:00 +00:00' frozen_as_of = '2026-03-15, 2026-02-01'
  as select * from source;
select n, metadata$is_frozen from d order by 1;
--> 10 | TRUE
--> 20 | TRUE
--> 30 | FALSE
describe dynamic table d;
--~ kept
select action, row_count from information_schema.frozen_region_history order by 1;
--> BACKFILL | 2
--> SET | NULL
alter dynamic table d refresh;
select refresh_action, route_reason from table(information_schema.dynamic_table_refresh_history());
--> REINITIALIZE | the rows were imported
insert into source values ('2026-03-15', 4);
alter dynamic table d refresh;
--~ "insertedRows":1,"copiedRows":0,"deletedRows":0
select sum(n) from d;
--> 37

create dynamic table later target_lag = downstream warehouse = compute_wh
  rows_from = 'saved' data_timestamp = '2026-03-16' as select * from source;
--! not in the future
create dynamic table odd target_lag = downstream warehouse = compute_wh
  rows_from = 'saved' data_timestamp = 'soon' as select * from source;
--! line 2.*'soon'
create dynamic table chained target_lag = downstream warehouse = compute_wh
  rows_from = 'd' as select * from source;
--! is a dynamic table, not a table
create dynamic table alone target_lag = downstream warehouse = compute_wh
  data_timestamp = '2026-03-01' as select * from source;
--! DATA_TIMESTAMP
create or alter dynamic table d target_lag = '1 hour' warehouse = compute_wh
  rows_from = 'saved' as select * from source;
--! only makes a new table
create dynamic table orphan target_lag = downstream warehouse = compute_wh
  rows_from = 'saved' data_timestamp = '2026-03-01' as select * from missing;
--~ its refreshes will fail
select count(*) from orphan;
--> 3

-- It takes SELECT on the rows.
create role maker;
grant role maker to role sysadmin;
grant usage on database main to role maker;
grant usage, create dynamic table on schema public to role maker;
grant usage on warehouse compute_wh to role maker;
grant insert on table saved to role maker;
use role maker;
use secondary roles none;
create dynamic table peek target_lag = downstream warehouse = compute_wh
  rows_from = 'saved' data_timestamp = '2026-03-01' as select 1 as n;
--! SELECT
