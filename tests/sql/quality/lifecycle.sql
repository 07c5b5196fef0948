create view attached as select ref_entity_schema_name || '.' || ref_entity_name as relation,
    metric_schema_name || '.' || metric_name as metric,
    array_to_string(transform(ref_arguments, x -> x:name), ',') as arguments, schedule_status
  from table(information_schema.data_metric_function_references());
create schema s;
create data metric function orphans(c table(id int), p table(id int)) returns number as
  'select count(*) from c where id not in (select id from p)';
create table parent (id int);
create table child (pid int, other int);
insert into parent values (1);
insert into child values (1, 0), (2, 0);
alter table child add data metric function orphans on (pid, table(parent(id))) expectation none (value = 0);

-- An attachment follows each of its parts to a new name.
alter table child rename column pid to parent_id;
alter table parent rename column id to pk;
alter table parent rename to parents;
alter table child rename to children;
alter function orphans(table(int), table(int)) rename to strays;
alter schema s rename to r;
select * from main.public.attached;
--> R.CHILDREN | R.STRAYS | PARENT_ID,PARENTS,PK | STARTED
select value from table(system$evaluate_data_quality_expectations(ref_entity_name => 'r.children'));
--> 1

-- The clone of a schema uses its own function and tables.
create schema copy clone r;
insert into copy.parents values (2);
select value from table(system$evaluate_data_quality_expectations(ref_entity_name => 'copy.children'));
--> 0
select relation, metric from main.public.attached;
--> COPY.CHILDREN | COPY.STRAYS
--> R.CHILDREN | R.STRAYS
drop schema copy;
use schema r;

drop function strays(table(int), table(int));
--! cannot drop the data metric function MAIN.R.STRAYS while it is attached
create or replace data metric function strays(c table(id int), p table(id int)) returns number as '42';
select value from table(system$evaluate_data_quality_expectations(ref_entity_name => 'children'));
--> 42

create table cloned clone children;
create table alike like children;
create table selected as select * from children;
select relation from main.public.attached;
--> R.ALIKE
--> R.CHILDREN
--> R.CLONED
create or replace table alike (parent_id int);
drop table cloned;
create or alter table children (parent_id int, other int, added int);
select relation from main.public.attached;
--> R.CHILDREN

-- One that has lost a part waits for it.
drop table parents;
select schedule_status from main.public.attached;
--> SUSPENDED_TABLE_DOES_NOT_EXIST_OR_NOT_AUTHORIZED
undrop table parents;
alter table children drop column parent_id;
select schedule_status from main.public.attached;
--> SUSPENDED_TABLE_COLUMN_DOES_NOT_EXIST_OR_NOT_AUTHORIZED
alter table children drop data metric function strays on (parent_id, table(parents(pk)));
drop function strays(table(int), table(int));
undrop table cloned;
select relation, schedule_status from main.public.attached;
--> R.CLONED | SUSPENDED_DATA_METRIC_FUNCTION_DOES_NOT_EXIST_OR_NOT_AUTHORIZED
drop table cloned;

create view v as select other from children;
create dynamic table d target_lag = downstream warehouse = compute_wh as select other from children;
alter view v add data metric function snowflake.core.max on (other);
alter table d add data metric function snowflake.core.max on (other);
create or alter view v as select other, added from children;
create or alter dynamic table d target_lag = downstream warehouse = compute_wh as select other, added from children;
create dynamic table e clone d;
select relation from main.public.attached;
--> R.D
--> R.E
--> R.V
create or replace view v as select other, added from children;
select relation from main.public.attached;
--> R.D
--> R.E
