-- The life of a dynamic table under dbt, which compares what SHOW gives with its model as text.
--@ 2025-03-10 09:00:00
create table orders (id int, day date, gone boolean);
insert into orders values (2, '2025-03-01', false), (1, '2025-03-10', false), (3, '2025-03-10', true);
create or replace view main.public.staged as (
    select id, day from main.public.orders where not gone -- soft deletes
  );
create dynamic table main.public.live target_lag = '1 minute' warehouse = COMPUTE_WH
  refresh_mode = AUTO initialize = ON_CREATE scheduler = 'ENABLE' as (
    with source as (select * from main.public.staged) select * from source
  ) /* {"app": "dbt", "node_id": "model.shop.live"} */;
create dynamic table main.public.daily target_lag = '1 minute' warehouse = COMPUTE_WH
  refresh_mode = INCREMENTAL initialize = ON_CREATE
  as (select day, count(*) as n from main.public.live group by day);
show dynamic tables like 'DAILY' in schema "MAIN"."PUBLIC"
  ->> select "name", "schema_name", "database_name", "text" ilike 'create dynamic%', "target_lag", "warehouse",
    "initialization_warehouse", "refresh_mode", "immutable_where", "cluster_by" = '', "scheduler" from $1;
--> DAILY | PUBLIC | MAIN | TRUE | 1 minute | COMPUTE_WH | NULL | INCREMENTAL | NULL | TRUE | NULL

-- The next run replaces the view, and alters whatever is spelled otherwise than SHOW spells it.
create or replace view main.public.staged ("ID" comment $$The key$$, "DAY" comment $$$$) copy grants as (
    select id, day from main.public.orders where not gone
  ) /* {"app": "dbt", "dbt_version": "another"} */;
comment on view main.public.staged is $$Orders that still exist$$;
alter dynamic table "MAIN"."PUBLIC"."LIVE" set target_lag = '60 seconds' warehouse = compute_wh;
comment on dynamic table main.public.live is $$Live orders$$;
alter table main.public.live alter "ID" comment $$The key$$, "DAY" comment $$$$;
describe table main.public.live ->> select "name", "comment" from $1;
--> ID | The key
--> DAY | NULL

-- A lag that is raised for a whole project reaches the upstream table first.
alter dynamic table "MAIN"."PUBLIC"."LIVE" set target_lag = '5 minutes';
--~ Warning: MAIN.PUBLIC.DAILY \(1 minute\) reads MAIN.PUBLIC.LIVE \(5 minutes\)
alter dynamic table "MAIN"."PUBLIC"."DAILY" set target_lag = '5 minutes' initialization_warehouse = compute_wh;
--> Statement executed successfully.
alter dynamic table "MAIN"."PUBLIC"."DAILY" unset initialization_warehouse;

alter dynamic table "MAIN"."PUBLIC"."LIVE" set immutable where (day < current_date() - 7);
alter dynamic table "MAIN"."PUBLIC"."LIVE" cluster by (id, day);
show dynamic tables like 'LIVE' in schema "MAIN"."PUBLIC" ->> select "immutable_where", "cluster_by", "target_lag" from $1;
--> day < current_date() - 7 | LINEAR(id, day) | 5 minutes

-- LINEAR(...) never equals the model's text, so the keys come on every run. They sort nothing again.
insert into orders values (0, '2025-03-10', false);
alter dynamic table main.public.daily refresh;
alter dynamic table "MAIN"."PUBLIC"."LIVE" cluster by (id,  day);
select id from live;
--> 1
--> 2
--> 0
alter dynamic table "MAIN"."PUBLIC"."LIVE" drop clustering key;
alter dynamic table "MAIN"."PUBLIC"."LIVE" cluster by (id);
select id from live;
--> 0
--> 1
--> 2

-- The example's materialization states the whole definition on every run.
create or alter dynamic table main.public.daily warehouse = COMPUTE_WH scheduler = enable refresh_mode = auto
  initialize = on_create target_lag = '5 minutes'
  as (select day, count(*) as n from main.public.live group by day);
alter dynamic table main.public.daily refresh;
select count(*) from table(information_schema.dynamic_table_refresh_history())
  where refresh_trigger <> 'CREATION' and refresh_action not in ('NO_DATA', 'INCREMENTAL');
--> 0
create or alter dynamic table main.public.daily warehouse = COMPUTE_WH target_lag = '5 minutes'
  as (select day, count(*) as n, max(id) as newest from main.public.live group by day);
alter dynamic table main.public.daily refresh;
select * from daily order by day;
--> 2025-03-01 | 1 | 2
--> 2025-03-10 | 2 | 1
alter dynamic table "MAIN"."PUBLIC"."LIVE" unset immutable where;

-- --full-refresh, and a model without a lag, which dbt refreshes itself.
create or replace transient dynamic table main.public.live warehouse = COMPUTE_WH refresh_mode = AUTO
  initialize = ON_CREATE scheduler = 'DISABLE' cluster by (id) immutable where (id < 0) copy grants
  as (select * from main.public.staged where id > 0);
alter dynamic table main.public.live refresh;
show tables like 'LIVE' in schema "MAIN"."PUBLIC" ->> select "kind" from $1;
--> TRANSIENT
show dynamic tables like 'LIVE' in schema "MAIN"."PUBLIC" ->> select "target_lag", "scheduler" from $1;
--> NULL | DISABLE
alter dynamic table "MAIN"."PUBLIC"."LIVE" set target_lag = 'downstream' scheduler = 'ENABLE';
show dynamic tables like 'LIVE' in schema "MAIN"."PUBLIC" ->> select "target_lag", "scheduler" from $1;
--> DOWNSTREAM | ENABLE

-- To a table and back, under a reader.
drop dynamic table if exists "MAIN"."PUBLIC"."LIVE";
create or replace transient table main.public.live as (select * from main.public.staged where id = 2);
alter dynamic table main.public.daily refresh;
select sum(n) from daily;
--> 1
drop dynamic table if exists main.public.live__dbt_tmp;
create dynamic table main.public.live__dbt_tmp target_lag = '1 minute' warehouse = COMPUTE_WH
  as (select * from main.public.staged);
drop table if exists "MAIN"."PUBLIC"."LIVE__dbt_backup" cascade;
alter table "MAIN"."PUBLIC"."LIVE" rename to "MAIN"."PUBLIC"."LIVE__dbt_backup";
alter dynamic table main.public.live__dbt_tmp rename to main.public.live;
drop table if exists "MAIN"."PUBLIC"."LIVE__dbt_backup" cascade;
alter dynamic table main.public.daily refresh;
select sum(n) from daily;
--> 3

-- Macros rename and comment any relation with ALTER TABLE, which does no more than its own ALTER.
alter table main.public.daily rename to main.public.by_day;
alter table main.public.by_day set comment = 'By day';
alter table main.public.by_day cluster by (day);
alter table main.public.staged rename to main.public.stage_one;
alter table main.public.stage_one alter "DAY" comment 'The day';
show objects in main.public ->> select "name", "kind", "is_dynamic", "comment" from $1 where "comment" <> '';
--> BY_DAY | TABLE | Y | By day
--> STAGE_ONE | VIEW | N | Orders that still exist
alter table by_day alter n set data type int;
--! only the comment of a dynamic table's column
alter table stage_one cluster by (id);
--! is a view, not a table
