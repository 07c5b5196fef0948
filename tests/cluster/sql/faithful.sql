-- The cluster gives what the local engine gives. The warehouse BIG is on the test's cluster.
create table near (k int, n number(8,2), f float);
insert into near values (1, 0, 0.5), (2, 2000, -2.5), (3, 0, 1234567.1), (4, 2000, -1e20 / 3), (5, null, null),
  (0, 0, 100000000000000.125), (-1, 0, -0.987654321), (-2, 0, -98765432.123);
create iceberg table far warehouse = big as select * from near;

select variance(n), var_pop(n) from far where k in (1, 2);
--> 2000000.0000000000 | 1000000.0000000000
create iceberg table converted warehouse = big
  as select k, f::number(38,0) a, f::number(38,2) b, f::number(38,10) c, f::number(38,18) d from far;
select count(*) from (select * from converted
  except select k, f::number(38,0), f::number(38,2), f::number(38,10), f::number(38,18) from near);
--> 0
select b from converted where k = 0;
--> 100000000000000.13
select f::number(5,0) from far;
--! too large

-- A limit keeps the order of what it reads.
with c as (select k, n from far order by k desc) select k from c where n is not null limit 2;
--> 4
--> 3
create iceberg table last_one warehouse = big
  as select n from (select n from (select * from far order by k desc limit 4) limit 2) limit 1 offset 1;
select * from last_one;
--> 2000.00

create iceberg table accented ("É" int, k int) warehouse = big;
insert into accented values (1, 1), (2, 2);
delete from accented where k = 1;
select "É" from accented;
--> 2
