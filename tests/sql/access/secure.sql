create role r;
grant role r to user admin;
create database d;
create table pay (id int, team text, amount text, _snowflake_deleted boolean);
insert into pay values (1, 'R', '10', false), (2, 'BOARD', 'top secret', false), (3, 'R', '30', false);
create table members (team text, role_name text);
insert into members values ('R', 'R'), ('BOARD', 'ACCOUNTADMIN');
create secure view by_join as select id, amount from pay join members using (team) where role_name = current_role();
create secure view by_subquery as
  select id, amount from pay where team in (select team from members where is_role_in_session(role_name));
create secure view by_filter as select id, amount from pay where md5(team) = md5('R');
create view wrapper as select * from by_join;
create secure function rows_for_r() returns table (id int, amount text) as
  $$ select id, amount from pay join members using (team) where role_name = 'R' $$;
grant usage on database d to r;
grant all on schema public to r;
grant usage on warehouse compute_wh to r;
grant select on all views in schema public to r;
grant usage on all functions in schema public to r;
use secondary roles none;
use role r;

-- An expression of the reader's never meets a hidden row.
select id from by_join where amount::int > 15;
--> 3
select id from by_subquery where 1 / (id - 2) > 0;
--> 3
select id from by_filter where amount::int > 15;
--> 3
select id from wrapper where amount::int > 15;
--> 3
select id from table(rows_for_r()) where amount::int > 15;
--> 3
select id from by_join join (select 30 as n) on amount::int = n;
--> 3
select (select id from by_subquery where amount::int = n) from (values (30)) as v (n);
--> 3
select sum(amount::int), count(try_to_number(amount)) from by_join;
--> 40 | 2

-- Its definition is its owner's alone.
show views ->> select "name", "text" <> '' from $1;
--> BY_FILTER | FALSE
--> BY_JOIN | FALSE
--> BY_SUBQUERY | FALSE
--> WRAPPER | TRUE
select count(view_definition) from information_schema.views;
--> 1
select function_definition from information_schema.functions;
--> NULL
describe function rows_for_r() ->> select count(*) from $1 where "property" = 'body';
--> 0
select get_ddl('function', 'rows_for_r()');
--! insufficient privileges
select get_ddl('schema', 'public') ilike '%members%';
--> FALSE

-- A dynamic table over it is incremental, and gives nothing away either.
create table rates as select 1::int as id, 2::int as rate;
create dynamic table mine target_lag = '1 hour' warehouse = compute_wh refresh_mode = incremental as
  select id, amount::int * rate as n from by_join join rates using (id) where amount::int > 0;
--> Dynamic table MINE successfully created.
create dynamic table closed target_lag = '1 hour' warehouse = compute_wh refresh_mode = incremental
  immutable where (amount::int < 20) as select id, amount from by_join;
insert into rates values (2, 2), (3, 2), (4, 2);
use role accountadmin;
insert into pay values (4, 'R', '40', false), (5, 'BOARD', 'more secrets', false);
use role r;
alter dynamic table mine, closed refresh;
select * from mine order by id;
--> 1 | 20
--> 3 | 60
--> 4 | 80
select count(*) from closed;
--> 3
select distinct refresh_action, inputs_with_changed_data, route_reason
  from table(information_schema.dynamic_table_refresh_history(name => 'mine')) where refresh_trigger = 'MANUAL';
--> INCREMENTAL | NULL | NULL
select distinct inputs from table(information_schema.dynamic_table_graph_history());
--> NULL
explain dynamic table mine;
--! SECURE

-- An error in the definition shows no value of a row.
use role accountadmin;
create table raw (k int, written text);
insert into raw values (1, '2021-05-01'), (2, 'hidden');
create secure view all_days as select written::date as day from raw;
create secure function day_of(n int) returns date as $$ select max(written::date) from raw where k = n $$;
create secure function all_of() returns table (day date) as $$ select written::date from raw $$;
create secure function fussy(n int) returns int language python runtime_version = '3.11' handler = 'f' as $$
def f(n):
    raise ValueError('hidden')
$$;
create secure function made_up(n int) returns date as $$ ('hidden' || n)::date $$;
create secure view squares as select (k * 98765432109876543210) * 98765432109876543210 as n from raw;
grant select on all views in schema public to r;
grant usage on all functions in schema public to r;
select * from all_days;
--! 'hidden' is not recognized
use role r;
select * from all_days;
--! a date is not recognized; the details are withheld, as a secure object is read$
select day_of(2);
--! a date is not recognized; the details are withheld
select * from table(all_of());
--! a date is not recognized; the details are withheld
select fussy(1);
--! a Python function failed; the details are withheld
create table copied as select * from all_days;
--! a date is not recognized; the details are withheld
select * from squares;
--! out of range.*the details are withheld
create table loaded (day date);
create stage files;
copy into @files from (select 1);
copy into loaded from (select made_up($1::int) from @files);
--! column DAY: a date is not recognized; the details are withheld
execute immediate $$ begin
    let latest date := (select max(day) from all_days);
  exception when other then return sqlerrm ilike '%hidden%' or sqlerrm not ilike '%withheld%';
  end $$;
--> FALSE
create dynamic table days target_lag = '1 hour' warehouse = compute_wh as select day from all_days;
--! a date is not recognized; the details are withheld
create dynamic table days target_lag = '1 hour' warehouse = compute_wh initialize = on_schedule as
  select day from all_days;
alter dynamic table days refresh;
--! a date is not recognized; the details are withheld
alter dynamic table days refresh;
--! a date is not recognized; the details are withheld
select distinct state_message ilike '%hidden%'
  from table(information_schema.dynamic_table_refresh_history(name => 'days'));
--> FALSE
-- Errors that quote no value are kept, and so are those of the next statement.
select 1 / (id - 1) from by_join;
--! Division by zero
create table checked (id int, constraint is_high check (id > 5));
insert into checked select id from by_join;
--! violates CHECK constraint IS_HIGH
begin;
select count(*) from by_join;
--> 3
select 'mine'::date;
--! 'mine' is not recognized
rollback;

-- Nor do the errors of a broken definition.
use role accountadmin;
alter table members rename to people;
select * from by_join;
--! MEMBERS
use role r;
select * from wrapper;
--! view D.PUBLIC.WRAPPER: error in secure object; its owner can see the cause$
describe view wrapper;
--! no longer valid: error in secure object
select * from table(rows_for_r());
--! ROWS_FOR_R: error in secure object
alter dynamic table mine refresh;
--! error in secure object
