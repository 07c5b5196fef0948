-- The system roles.
show grants ->> select "role", "granted_to", "grantee_name" from $1;
--> ACCOUNTADMIN | USER | ADMIN
show roles ->> select "name", "is_default", "is_current", "is_inherited", "assigned_to_users", "granted_roles" from $1;
--> ACCOUNTADMIN | Y | Y | N | 1 | 2
--> PUBLIC | N | N | Y | 0 | 0
--> SECURITYADMIN | N | N | Y | 0 | 1
--> SYSADMIN | N | N | Y | 0 | 0
--> USERADMIN | N | N | Y | 0 | 0
drop role sysadmin;
--! insufficient privileges
alter role public rename to everyone;
--! insufficient privileges
revoke role accountadmin from user admin;
--! the system made
revoke create database on account from role sysadmin;
--! the system made
use role sysadmin;
create role r;
--! CREATE ROLE, as secondary roles cannot create
use secondary roles none;
create database d;
use role useradmin;
create role low comment = 'first';
create or alter role low;
create role if not exists low;
create role high;
show roles like 'low' ->> select "owner", "comment" from $1;
--> USERADMIN |
create database e;
--! CREATE DATABASE

-- A hierarchy has no cycles.
grant role low to role high;
grant role high to role low;
--! cycle
grant role low to role low;
--! cycle
use role high;
--! not granted to user ADMIN
use secondary roles high;
--! not granted to user ADMIN
grant role high to user admin;
show grants of role low ->> select "role", "granted_to", "grantee_name", "granted_by" from $1;
--> LOW | ROLE | HIGH | USERADMIN
use role high;
select is_role_in_session('LOW'), is_role_in_session('low'), is_role_in_session('SYSADMIN'), is_role_in_session('PUBLIC');
--> TRUE | FALSE | FALSE | TRUE
select role_name from d.information_schema.enabled_roles;
--! does not exist or not authorized
use secondary roles all;
select is_role_in_session('SYSADMIN'), is_granted_to_invoker_role('SYSADMIN'), invoker_role(), current_secondary_roles();
--> TRUE | FALSE | HIGH | {"roles":"ACCOUNTADMIN","value":"ALL"}
select current_available_roles();
--> ["ACCOUNTADMIN","HIGH","LOW","PUBLIC","SECURITYADMIN","SYSADMIN","USERADMIN"]
use secondary roles useradmin;

-- Ownership follows a role's new name, and goes to whoever drops the role.
use role accountadmin;
grant usage on database d to role low;
grant all on schema d.public to role low;
use role low;
create table d.public.t (a int);
create table d.public.gone (a int);
drop table d.public.gone;
alter role low rename to lower;
select current_role();
--> LOWER
show tables in d.public ->> select "name", "owner" from $1;
--> T | LOWER
use secondary roles none;
select role_name from d.information_schema.enabled_roles;
--> LOWER
--> PUBLIC
use secondary roles all;
drop role lower;
--! current role
use role securityadmin;
drop role lower;
create role lower;
undrop table d.public.gone;
--! CREATE TABLE
show tables history in d.public ->> select "name", "owner" from $1;
--> GONE | SECURITYADMIN
--> T | SECURITYADMIN
show grants to role lower;
--> (none)

-- A session that loses its role goes on with PUBLIC.
use role high;
revoke role high from user admin;
select current_role();
--> PUBLIC

-- Database roles.
use role accountadmin;
create database role d.reader;
create or alter database role d.base comment = 'all';
grant database role d.base to database role d.reader;
grant usage on schema d.public to database role d.base;
grant select on all tables in database d to database role d.reader;
grant role high to database role d.reader;
--! only what is in its own database
grant usage on database main to database role d.reader;
--! only what is in its own database
grant database role d.reader to role high;
grant role high to user admin;
create view d.public.v as select is_database_role_in_session('BASE') as b from t;
grant ownership on view d.public.v to database role d.reader;
alter database role d.reader rename to viewer;
alter view d.public.v rename to main.public.v;
--! another database
show views in d.public ->> select "owner", "owner_role_type" from $1;
--> VIEWER | DATABASE_ROLE
show database roles in database d ->> select "name", "granted_to_roles", "granted_database_roles", "comment" from $1;
--> BASE | 0 | 0 | all
--> VIEWER | 1 | 1 |
insert into d.public.t values (1);
create database copy clone d;
grant application role snowflake.data_quality_monitoring_viewer to role high;
grant database role snowflake.data_metric_user to role high;
grant database role snowflake.nothing to role high;
--! does not exist
--@
show grants to role high ->> select "privilege", "granted_on", "name" from $1;
--> USAGE | APPLICATION_ROLE | SNOWFLAKE.DATA_QUALITY_MONITORING_VIEWER
--> USAGE | DATABASE_ROLE | D.VIEWER
--> USAGE | DATABASE_ROLE | SNOWFLAKE.DATA_METRIC_USER
grant database role copy.viewer to role high;
drop database d;
use role high;
use secondary roles none;
select * from copy.public.v;
--> TRUE
show databases ->> select "name" from $1;
--> COPY

-- A data metric that runs as a role follows it too, and not its name.
use role accountadmin;
create table main.public.measured (a int);
grant usage on database main to role high;
grant usage on schema main.public to role high;
grant select on main.public.measured to role high;
use secondary roles all;
alter table main.public.measured add data metric function snowflake.core.null_count on (a) execute as role high;
alter role high rename to higher;
select * from table(main.information_schema.data_metric_function_references(ref_entity_name => 'main.public.measured', ref_entity_domain => 'table'));
--~ HIGHER
