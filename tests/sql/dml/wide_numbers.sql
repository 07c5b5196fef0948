-- Numbers are stored in 64 bits until one does not fit. Nothing of that may show.
create table t (id int, n int, d number(38, 2), s varchar);
insert into t values (1, 999999999999999999, 9999999999999999.99, 'a'), (2, -999999999999999999, -1, 'b'),
  (3, null, null, 'c');
create stream changes on table t;
create dynamic table copy target_lag = downstream warehouse = compute_wh as select * from t;
create dynamic table total target_lag = downstream warehouse = compute_wh refresh_mode = incremental
  as select s, sum(n) as n, max(d) as d from t group by s;

-- Arithmetic has all 38 digits, whatever the stored width.
select n + 1, n + n, n * n, -n - 1, n * 1.5, abs(n) + 1, coalesce(n, 0) + 1 from t where id = 1;
--> 1000000000000000000 | 1999999999999999998 | 999999999999999998000000000000000001 | -1000000000000000000 | 1499999999999999998.5 | 1000000000000000000 | 1000000000000000000
select max(n) + 1, min(n) - 1, (select max(n) from t) * 10 from t;
--> 1000000000000000000 | -1000000000000000000 | 9999999999999999990
select id, max(n) over () + id, lag(n, 1, 10000000000000000000) over (order by id) from t order by id limit 1;
--> 1 | 1000000000000000000 | 10000000000000000000
select count(*) over (order by n range between 2000000000000000000 preceding and 5 following) from t where n is not null order by 1;
--> 1
--> 2
select count(*) from t where n < 100000000000000000000000 and n in (999999999999999999, 100000000000000000000000);
--> 1
select iff(id = 1, 100000000000000000000, n), greatest(n, 100000000000000000000), nullif(n, 100000000000000000000) from t where id = 1;
--> 100000000000000000000 | 100000000000000000000 | 999999999999999999
select max(n) from (select n from t union all select 100000000000000000000);
--> 100000000000000000000
with recursive r (x) as (select n from t where id = 1 union all select x * 10 from r where x < 1e20::int)
  select max(x) from r;
--> 999999999999999999000

-- A total outgrows its column while its source still fits.
insert into t values (4, 999999999999999999, 1, 'a');
alter dynamic table total refresh;
select * from total order by s;
--> a | 1999999999999999998 | 9999999999999999.99
--> b | -999999999999999999 | -1.00
--> c | NULL | NULL

-- One statement that updates, deletes and inserts, and overflows in two columns.
merge into t using (select * from values (1, 0), (2, 1), (5, 2), (6, 3)) as m (id, k) on t.id = m.id
  when matched and k = 1 then delete
  when matched then update set n = n + 1
  when not matched then insert values (m.id, k, k * 4000000000000000, 'm');
--> 2 | 1 | 1
set merged = (select last_query_id());
select * from t order by id;
--> 1 | 1000000000000000000 | 9999999999999999.99 | a
--> 3 | NULL | NULL | c
--> 4 | 999999999999999999 | 1.00 | a
--> 5 | 2 | 8000000000000000.00 | m
--> 6 | 3 | 12000000000000000.00 | m
select id, n from t before (statement => $merged) order by id;
--> 1 | 999999999999999999
--> 2 | -999999999999999999
--> 3 | NULL
--> 4 | 999999999999999999
select id, metadata$action, metadata$isupdate from changes order by 1, 2;
--> 1 | DELETE | TRUE
--> 1 | INSERT | TRUE
--> 2 | DELETE | FALSE
--> 4 | INSERT | FALSE
--> 5 | INSERT | FALSE
--> 6 | INSERT | FALSE
alter dynamic table copy, total refresh;
select count(*) from ((select * from t minus select * from copy) union all (select * from copy minus select * from t));
--> 0
select count(*) from copy;
--> 5

-- An insert that reads its own table, in a transaction, and as a replacement.
create table own as select 1::int as a, 1::int as b, 1::int as c;
insert into own select a * 10000000000000000000, b, c from own;
--> 1
begin;
update own set b = -10000000000000000000 where a = 1;
insert into own values (2, 2, 2);
commit;
insert overwrite into own select a, b, c * 10000000000000000000 from own;
--> 3
alter table own add column e int;
update own set e = c where a = 2;
--@
select * from own order by a;
--> 1 | -10000000000000000000 | 10000000000000000000 | NULL
--> 2 | 2 | 20000000000000000000 | 20000000000000000000
--> 10000000000000000000 | 1 | 10000000000000000000 | NULL

-- A statement that fails after overflowing leaves nothing behind.
create table failing (n int, checked int not null);
insert into failing values (1, 1);
insert into failing select column1, column2 from values (10000000000000000000, 1), (2, null);
--! NULL
select * from failing;
--> 1 | 1
