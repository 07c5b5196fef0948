-- Databases, schemas and warehouses.
create database shop comment = 'sales';
--> Database SHOP successfully created.
select current_database(), current_schema();
--> SHOP | PUBLIC
create database shop;
--! 'SHOP' already exists
create database if not exists shop;
--> SHOP already exists, statement succeeded.
create or replace database if not exists shop;
--! IF NOT EXISTS cannot be combined
create schema "";
--! name cannot be empty
create schema raw;
--> Schema RAW successfully created.
select current_schema();
--> RAW
create schema nowhere.raw;
--! NOWHERE.*does not exist
create table orders (id int);
select count(*) from shop.raw.orders;
--> 0

-- Replacing a container leaves none of its contents reachable.
create or replace schema raw;
select * from orders;
--! does not exist
create table orders as select 1 as id;

-- The session follows its own renames.
alter schema raw rename to landing;
alter database shop rename to store;
select current_database(), current_schema(), id from orders;
--> STORE | LANDING | 1
alter schema landing rename to main.landing;
select current_database(), id from main.landing.orders;
--> MAIN | 1
alter schema landing rename to public;
--! already exists

-- A swap exchanges the contents.
alter schema landing swap with public;
select id from public.orders;
--> 1
alter database main swap with store;
select current_database(), current_schema(), id from store.public.orders;
--> MAIN | PUBLIC | 1

drop schema landing;
--! does not exist
use schema store.landing;
drop schema landing cascade;
--> LANDING successfully dropped.
select current_database(), current_schema();
--> STORE | PUBLIC
drop database store;
select current_database(), current_schema();
--> NULL | NULL
create table t (a int);
--! current database
drop database if exists store;
--> Drop statement executed successfully (STORE already dropped).

create table main.information_schema.t (a int);
--! INFORMATION_SCHEMA is read-only
drop schema main.information_schema;
--! INFORMATION_SCHEMA is read-only
create or replace schema main.information_schema;
--! INFORMATION_SCHEMA is read-only

create warehouse etl with warehouse_size = 'xlarge' auto_suspend = 60, initially_suspended = true;
--> Warehouse ETL successfully created.
show warehouses;
select "name", "state", "size", "auto_suspend", "is_current" from table(result_scan(last_query_id())) order by 1;
--> COMPUTE_WH | STARTED | X-Small | 600 | N
--> ETL | SUSPENDED | X-Large | 60 | Y
alter warehouse resume if suspended;
alter warehouse etl set size = small;
alter warehouse etl unset auto_suspend;
show warehouses like 'etl';
select "state", "size", "auto_suspend" from table(result_scan(last_query_id()));
--> STARTED | Small | 600
alter warehouse etl set warehouse_size = enormous;
--! Invalid value 'ENORMOUS' for WAREHOUSE_SIZE
alter warehouse etl set auto_suspnd = 1;
--! did you mean AUTO_SUSPEND
drop warehouse etl;
select current_warehouse();
--> NULL
alter warehouse suspend;
--! no current warehouse
