create table t (id int, boss int);
insert into t values (1, null), (2, 1), (3, 1);
create dynamic table lottery target_lag = downstream warehouse = compute_wh refresh_mode = auto as
  select id, random() as r from t;
--~ RANDOM at line 2, column 14
show dynamic tables like 'lottery';
select "refresh_mode", "refresh_mode_reason" from table(result_scan(last_query_id()));
--~ ^FULL \| .*RANDOM at line 2, column 14
create dynamic table refused target_lag = downstream warehouse = compute_wh refresh_mode = incremental as
  select id, uuid_string() as u from t;
--! cannot be refreshed incrementally.*UUID_STRING
select * from refused;
--! does not exist

create view levels as
  with recursive chain (id, depth) as (
    select id, 0 from t where boss is null
    union all select t.id, depth + 1 from t join chain on t.boss = chain.id)
  select * from chain;
create dynamic table refused target_lag = downstream warehouse = compute_wh refresh_mode = incremental as
  select * from levels;
--! recursive CTE CHAIN
create dynamic table depths target_lag = downstream warehouse = compute_wh refresh_mode = auto as
  select * from levels;
--~ recursive CTE CHAIN

-- A reader gets only the rows that differ, and of identical rows only as many as differ.
create dynamic table bare target_lag = downstream warehouse = compute_wh refresh_mode = full as
  select depth from depths;
create dynamic table reader target_lag = downstream warehouse = compute_wh refresh_mode = incremental as
  select depth from bare;
insert into t values (4, 2), (5, 1);
alter dynamic table reader refresh;
select * from reader order by 1;
--> 0
--> 1
--> 1
--> 1
--> 2
select refresh_action, statistics:numInsertedRows::int, statistics:numDeletedRows::int
  from table(information_schema.dynamic_table_refresh_history(name => 'depths'))
  order by data_timestamp desc limit 1;
--> FULL | 2 | 0
select refresh_action, statistics:numInsertedRows::int, statistics:numDeletedRows::int
  from table(information_schema.dynamic_table_refresh_history(name => 'reader'))
  order by data_timestamp desc limit 1;
--> INCREMENTAL | 2 | 0
delete from t where id = 3;
alter dynamic table reader refresh;
select * from reader order by 1;
--> 0
--> 1
--> 1
--> 2
select refresh_action, statistics:numInsertedRows::int, statistics:numDeletedRows::int
  from table(information_schema.dynamic_table_refresh_history(name => 'bare'))
  order by data_timestamp desc limit 1;
--> FULL | 0 | 1
select refresh_action, statistics:numInsertedRows::int, statistics:numDeletedRows::int
  from table(information_schema.dynamic_table_refresh_history(name => 'reader'))
  order by data_timestamp desc limit 1;
--> INCREMENTAL | 0 | 1

-- Several copies of one row come, and later go, beside a row that comes or goes alone.
insert into t values (6, 1), (7, 1), (8, 1), (9, 4);
alter dynamic table reader refresh;
select depth, count(*) from reader group by depth order by 1;
--> 0 | 1
--> 1 | 5
--> 2 | 1
--> 3 | 1
delete from t where id in (6, 7, 9);
alter dynamic table reader refresh;
select depth, count(*) from reader group by depth order by 1;
--> 0 | 1
--> 1 | 3
--> 2 | 1
select statistics:numInsertedRows::int, statistics:numDeletedRows::int
  from table(information_schema.dynamic_table_refresh_history(name => 'bare'))
  order by data_timestamp desc limit 2;
--> 0 | 3
--> 4 | 0

-- The rows that differ are written in the order of the clustering keys.
create dynamic table sorted target_lag = downstream warehouse = compute_wh refresh_mode = full
  cluster by (-id) as select id from t;
create stream sorted_changes on dynamic table sorted;
insert into t values (10, 1), (11, 1);
delete from t where id = 8;
alter dynamic table sorted refresh;
select id, metadata$action from sorted_changes order by id;
--> 8 | DELETE
--> 10 | INSERT
--> 11 | INSERT
