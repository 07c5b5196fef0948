-- Changing a table's columns.
--@ 2025-03-01 09:00:00
create table t (id number(2), name varchar(3));
insert into t values (1, 'ann'), (22, null);
alter table t add column city text, score int default 5;
--> Statement executed successfully.
alter table t add column if not exists city int;
alter table t add note text;
select * from t order by id;
--> 1 | ann | NULL | 5 | NULL
--> 22 | NULL | NULL | 5 | NULL
alter table t add column extra int, city int;
--! Duplicate column name 'CITY'
alter table t add column needed int not null;
--! NEEDED cannot be NOT NULL
alter table t drop column city, note;
alter table t drop column if exists city;
alter table t drop column nam;
--! did you mean NAME

-- A name that is used again does not bring back old values.
alter table t drop column score;
alter table t add column score int;
alter table t rename column name to who;
alter table t rename column who to id;
--! Duplicate column name 'ID'
select id, who, score from t order by id;
--> 1 | ann | NULL
--> 22 | NULL | NULL

alter table t alter column id set data type number(1);
--! out of (representable )?range
alter table t alter id number(30), who type varchar(10);
insert into t (id, who) values (123456789012345678901234, 'bernadette');
alter table t modify column who varchar(5);
--! length cannot be reduced
alter table t alter column id type number(30,2);
--! scale cannot change
alter table t alter column id type text;
--! only its length or precision
alter table t alter column who set not null;
--! WHO cannot be NOT NULL
alter table t alter column id set not null;
insert into t (who) values ('x');
--! non-nullable
alter table t alter (column id drop not null, column who comment 'first name');
insert into t (who) values ('x');

alter table t cluster by (id, upper(who));
alter table t drop column who;
--! clustering key
alter table t rename column id to n;
--! clustering key
alter table t drop clustering key;
alter table t drop column score;
--@ 2025-03-01 10:00:00
select * from t order by id;
--> 1 | ann
--> 22 | NULL
--> 123456789012345678901234 | bernadette
--> NULL | x
alter table t drop column id, who;
--! only column
alter table if exists missing add column a int;
alter table missing add column a int;
--! does not exist

-- CREATE OR ALTER states the whole target and keeps the rows.
create or alter table u (a int, b varchar(1), c int) comment = 'first' change_tracking = true;
--> Table U successfully created.
insert into u values (1, 'x', 2);
create or alter table u (a int not null, b varchar(9), d int default 4);
--> Statement executed successfully.
select * from u;
--> 1 | x | 4
show tables like 'u';
select "comment" = '', "change_tracking" from table(result_scan(last_query_id()));
--> TRUE | ON
create or alter table u (b varchar(9), a int);
--! columns keep their order
create or alter table u (z int, a int);
--! new ones come last
create or alter transient table u (a int);
--! TRANSIENT
select * from u;
--> 1 | x | 4

-- A deleted row is still part of the past, so it must fit too.
create table narrowed (x number(5));
insert into narrowed values (1), (12345);
delete from narrowed where x > 1;
alter table narrowed alter column x type number(2);
--! 12345.*kept for time travel
