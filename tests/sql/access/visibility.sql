--@ 2025-01-01 00:00:00
create role r;
grant role r to user admin;
create database hidden_db;
create database d;
create schema hidden_schema;
use schema public;
create table shown (x int);
create table hidden_table (x int);
create view hidden_view as select 1 as x;
create stream hidden_stream on table hidden_table;
create stream shown_stream on table hidden_table;
create sequence hidden_sequence;
create stage hidden_stage;
create file format hidden_format;
create function hidden_function() returns int as '1';
create procedure hidden_procedure() returns int as begin end;
create task hidden_task as select 1;
execute task hidden_task;
create dynamic table hidden_dt target_lag = '1 hour' warehouse = compute_wh immutable where (x < 0) as select x from shown;
create dynamic table shown_dt target_lag = '1 hour' warehouse = compute_wh immutable where (x < 0) as select x from shown;
create table hidden_dropped (x int);
drop table hidden_dropped;
grant usage on database d to r;
grant usage on schema public to r;
grant all on shown to r;
grant select on shown_stream to r;
grant select on shown_dt to r;
use secondary roles none;
use role r;

show databases ->> select "name" from $1;
--> D
show schemas ->> select "name" from $1;
--> INFORMATION_SCHEMA
--> PUBLIC
show objects in account ->> select "name" from $1;
--> SHOWN
--> SHOWN_DT
show tables history ->> select count(*) from $1;
--> 2
show columns in database ->> select count(*) from $1;
--> 2
show streams ->> select "name", "table_name" from $1;
--> SHOWN_STREAM | No privilege or table dropped
show warehouses;
--> (none)
show sequences;
--> (none)
show stages;
--> (none)
show file formats;
--> (none)
show user functions;
--> (none)
show procedures;
--> (none)
show tasks;
--> (none)
describe schema public ->> select count(*) from $1;
--> 3
select get_ddl('database', 'd') ilike any ('%hidden%', '%shown_dt%');
--> FALSE
select (select count(*) from information_schema.tables), (select count(*) from information_schema.columns),
  (select count(*) from information_schema.views), (select count(*) from information_schema.functions),
  (select count(*) from information_schema.databases),
  (select count(*) from information_schema.object_privileges where object_name ilike 'hidden%');
--> 2 | 2 | 0 | 0 | 1 | 0
show grants to role sysadmin;
--~ CREATE DATABASE

-- No error tells a hidden object from a missing one, or suggests it.
select * from hidden_tabel;
--! not authorized$
select * from hidden_table;
--! Object 'D.PUBLIC.HIDDEN_TABLE' does not exist or not authorized$
select * from shwn;
--! did you mean SHOWN
select * from hidden_schema.nothing;
--! Schema 'D.HIDDEN_SCHEMA' does not exist or not authorized$
use database hidden_d;
--! not authorized$
select hidden_functio();
--! unknown function HIDDEN_FUNCTIO$
describe function hidden_function(int);
--! not authorized$
drop view hidden_table;
--! not authorized$
drop table if exists hidden_table;
--~ already dropped
undrop table hidden_dropped;
--! did not exist
select * from shown_stream;
--! a table that is needed does not exist or not authorized

-- SELECT reads a dynamic table; its definition and history take MONITOR.
show dynamic tables ->> select "name", "text", "warehouse", "scheduling_state" from $1;
--> SHOWN_DT | NULL | NULL | NULL
create temporary view histories as
  select name from table(information_schema.dynamic_table_refresh_history())
  union all select name from table(information_schema.dynamic_table_graph_history())
  union all select name from table(information_schema.dynamic_tables())
  union all select name from information_schema.dynamic_tables
  union all select name from table(information_schema.task_history())
  union all select table_name from information_schema.frozen_region_history;
select * from histories;
--> (none)
use role accountadmin;
grant monitor on shown_dt to r;
use role r;
select name, count(*) from histories group by 1;
--> SHOWN_DT | 5
select count(*) from histories where iff(name like 'HIDDEN%', name, '1')::int = 1;
--> 5
