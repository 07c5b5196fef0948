-- When rows only come, a sum stays NULL until it meets a value, and keeps it when it meets NULL.
create table t (g int, x number(5, 2));
insert into t values (1, null), (2, null), (3, 1.5), (4, 2.5);
create dynamic table totals target_lag = downstream warehouse = compute_wh refresh_mode = incremental as
  select g, sum(x) as s, sum(distinct x) as d, count(x) as n from t group by g;
insert into t values (1, null), (2, 7), (3, null), (4, 8), (5, null), (6, 9), (6, 9);
alter dynamic table totals refresh;
select * from totals order by g;
--> 1 | NULL | NULL | 0
--> 2 | 7.00 | 7.00 | 1
--> 3 | 1.50 | 1.50 | 1
--> 4 | 10.50 | 10.50 | 2
--> 5 | NULL | NULL | 0
--> 6 | 18.00 | 9.00 | 2

-- Groups 1 and 3 gained a row, but show no change.
select statistics:numInsertedRows::int, statistics:numDeletedRows::int
  from table(information_schema.dynamic_table_refresh_history(name => 'totals'))
  order by data_timestamp desc limit 1;
--> 4 | 2

-- Values become NULL and NULLs values, so the counts move both ways at once.
update t set x = iff(x is null, 1, null) where g in (1, 3, 6);
alter dynamic table totals refresh;
select * from totals where g in (1, 3, 6) order by g;
--> 1 | 2.00 | 1.00 | 2
--> 3 | 1.00 | 1.00 | 1
--> 6 | NULL | NULL | 0
