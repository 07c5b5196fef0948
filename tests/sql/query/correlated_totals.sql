-- An aggregate without keys gives one row for each outer row, also where no inner row matches.
create table o (k int, s text);
create table i (s text);
insert into o values (1, 'x'), (2, 'y');
insert into i values ('y');

select k, m from o, lateral (select s as m from i where i.s = o.s union all select min(s) from i where i.s = o.s)
  order by 1, 2;
--> 1 | NULL
--> 2 | y
--> 2 | y
select k, count(*) from o,
  lateral (select min(s) from i where i.s = o.s union all select max(s) from i where i.s = o.s) group by 1 order by 1;
--> 1 | 2
--> 2 | 2
select k, m from o, lateral (select min(s) as m from i where i.s = o.s group by rollup (s)) order by 1;
--> 1 | NULL
--> 2 | y
--> 2 | y
select k, a, b from o,
  lateral (select * from (select count(*) as a from i where i.s = o.s), (select count(s) as b from i where i.s = o.s))
  order by 1;
--> 1 | 0 | 0
--> 2 | 1 | 1
select k, (select m is null from (select s as m from i where false union all select min(s) from i where i.s = o.s))
  from o order by 1;
--> 1 | TRUE
--> 2 | FALSE
select k, (select i.s from (select min(s) from i where i.s = o.s), i) from o order by 1;
--> 1 | y
--> 2 | y
select k, (select row_number() over (order by m) from (select min(s) as m from i where i.s = o.s)) from o order by 1;
--> 1 | 1
--> 2 | 1

-- The same holds for outer rows that can be computed only once, and for those in an order.
create view once as select k, s from o where random() is not null;
select k, m from once o, lateral (select s as m from i where i.s = o.s union all select min(s) from i where i.s = o.s)
  order by 1, 2;
--> 1 | NULL
--> 2 | y
--> 2 | y
select k, (select i.s from (select min(s) from i where i.s = o.s), i) from once o order by 1;
--> 1 | y
--> 2 | y
select k, (select i.s from (select min(s) from i where i.s = o.s), i) from (select * from o order by k desc) o;
--> 2 | y
--> 1 | y
