-- Seeds, table models, incremental models, snapshots and tests, in the forms that dbt sends.
--@ 2025-03-10 09:00:00

-- A seed quotes its numbers. It is reloaded by TRUNCATE, or by INSERT OVERWRITE in newer versions.
create table main.public.rates (id integer,name text,rate float8,since date,active boolean);
BEGIN;
insert into main.public.rates (id, name, rate, since, active) values ('9','old','1','2020-01-01',TRUE);
COMMIT;
BEGIN;
truncate table "MAIN"."PUBLIC"."RATES";
COMMIT;
BEGIN;
insert overwrite into main.public.rates (id, name, rate, since, active) values
  ('2','it\'s','0.5','2020-01-02',FALSE),('1',NULL,'2','2020-01-03',TRUE);
insert into main.public.rates (id, name, rate, since, active) values ('3','c',NULL,NULL,TRUE);
COMMIT;
select id, name, since, active from rates order by id;
--> 1 | NULL | 2020-01-03 | TRUE
--> 2 | it's | 2020-01-02 | FALSE
--> 3 | c | NULL | TRUE

-- cluster_by puts its keys in parentheses after ORDER BY.
create or replace transient table main.public.sorted copy grants as (
    select * from (select id, active from main.public.rates) order by (active, -id)
  );
select id from sorted;
--> 2
--> 3
--> 1
alter table main.public.sorted cluster by (active, -id);
alter table main.public.sorted resume recluster;
select id, row_number() over (order by (active, id) desc) from rates order by (2, 1);
--> 3 | 1
--> 1 | 2
--> 2 | 3

-- A contract is checked by queries without rows, and then declared.
select * from (select cast(null as integer) as id) as __dbt_sbq where false limit 0;
--> (none)
create or replace transient table main.public.promised (id integer not null primary key, name text not null)
  as (select id, name from (select * from main.public.rates) as model_subq);
--! NULL
create or replace transient table main.public.copied clone main.public.rates copy grants;

-- Incremental: the new rows are a temporary view, whose columns widen and extend the table's.
create or replace transient table main.public.events as (select 1::int as id, 'a' as name, 0 as spare);
create or replace temporary view main.public.events__dbt_tmp as (
    select $1::int as id, $2 as name, true as seen from values (1, 'first'), (2, 'other')
  );
describe table main.public.events__dbt_tmp ->> select "name", "type" from $1;
--> ID | NUMBER(38,0)
--> NAME | VARCHAR(5)
--> SEEN | BOOLEAN
alter table main.public.events alter "NAME" set data type character varying(5);
alter table main.public.events add column "SEEN" BOOLEAN;
alter table main.public.events drop column "SPARE";
begin;
merge into main.public.events as DBT_INTERNAL_DEST using main.public.events__dbt_tmp as DBT_INTERNAL_SOURCE
  on ((DBT_INTERNAL_SOURCE.id = DBT_INTERNAL_DEST.id))
  when matched then update set "ID" = DBT_INTERNAL_SOURCE."ID", "NAME" = DBT_INTERNAL_SOURCE."NAME"
  when not matched then insert ("ID", "NAME", "SEEN") values ("ID", "NAME", "SEEN");
--> 1 | 1
COMMIT;
drop view if exists main.public.events__dbt_tmp cascade;

-- delete+insert with two keys, and a microbatch.
create or replace temporary table main.public.events__dbt_tmp as (select 2 as id, 'other' as name, false as seen);
begin;
delete from main.public.events as DBT_INTERNAL_DEST
  where (id, name) in (select distinct id, name from main.public.events__dbt_tmp as DBT_INTERNAL_SOURCE);
insert into main.public.events ("ID", "NAME", "SEEN") (select "ID", "NAME", "SEEN" from main.public.events__dbt_tmp);
COMMIT;
select * from events order by id;
--> 1 | first | NULL
--> 2 | other | FALSE
delete from main.public.copied DBT_INTERNAL_TARGET
  where (DBT_INTERNAL_TARGET.since >= to_timestamp_tz('2020-01-03 00:00:00+00:00'));
--> 1

-- A snapshot closes the old version of a row and adds the new one.
create or replace transient table main.public.history as (
    select id, name, md5(coalesce(cast(id as varchar), '') || '|' || name) as dbt_scd_id,
      to_timestamp_ntz(convert_timezone('UTC', current_timestamp())) as dbt_valid_from,
      nullif(dbt_valid_from, dbt_valid_from) as dbt_valid_to
    from main.public.events
  );
--@ 2025-03-11 09:00:00
create or replace temporary table main.public.history__dbt_tmp as (
    with clock as (select to_timestamp_ntz(convert_timezone('UTC', current_timestamp())) as at_time)
    select 'update' as dbt_change_type, id, name, dbt_scd_id, dbt_valid_from, at_time as dbt_valid_to
    from main.public.history, clock where id = 2
    union all
    select 'insert', 2, 'new', md5('2|new'), at_time, null from clock
  );
begin;
merge into main.public.history as DBT_INTERNAL_DEST using main.public.history__dbt_tmp as DBT_INTERNAL_SOURCE
  on DBT_INTERNAL_SOURCE.dbt_scd_id = DBT_INTERNAL_DEST.dbt_scd_id
  when matched and DBT_INTERNAL_DEST.dbt_valid_to is null and DBT_INTERNAL_SOURCE.dbt_change_type in ('update', 'delete')
    then update set dbt_valid_to = DBT_INTERNAL_SOURCE.dbt_valid_to
  when not matched and DBT_INTERNAL_SOURCE.dbt_change_type = 'insert'
    then insert ("ID", "NAME", "DBT_SCD_ID", "DBT_VALID_FROM") values ("ID", "NAME", "DBT_SCD_ID", "DBT_VALID_FROM");
commit;
select name, dbt_valid_from::date, dbt_valid_to::date from history where id = 2 order by 2;
--> other | 2025-03-10 | 2025-03-11
--> new | 2025-03-11 | NULL

select count(*) as failures, count(*) != 0 as should_warn, count(*) != 0 as should_error
  from (select id from main.public.history group by id having count(*) > 1) dbt_internal_test;
--> 1 | TRUE | TRUE
