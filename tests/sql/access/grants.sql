create role a;
create role b;
create role c;
grant role a, b, c to user admin;
create database d;
create table t (x int);
create dynamic table dt target_lag = '1 hour' warehouse = compute_wh as select x from t;
grant usage on database d to public;
grant usage on all schemas in database d to role public;
--> Statement executed successfully. 1 objects affected.
use secondary roles none;

grant selec on table t to role a;
--! invalid privilege SELEC for the object type TABLE; did you mean SELECT
grant insert on dynamic table dt to role a;
--! invalid privilege INSERT
grant select on dynamic table t to role a;
--! is a table, not a dynamic table
grant select on table t to role nobody;
--! Role 'NOBODY' does not exist
grant select on table t to share s;
--! not supported
grant select, ownership on table t to role a;
--! by itself
grant select on all tables in schema public to role a;
--> Statement executed successfully. 1 objects affected.
grant all privileges on dt to a;
show grants to role a ->> select "privilege", "granted_on", "name", "granted_to", "grantee_name", "grant_option", "granted_by" from $1;
--> MONITOR | DYNAMIC_TABLE | D.PUBLIC.DT | ROLE | A | false | ACCOUNTADMIN
--> OPERATE | DYNAMIC_TABLE | D.PUBLIC.DT | ROLE | A | false | ACCOUNTADMIN
--> SELECT | DYNAMIC_TABLE | D.PUBLIC.DT | ROLE | A | false | ACCOUNTADMIN
--> SELECT | TABLE | D.PUBLIC.T | ROLE | A | false | ACCOUNTADMIN
revoke all on all dynamic tables in database d from role a;
select grantee, table_name, privilege_type, is_grantable from information_schema.table_privileges order by all;
--> A | T | SELECT | NO
--> ACCOUNTADMIN | DT | OWNERSHIP | YES
--> ACCOUNTADMIN | T | OWNERSHIP | YES

-- The grant option.
use role a;
grant select on t to role b;
--! SELECT WITH GRANT OPTION
use role accountadmin;
grant select on t to role a with grant option;
grant select on t to role sysadmin;
use role a;
grant all on t to role b with grant option;
revoke select on t from role sysadmin;
--! insufficient privileges
use role b;
grant select on t to role c;
use role accountadmin;
show grants on t ->> select "privilege", "grantee_name", "granted_by" from $1;
--> OWNERSHIP | ACCOUNTADMIN | ACCOUNTADMIN
--> SELECT | A | ACCOUNTADMIN
--> SELECT | B | A
--> SELECT | C | B
--> SELECT | SYSADMIN | ACCOUNTADMIN
revoke select on t from role a restrict;
--! CASCADE
revoke grant option for select on t from role a cascade;
revoke select on t from role sysadmin;
show grants on table t ->> select "grantee_name", "grant_option" from $1 where "privilege" = 'SELECT';
--> A | false

-- Grants stay with an object whatever its name, and pass to another only by COPY GRANTS.
create table u (x int);
alter table t swap with u;
alter table u rename to w;
drop table w;
undrop table w;
create or alter table w (x int, y int);
create or replace table w copy grants as select 1 as x;
create table plain_clone clone w;
create table kept_clone clone w copy grants;
create view v as select 1 as x;
create view v2 as select 1 as x;
create function f() returns int as '1';
grant select on all views in schema public to a;
grant usage on function f() to a;
create or replace view v as select 1 as x;
create or replace view v2 copy grants as select 2 as x;
create or replace function f() copy grants returns int as '2';
grant select on dt to a;
create or replace dynamic table dt target_lag = '1 hour' warehouse = compute_wh copy grants as select x from t;
create schema twin clone public;
show grants to role a ->> select "name" from $1 where "name" not like '%TWIN%';
--> D.PUBLIC.DT
--> D.PUBLIC.F()
--> D.PUBLIC.KEPT_CLONE
--> D.PUBLIC.W
--> D.PUBLIC.V2
show grants to role a ->> select count(*) from $1 where "name" like 'D.TWIN.%';
--> 5
use schema public;

-- Future grants: a schema's take the place of its database's.
grant select on future tables in database d to role b;
grant usage on future schemas in database d to role public;
create schema fresh;
create table by_database (x int);
grant insert on future tables in schema fresh to role c;
grant ownership on future views in schema fresh to role c;
grant ownership on future views in schema fresh to role b;
--! revoke that first
create table by_schema (x int);
create view owned as select 1 as x;
show future grants in schema fresh ->> select "privilege", "grant_on", "name", "grantee_name" from $1;
--> INSERT | TABLE | D.FRESH.<TABLE> | C
--> OWNERSHIP | VIEW | D.FRESH.<VIEW> | C
revoke insert on future tables in schema fresh from role c;
select object_name, privilege_type, grantee from information_schema.object_privileges
  where object_schema = 'FRESH' and grantee <> 'ACCOUNTADMIN' order by all;
--> BY_DATABASE | SELECT | B
--> BY_SCHEMA | INSERT | C
--> OWNED | OWNERSHIP | C
grant inherited select on all tables in schema fresh to role a;
use role a;
select count(*) from by_schema;
--> 0
use role accountadmin;
revoke inherited select on all tables in schema fresh from role a;
use role a;
select count(*) from by_schema;
--! does not exist or not authorized

-- Ownership.
use role accountadmin;
grant ownership on table by_database to role a;
--! dependent grant of SELECT
revoke ownership on table by_database from role accountadmin;
--! cannot be revoked
grant ownership on table by_database to role a copy current grants;
grant ownership on table by_schema to role a revoke current grants;
show grants on by_database ->> select "privilege", "grantee_name", "granted_by" from $1;
--> OWNERSHIP | A | A
--> SELECT | B | A
show grants on by_schema ->> select count(*) from $1;
--> 1
select * from by_schema;
--! insufficient privileges
use role a;
grant ownership on table by_schema to role accountadmin;
--! only to a role that the session has

-- In a managed access schema its owner decides.
use role accountadmin;
create schema managed with managed access;
show schemas like 'managed' ->> select "options" from $1;
--> MANAGED ACCESS
grant create table on schema managed to role a;
grant ownership on schema managed to role b copy current grants;
use role a;
create table mine (x int);
grant select on mine to role c;
--! managed access schema
use role b;
grant select on mine to role c;
grant select on future views in schema managed to role c;
create or replace table mine (x int);
--! OWNERSHIP

-- A user's own privileges count while the secondary roles are ALL.
use role accountadmin;
revoke role a, b, c from user admin;
grant select on mine to user admin;
select * from mine;
--! insufficient privileges
use secondary roles all;
select * from mine;
--> (none)
