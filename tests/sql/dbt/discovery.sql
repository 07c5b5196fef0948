-- What dbt asks before it builds anything, and for `docs generate` and `source freshness`.
--@ 2025-03-01 09:00:00
create database shop;
/* {"app": "dbt", "connection_name": "create_shop_marts"} */ create schema if not exists shop.marts;
create schema if not exists shop.marts /* {"app": "dbt"} */;
show terse schemas in database shop limit 10000 ->> select "name" from $1;
--> INFORMATION_SCHEMA
--> MARTS
--> PUBLIC

create table shop.marts.sales (id integer, note text) cluster by (id) comment = 'Sales';
create view shop.marts.ids as (select id from shop.marts.sales);
create dynamic table shop.marts.total target_lag = '1 day' warehouse = compute_wh
  as (select count(*) as n from shop.marts.ids);
show objects in shop.marts limit 10000
  ->> select "database_name", "schema_name", "name", "kind", "is_dynamic", "is_iceberg" from $1;
--> SHOP | MARTS | IDS | VIEW | N | N
--> SHOP | MARTS | SALES | TABLE | N | N
--> SHOP | MARTS | TOTAL | TABLE | Y | N
show objects in "SHOP"."MARTS" limit 1 from 'IDS' ->> select "name" from $1;
--> SALES
show objects in shop.marts starts with 'TOTAL' limit 1 ->> select "owner", "rows", "comment" = '' from $1;
--> ACCOUNTADMIN | 1 | TRUE

create or replace function shop.marts.twice (x float default 1) returns float language sql immutable
  as $$ select x * 2 $$;
show user functions in shop.marts ->> select "catalog_name", "schema_name", "name", "is_builtin" from $1;
--> SHOP | MARTS | TWICE | N

describe table shop.marts.ids ->> select "name", "type" from $1;
--> ID | NUMBER(38,0)
describe table shop.marts.total ->> select "name" from $1;
--> N
describe table shop.marts.absent;
--! does not exist or not authorized

with relations as (
    select table_name as "table_name", table_type, is_dynamic, comment as "about", table_owner,
        clustering_key as "stats:key", row_count, bytes is not null as has_size,
        to_varchar(convert_timezone('UTC', last_altered), 'yyyy-mm-dd HH24:MI' || 'UTC') as changed
    from shop.INFORMATION_SCHEMA.tables
    where table_schema ilike 'marts' and upper("table_name") <> 'TOTAL'
  ), columns as (
    select table_name as "table_name", column_name, ordinal_position as "place", data_type
    from shop.INFORMATION_SCHEMA.columns
  )
  select * from relations join columns using ("table_name") order by "place", 1;
--> IDS | VIEW | NO | NULL | ACCOUNTADMIN | NULL | NULL | FALSE | 2025-03-01 09:00UTC | ID | 1 | NUMBER
--> SALES | BASE TABLE | NO | Sales | ACCOUNTADMIN | LINEAR(id) | 0 | FALSE | 2025-03-01 09:00UTC | ID | 1 | NUMBER
--> SALES | BASE TABLE | NO | Sales | ACCOUNTADMIN | LINEAR(id) | 0 | FALSE | 2025-03-01 09:00UTC | NOTE | 2 | TEXT

-- LAST_ALTERED follows rows and definitions, and neither idle refreshes nor clean-up.
create view shop.public.changes as
  select table_name as identifier, to_char(last_altered, 'DD HH24') as altered, to_char(last_ddl, 'DD HH24') as defined
  from shop.information_schema.tables where table_schema = 'MARTS';
--@ 2025-03-02 10:00:00
insert into shop.marts.sales values (1, 'a'), (2, 'b');
delete from shop.marts.sales where id = 2;
--@ 2025-03-02 11:00:00
alter dynamic table shop.marts.total refresh;
comment on view shop.marts.ids is 'Ids';
call system$wait(5, 'DAYS');
--@ 2025-03-09 12:00:00
alter dynamic table shop.marts.total refresh;
select * from shop.public.changes order by 1;
--> IDS | 02 11 | 02 11
--> SALES | 02 10 | 01 09
--> TOTAL | 02 11 | 01 09
begin;
truncate table shop.marts.sales;
commit;
select altered from shop.public.changes where identifier = 'SALES';
--> 09 12

-- Query tags and a model's own warehouse.
alter session set query_tag = '{"model": "total"}';
show parameters like 'query_tag' in session ->> select "value" from $1;
--> {"model": "total"}
alter session unset query_tag;
show parameters like 'query_tag' in session ->> select "value" = '' from $1;
--> TRUE
create warehouse large;
use warehouse compute_wh;
select current_warehouse() as warehouse;
--> COMPUTE_WH

-- A script sees the state that dbt gets for a schema that is not there.
execute immediate $$ begin show objects in shop.absent; exception when other then return sqlcode || ' ' || sqlstate; end $$;
--> 2043 02000
