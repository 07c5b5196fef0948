-- Large inserts take a parallel path in the engine. Empty ones around them must hide no rows.
create table numbers as select seq8()::int as i from table(generator(rowcount => 300000));

create table empty_last (i int);
insert all when i >= 0 then into empty_last when i < 0 then into empty_last select i from numbers;
insert into empty_last select i from numbers;
select count(*) from empty_last where i % 2 < 2;
--> 600000

create table empty_first (i int);
insert all when i < 0 then into empty_first when i >= 0 then into empty_first when i < 5 then into empty_first
  select i from numbers;
select count(*) from empty_first where i % 2 < 2;
--> 300005

create table pending (i int);
begin;
insert into pending select i from numbers where i % 7 = 9;
insert into pending select i from numbers;
insert into pending select i from numbers where i % 7 = 9;
insert into pending select i from numbers;
select count(*) from pending where i % 2 < 2;
--> 600000
commit;
select count(*) from pending where i % 2 < 2;
--> 600000

-- Widening a field copies the rows that were there, which are none.
create table widened as select iff(i = 7, 1e20::int, i) as i from numbers;
select count(*), max(i) from widened where i % 2 < 2;
--> 300000 | 100000000000000000000
