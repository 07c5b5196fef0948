--@ 2025-03-01 09:00:00
create table t as select $1::int as k, $2::int as v from values (1, 10), (2, 20), (2, 30);
create dynamic table copied target_lag = downstream warehouse = compute_wh as select * from t;
create dynamic table biggest target_lag = '1 hour' warehouse = compute_wh
  as select max(s) as s from (select k, sum(v) as s from copied group by k);
create dynamic table dice target_lag = '1 hour' warehouse = compute_wh as select k, random() as r from t;

-- EXPLAIN DYNAMIC TABLE
insert into t values (3, 1);
delete from t where k = 1;
alter dynamic table copied refresh;
explain dynamic table biggest;
select "stage", "reads", "stored_rows", "pending_changes", "note" from table(result_scan(last_query_id()));
--> 1 | MAIN.PUBLIC.COPIED | 2 | MAIN.PUBLIC.COPIED: +1 -1 | NULL
--> 2 | stage 1 | 1 | NULL | NULL
explain dynamic table biggest;
--~ running totals
explain dynamic table dice;
--~ full.*FULL, because.*RANDOM at line 1
explain dynamic table t;
--! not a dynamic table

-- EXPLAIN CHANGES of a refresh covers the tables upstream.
explain changes alter dynamic table biggest refresh;
select "operation", "domain", "name", "effects"[0]:properties::string from table(result_scan(last_query_id()));
--> ALTER | DYNAMIC_TABLE | "MAIN"."PUBLIC"."BIGGEST" | {"effective_refresh_action":"INCREMENTAL","effective_refresh_action_is_incremental":true,"is_expect_failure":false,"refresh_mode":"ADAPTIVE"}
--> REFRESH | DYNAMIC_TABLE | "MAIN"."PUBLIC"."COPIED" | {"effective_refresh_action":"NO_DATA","effective_refresh_action_is_incremental":true,"is_expect_failure":false,"refresh_mode":"ADAPTIVE"}
alter dynamic table biggest, dice refresh;
explain changes using tabular alter dynamic table biggest set target_lag = '1 hour';
--~ ALTER.*NO_DATA
insert into t values (4, 1);
explain changes alter dynamic table biggest refresh;
--~ BIGGEST.*\WINCREMENTAL\W, .effective
alter dynamic table biggest, dice refresh;

-- DDL on a source reaches all its readers.
explain changes alter table t drop column v;
select "operation", "name", "effects"[0]:properties:effective_refresh_action::string from table(result_scan(last_query_id())) order by 2;
--> REFRESH | "MAIN"."PUBLIC"."BIGGEST" | FAILURE
--> REFRESH | "MAIN"."PUBLIC"."COPIED" | REINITIALIZE
--> REFRESH | "MAIN"."PUBLIC"."DICE" | NO_DATA
--> ALTER | "MAIN"."PUBLIC"."T" | NULL
explain changes create or replace table t (k int, v int);
--~ COPIED.*REINITIALIZE.*replaced by MAIN.PUBLIC.T
explain changes drop table t;
--~ BIGGEST.*FAILURE.*upstream table MAIN.PUBLIC.COPIED
explain changes drop warehouse compute_wh;
--~ DICE.*FAILURE.*COMPUTE_WH
explain changes create or alter dynamic table copied target_lag = downstream warehouse = compute_wh as select * from t where k > 2;
--~ ALTER.*COPIED.*REINITIALIZE

-- It computes no first refresh, and changes nothing, in the store or in the session.
explain changes create dynamic table fresh target_lag = '1 day' warehouse = compute_wh as select 1 / (k - k) as x from copied;
--~ CREATE.*FRESH.*action\W+CREATE
explain changes create schema extra;
--~ CREATE . SCHEMA
explain changes drop schema public;
explain changes alter dynamic table copied suspend;
select current_schema(), current_warehouse(), (select sum(v) from t), count(*), max(scheduling_state) from information_schema.dynamic_tables;
--> PUBLIC | COMPUTE_WH | 52 | 3 | ACTIVE
alter dynamic table biggest refresh;
--~ No new data \| 0

explain changes alter dynamic table copied set target_lag = '1 day' warehouse = absent;
--! ABSENT
explain changes delete from t;
--! not supported
explain changes using json drop table t;
--! not supported
begin;
delete from t;
explain changes drop table t;
--! inside a transaction
rollback;
select count(*) from t;
--> 4
