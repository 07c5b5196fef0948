--@ 2025-03-01 10:00:00
create table t (n number(5, 1), s varchar, b boolean, d date);
insert into t values (1, 'a', true, '2025-02-28'), (1, '', true, '2025-02-27'), (-2, '  ', false, null),
  (0, ' ab', null, '2025-03-05'), (null, null, null, null), (null, 'a', true, null), (1, 'b', true, null),
  (5.5, 'c', false, null);

select snowflake.core.null_count(select n from t), snowflake.core.null_percent(select n from t),
  snowflake.core.not_null_count(select n from t), snowflake.core.not_null_percent(select n from t);
--> 2 | 25.000000 | 6 | 75
select snowflake.core.min(select n from t), snowflake.core.max(select n from t),
  snowflake.core.sum(select n from t), round(snowflake.core.avg(select n from t), 3),
  round(snowflake.core.median(select n from t), 1), round(snowflake.core.stddev(select n from t), 3),
  round(snowflake.core.variance(select n from t), 3);
--> -2.0 | 5.5 | 6.5 | 1.083 | 1 | 2.458 | 6.042

-- A duplicate is a value that occurs more than once, be it NULL. NULL is not a unique value.
select snowflake.core.duplicate_count(select n from t), snowflake.core.unique_count(select n from t),
  snowflake.core.duplicate_percent(select n from t), snowflake.core.unique_percent(select n from t),
  snowflake.core.duplicate_count(select n, b from t);
--> 2 | 4 | 50 | 50 | 1
select snowflake.core.blank_count(select s from t), snowflake.core.blank_percent(select s from t),
  snowflake.core.empty_string_count(select s from t), snowflake.core.untrimmed_string_count(select s from t),
  snowflake.core.string_length_min(select s from t), snowflake.core.string_length_max(select s from t),
  round(snowflake.core.string_length_avg(select s from t), 2);
--> 2 | 25.000000 | 1 | 2 | 0 | 3 | 1.29
select snowflake.core.true_count(select b from t), snowflake.core.false_percent(select b from t),
  snowflake.core.zero_percent(select n from t), snowflake.core.negative_count(select n from t),
  snowflake.core.row_count(select * from t), snowflake.core.future_timestamp_count(select d from t);
--> 4 | 25 | 12.5 | 1 | 8 | 1
select snowflake.core.freshness(select d from t where d < '2025-03-01');
--> 122400
select snowflake.core.accepted_values((select n from t), x -> x in (0, 1)),
  snowflake.core.accepted_values((select n from t), x -> x is not null and x >= 0),
  snowflake.core.referential_integrity_count((select n from t), (select 1 union all select null));
--> 2 | 3 | 3

-- Without rows, counts and shares of the values are 0, and the rest is NULL.
select snowflake.core.null_count(select n from t where false),
  snowflake.core.null_percent(select n from t where false),
  snowflake.core.unique_percent(select n from t where false),
  snowflake.core.max(select n from t where false);
--> 0 | NULL | 0 | NULL

-- A call is an expression like any other, and its query sees the caller's names.
with t as (select null as c) select snowflake.core.null_count(select c from t) + 1;
--> 2
select k, snowflake.core.null_count(select n from t where b = k) from (values (true), (false)) v (k) order by k;
--> FALSE | 0
--> TRUE | 1
create dynamic table nulls target_lag = downstream warehouse = compute_wh as
  select snowflake.core.null_count(select n from t) as n;
insert into t (s) values ('x');
alter dynamic table nulls refresh;
select * from nulls;
--> 3

select snowflake.core.min(select s from t);
--! invalid argument types for data metric function 'MIN': \(TABLE\(VARCHAR\)\); it takes \(TABLE\(NUMBER\)\)
select snowflake.core.null_count(select n, s from t);
--! invalid argument types
select snowflake.core.null_count();
--! invalid argument types
select snowflake.core.null_count(n) from t;
--! call it as NULL_COUNT\(SELECT
select snowflake.core.outlier_count(select n from t);
--! SNOWFLAKE.CORE.OUTLIER_COUNT
show data metric functions like 'null_c%' in schema snowflake.core;
--~ NULL_COUNT \| CORE

-- The rows behind a count.
select s from table(system$data_metric_scan(ref_entity_name => 't',
  metric_name => 'snowflake.core.negative_count', argument_name => 'n')) where not b;
--~ ^\s*$
select count(*) from table(system$data_metric_scan(ref_entity_name => 'main.public.t',
  metric_name => 'snowflake.core.duplicate_count', argument_name => 'n, b'));
--> 5
select n from table(system$data_metric_scan(ref_entity_name => 't', argument_name => 'n',
  metric_name => 'snowflake.core.accepted_values', argument_expression => 'n between 0 and 1')) order by n;
--> -2.0
--> 5.5
call system$wait(1, 'hours');
delete from t;
select count(*) from table(system$data_metric_scan(ref_entity_name => 't', argument_name => 'n',
  metric_name => 'snowflake.core.null_count', at_timestamp => '2025-03-01 10:30:00'));
--> 3
select * from table(system$data_metric_scan(ref_entity_name => 't', argument_name => 'n',
  metric_name => 'snowflake.core.max'));
--! SYSTEM\$DATA_METRIC_SCAN of 'snowflake.core.max'
select * from table(system$data_metric_scan(ref_entity_name => 't', argument_name => 'n',
  metric_name => 'snowflake.core.accepted_values'));
--! needs ARGUMENT_EXPRESSION
select * from table(system$data_metric_scan(ref_entity_name => 't', metric_name => 'snowflake.core.null_count'));
--! needs the argument ARGUMENT_NAME
