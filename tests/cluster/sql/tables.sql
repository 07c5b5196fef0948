-- DDL and DML on Iceberg tables. The warehouse BIG is on the test's cluster.
create iceberg table stock (item varchar(5) not null, n int default 1, "at" timestamp_ntz)
  warehouse = big;
describe table stock;
--~ at \| TIMESTAMP_NTZ\(6\)
insert into stock (item) values ('nut'), ('nut'), ('nut'), ('bolt'), ('o''k');
insert into stock (item) values (null);
--! non-nullable column ITEM
insert into stock (item) select item || 'xx' from stock;
--! 'boltxx' is too long
create table deliveries as select * from values ('bolt', 5), ('pin', 2), ('o''k', 0) v(item, n);
merge into stock s using deliveries d on s.item = d.item
  when matched and d.n = 0 then delete
  when matched then update set n = s.n + d.n
  when not matched then insert (item, n) values (d.item, d.n);
--> 1 | 1 | 1
select item, n from stock order by n desc, item limit 4;
--> bolt | 6
--> pin | 2
--> nut | 1
--> nut | 1

-- What Trino lacks is computed by Firn in a query, and refused where the rows must stay there.
select initcap(s.item), d.n from stock s join deliveries d using (item) where s.n > 1 order by 1;
--> Bolt | 5
--> Pin | 2
create dynamic iceberg table d target_lag = '1 hour' warehouse = big
  as select initcap(item) as item from stock;
--! INITCAP has no faithful form on Trino
create dynamic iceberg table d target_lag = '1 hour' warehouse = big
  as select 1 / (n - 2) as share from stock;
--! Division by zero

-- A local table may read one that is on the cluster.
create dynamic table served target_lag = '1 hour' warehouse = compute_wh
  as select item, sum(n) as n from stock group by item;
--~ FULL refresh mode was selected because the query uses the Iceberg table .*STOCK
alter dynamic table served refresh;
--~ No new data
truncate table stock;
alter dynamic table served refresh;
--~ "insertedRows":0,"copiedRows":0,"deletedRows":3

begin;
delete from stock;
--! cannot be part of a transaction
rollback;
alter iceberg table stock add column more int;
--! changed on its cluster
select * from stock at (offset => -1);
--! time travel on an Iceberg table
create stream s on table stock;
--! a stream on an Iceberg table
create table copy clone stock;
--! CLONE from or to an Iceberg table
show iceberg tables;
--~ STOCK .* BIG \| MANAGED \| stock_[0-9a-f]{8} \| public
