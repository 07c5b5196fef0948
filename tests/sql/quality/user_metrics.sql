create table orders (id int, customer int, amount number(6, 2), note varchar);
create table customers (id int);
insert into orders values (1, 1, 10.50, 'x'), (2, 2, 4.25, 'yy'), (3, 9, null, null);
insert into customers values (1), (2);

create data metric function spread(t table(c number)) returns number comment = 'max less min' as
  $$ select max(c) - min(c) from t $$;
--> Function SPREAD successfully created.
select spread(select amount from orders), spread(select id from orders);
--> 6.25 | 2
create data metric function orphans(child table(id int), parent table(id int)) returns number as
  'select count(*) from child where id not in (select id from parent)';
select orphans((select customer from orders), (select id from customers));
--> 1

-- A body may read a parameter twice, and other tables. A parameter hides a table of its name.
create data metric function above_average(orders table(c number)) returns number as
  $$ with mean as (select avg(c) as m from orders)
     select count(*) + (select count(*) from customers) from orders, mean where c > m $$;
with customers as (select 1) select above_average(select id from orders);
--> 3
create data metric function twice_spread(t table(c number)) returns number as $$ 2 * spread(select c from t) $$;
select twice_spread(select id from orders);
--> 4

-- Overloads, beside an ordinary function of the same name.
create data metric function spread(t table(c varchar)) returns number as
  $$ select max(length(c)) - min(length(c)) from t $$;
create function spread(c number) returns number as '-c';
select spread(select note from orders), spread(select id from orders), spread(7);
--> 1 | 2 | -7
select spread(select id, amount from orders);
--! invalid argument types for data metric function 'SPREAD'

show data metric functions like 'spread';
select "arguments", "is_data_metric", "max_num_arguments" from table(result_scan(last_query_id())) order by 1;
--> SPREAD(TABLE(NUMBER)) RETURN NUMBER | Y | 1
--> SPREAD(TABLE(VARCHAR)) RETURN NUMBER | Y | 1
describe function orphans(table(number), table(number));
--~ signature \| \(CHILD TABLE\(ID NUMBER\), PARENT TABLE\(ID NUMBER\)\)
set ddl = get_ddl('function', 'spread(table(number))');
select $ddl;
--~ CREATE OR REPLACE DATA METRIC FUNCTION SPREAD\(T TABLE\(C NUMBER\)\)
drop function spread(table(number));
select spread(select note from orders);
--> 1
execute immediate $ddl;
alter function spread(table(number)) set secure;
--@
select spread(select amount from orders);
--> 6.25
create or alter data metric function spread(t table(c number)) returns number as 'select max(c) from t';
select spread(select amount from orders);
--> 10.50
drop data metric function spread(t table(c number));
drop function spread(table(number));
--! SPREAD\(TABLE\(NUMBER\)\)' does not exist

create data metric function bad(t table(c int)) returns varchar as 'select 1';
--! return a NUMBER
create data metric function bad(t table(c int)) returns number as 'select max(d) from t';
--! invalid identifier 'D'
create data metric function bad(t table(c int)) returns number as 'select c, c from t';
--! 2 columns
create data metric function bad(t table(c date)) returns number as 'select count_if(c < current_date) from t';
--! must be deterministic
create data metric function bad(t table(c int)) returns number as 'select max(c + random()) from t';
--! must be deterministic
create data metric function bad(t table(c int), t table(d int)) returns number as '1';
--! T is declared twice
create data metric function bad(c int) returns number as '1';
--! TABLE
create data metric function bad(t table(c int)) returns number as 'bad(select c from t)';
--! cycle
