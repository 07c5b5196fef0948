-- dbt names neither the kind of a relation nor that of a grantee.
create role reporter;
create table main.public.plain as select 1 as id;
create view main.public.shown as select * from plain;
create dynamic table main.public.kept target_lag = '1 hour' warehouse = compute_wh as select * from plain;
grant select on main.public.plain to reporter;
grant select on main.public.shown to reporter;
grant select on main.public.kept to reporter;
show grants on main.public.kept ->> select "privilege", "granted_to", "grantee_name" from $1 order by 1;
--> OWNERSHIP | ROLE | ACCOUNTADMIN
--> SELECT | ROLE | REPORTER

-- It grants anew after a replacement, unless it asked for COPY GRANTS.
create or replace view main.public.shown as select * from plain;
show grants on main.public.shown ->> select "privilege" from $1;
--> OWNERSHIP
create or replace transient table main.public.plain copy grants as (select 2 as id);
show grants on "MAIN"."PUBLIC"."PLAIN" ->> select "privilege" from $1 order by 1;
--> OWNERSHIP
--> SELECT
create or replace dynamic table main.public.kept target_lag = '1 hour' warehouse = compute_wh copy grants
  as (select * from plain);
create or alter dynamic table main.public.kept target_lag = '2 hours' warehouse = compute_wh as (select * from plain);
show grants on main.public.kept ->> select "grantee_name" from $1 where "privilege" = 'SELECT';
--> REPORTER

revoke select on main.public.kept from REPORTER;
show grants on main.public.kept ->> select "privilege" from $1;
--> OWNERSHIP
