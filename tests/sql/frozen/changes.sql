create table src (day date, amount number(6, 2), note varchar);
insert into src values ('2020-01-01', 1, 'a'), ('2020-02-01', 2, 'b'), ('2020-03-01', 3, 'c');
create dynamic table d target_lag = downstream warehouse = compute_wh frozen where (day < '2020-01-15') as select day, amount from src;
create dynamic table total target_lag = downstream warehouse = compute_wh as select sum(amount) as total from d;
create view latest as select name, refresh_action, statistics:numInsertedRows::int as inserted,
    statistics:numHeldBackRows::int as held_back
  from table(information_schema.dynamic_table_refresh_history())
  qualify row_number() over (partition by name order by data_timestamp desc) = 1;

-- Widening takes in what was posted, and rebuilds nothing.
update src set amount = 20 where note = 'b';
alter dynamic table d set immutable where (day <= '2020-02-01');
update src set amount = amount + 100;
alter dynamic table total refresh;
select * from latest order by 1;
--> D | INCREMENTAL | 1 | 4
--> TOTAL | INCREMENTAL | 1 | 0
select total from total;
--> 124.00
set seal = (select system$frozen_digest('d'));

-- A new column is computed for active rows, is no drift, and leaves the digest alone.
create or alter dynamic table d target_lag = downstream warehouse = compute_wh frozen where (day <= '2020-02-01') as select day, amount, note from src;
select count(*) from table(frozen_drift('d'));
--> 4
alter dynamic table total refresh;
select name, refresh_action, inserted from latest order by 1;
--> D | REINITIALIZE | 1
--> TOTAL | INCREMENTAL | 0
update src set amount = 1 where note = 'a';
select * from table(frozen_drift('d')) order by amount;
--> 2020-02-01 | 20.00 | NULL | DELETE
--> 2020-02-01 | 120.00 | b | INSERT

-- So do a wider type, and a query that keeps other state.
alter table src alter column amount set data type number(20, 2);
create or alter dynamic table d target_lag = downstream warehouse = compute_wh frozen where (day <= '2020-02-01')
  as select day, max(amount) as amount, max(note) as note from src group by day;
alter dynamic table d refresh;
insert into src values ('2020-03-01', 12345678901.5, 'z'), ('2020-01-01', 9, 'z');
alter dynamic table d refresh;
select *, system$frozen_digest('d') = $seal from d order by 1;
--> 2020-01-01 | 1.00 | NULL | TRUE
--> 2020-02-01 | 20.00 | NULL | TRUE
--> 2020-03-01 | 12345678901.50 | z | TRUE

-- Shrinking says what it thaws, and lets in what was kept out.
alter dynamic table d set frozen where (day < '2020-01-15');
--~ 1 frozen row was thawed
alter dynamic table d refresh;
select * from d where day = '2020-02-01';
--> 2020-02-01 | 120.00 | b
create or alter dynamic table d target_lag = downstream warehouse = compute_wh as select day, max(amount) as amount, max(note) as note from src group by day;
--~ 1 frozen row was thawed
alter dynamic table d refresh;
select amount, metadata$is_frozen from d where day = '2020-01-01';
--> 9.00 | FALSE
select action, old_predicate, new_predicate, row_count from information_schema.frozen_region_history order by event_time;
--> SET | NULL | day < '2020-01-15' | NULL
--> WIDEN | day < '2020-01-15' | day <= '2020-02-01' | 1
--> SHRINK | day <= '2020-02-01' | day < '2020-01-15' | 1
--> REMOVE | day < '2020-01-15' | NULL | 1

-- A source cannot take a column away from frozen rows.
create dynamic table everything target_lag = downstream warehouse = compute_wh frozen where (day < '2020-01-15') as select * from src;
alter table src drop column note;
alter dynamic table everything refresh;
--! NOTE .* frozen rows would lose it
select count(note) from everything;
--> 5

-- Rows that would fail the query do no harm inside the region.
create table raw as select '2020-01-01'::date as day, '1'::varchar as n;
create dynamic table parsed target_lag = downstream warehouse = compute_wh frozen where (day < '2021-01-01') as select day, n::int as n from raw;
insert into raw values ('2020-01-02', 'oops'), ('2021-01-02', '2');
alter dynamic table parsed refresh;
select sum(n) from parsed;
--> 3

-- Nor with a predicate that calls a function, or where the failing value lies below a join or union.
create table raw_sales as select '2020-01-01'::date as day, '1'::varchar as n, 1 as shop;
create table shops as select 1 as shop, 10::int as weight;
create dynamic table by_year target_lag = downstream warehouse = compute_wh frozen where (year(day) < 2021) as select day, n::int as n from raw_sales;
create dynamic table by_text target_lag = downstream warehouse = compute_wh frozen where (to_char(day) like '2020%') as select day, n::int as n from raw_sales;
create dynamic table weighted target_lag = downstream warehouse = compute_wh frozen where (date_trunc('month', day) < '2021-01-01') as
  select day, sum(n * weight) as n from (select day, shop, n::int as n from raw_sales) join shops using (shop) group by day;
create dynamic table twice target_lag = downstream warehouse = compute_wh frozen where (year(day) < 2021) as
  select day, n::int as n from raw_sales union all select day, shop from raw_sales where n::int > 0;
create dynamic table in_full target_lag = downstream warehouse = compute_wh refresh_mode = full frozen where (year(day) < 2021) as
  select day, sum(n::int * weight) as n from raw_sales left join shops using (shop) group by day;
create dynamic table one_row target_lag = downstream warehouse = compute_wh refresh_mode = full frozen where (year(day) < 2021) as
  select '2020-01-01'::date as day, count(*) as n from raw_sales;
insert into raw_sales values ('2020-01-02', 'oops', 1), ('2021-01-02', '2', 1);
alter dynamic table by_year, by_text, weighted, twice, in_full, one_row refresh;
select (select sum(n) from by_year), (select sum(n) from by_text), (select sum(n) from weighted), (select sum(n) from twice);
--> 3 | 3 | 30 | 5
select (select sum(n) from in_full), (select listagg(n, ',') from one_row);
--> 30 | 1
delete from raw_sales where n = 'oops';
update shops set weight = 100;
alter dynamic table by_year, weighted refresh;
select (select sum(n) from by_year), (select sum(n) from weighted);
--> 3 | 210

-- The predicate meets no row that a join drops, and does not change how rows are numbered.
create table texts as select $1::varchar as s, $2::int as shop from values ('2020-01-01', 1), ('2021-01-01', 1), ('no date', 77);
create secure view dated as select day, shop from (select s::date as day, shop from texts) join shops using (shop);
create dynamic table of_view target_lag = downstream warehouse = compute_wh refresh_mode = full frozen where (year(day) < 2021) as select * from dated;
create dynamic table numbered target_lag = downstream warehouse = compute_wh refresh_mode = full frozen where (to_char(shop) like '1%') as select shop, seq4() as n from texts;
insert into texts values ('2021-02-02', 1), ('2021-02-03', 2);
alter dynamic table of_view, numbered refresh;
select (select count(*) from of_view), (select listagg(n, ',') within group (order by n) from numbered);
--> 3 | 0,1,2,4
