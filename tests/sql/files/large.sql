-- Files of any sizes, in any order, are all read.
create stage s;
copy into @s/a from (select 1 from table(generator(rowcount => 250000))) single = true;
copy into @s/b from (select 2) single = true;
select count(*), max($1) from @s;
--> 250001 | 2
