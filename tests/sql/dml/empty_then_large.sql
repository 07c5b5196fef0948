-- One statement writes no row, then many, then a few. The last value makes the table's storage
-- wider, which copies the rows that are not yet committed.
create table numbers as select seq8() i from table(generator(rowcount => 250000));
create table inserted (i int);
insert all
  when i % 7 = 9 then into inserted
  when true then into inserted
  when i = 1 then into inserted values (100000000000000000000000000)
select i from numbers;
select count(*) from inserted;
--> 250001

create stage s;
copy into @s/a from (select 'i') single = true;
copy into @s/b from numbers single = true header = true;
copy into @s/c from (select 1) single = true header = true;
copy into @s/d from (select 100000000000000000000000000) single = true header = true;
create table copied (i int);
copy into copied from @s file_format = (type = csv skip_header = 1);
select count(*) from copied;
--> 250002
