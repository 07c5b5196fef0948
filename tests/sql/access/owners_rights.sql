--@ 2025-01-01 00:00:00
create role builder;
create role reader;
grant role builder, reader to user admin;
create database d;
create table src as select 1::int as x;
create table log (who text);
grant usage on database d to public;
grant usage on schema public to public;
grant all on schema public to builder;
grant usage on warehouse compute_wh to builder;
grant select on src to builder;
grant insert on log to builder;
use secondary roles none;

use role builder;
create view v as select x, current_role() as reader, invoker_role() as invoker from src;
create dynamic table dt target_lag = '1 minute' warehouse = compute_wh as select x from src;
create procedure note() returns text as begin insert into log select current_role(); return current_user(); end;
create procedure climb() returns text as begin use role accountadmin; end;
create task tk schedule = '1 minute' as insert into log select current_role() || x from src;
alter task tk resume;
--! EXECUTE TASK
grant select on v to reader;
grant select, operate on dt to reader;
grant usage on all procedures in schema public to reader;

use role reader;
select * from v;
--> 1 | READER | BUILDER
call note();
--> ADMIN
select * from table(result_scan(-2));
--> 1 | READER | BUILDER
call climb();
--! not authorized to change roles
select current_role();
--> READER
create temporary function f() returns int language python handler = 'f' as 'def f(): return 1';
--! CREATE FUNCTION
-- A caller's temporary table does not stand in for what an owner reads.
create temporary table src as select 99 as x;
grant select on src to builder;
select x from v;
--> 1
drop table src;

-- An owner that loses a privilege.
use role accountadmin;
grant execute task on account to builder;
revoke select on src from builder;
insert into src values (2);
use role builder;
alter task tk resume;
use role reader;
select * from v;
--! failure during expansion of view D.PUBLIC.V: Object 'D.PUBLIC.SRC' does not exist or not authorized
alter dynamic table dt refresh;
--! 'D.PUBLIC.SRC' does not exist or not authorized
call system$wait(6, 'minutes');
show dynamic tables ->> select "scheduling_state" from $1;
--> SUSPENDED
select * from dt;
--> 1

-- And has it again.
use role accountadmin;
select distinct state from table(information_schema.task_history(error_only => true));
--> FAILED
grant select on src to builder;
call system$wait(1, 'minutes');
select distinct who from log order by 1;
--> BUILDER
--> BUILDER1
--> BUILDER2
revoke usage on warehouse compute_wh from builder;
use role reader;
select sum(x) from dt;
--> 3
alter dynamic table dt refresh;
--! Warehouse 'COMPUTE_WH' does not exist or not authorized

-- A task that changes hands is suspended.
use role accountadmin;
grant ownership on task tk to role accountadmin;
show tasks ->> select "state" from $1;
--> suspended
use role builder;
create task follower after tk as select 1;
--! does not exist or not authorized

-- A clone holds what its maker could read, and what it copies from others becomes its maker's.
use role accountadmin;
grant create database on account to reader;
use role reader;
create database mine clone d;
show objects in mine.public ->> select "name", "owner" from $1;
--> DT | READER
--> V | READER
