-- QUERY_HISTORY and its relatives.
--@ 2025-03-01 00:00:00
create table t (a int);
alter session set query_tag = 'nightly';
insert into t values (1), (2);
select a from t where a = 1 / 0;
--! division by zero
select query_type, execution_status, error_code, rows_produced, query_tag, query_text
  from table(information_schema.query_history(result_limit => 3)) where query_type <> 'UNKNOWN';
--> SELECT | FAILED_WITH_ERROR | 100051 | NULL | nightly | select a from t where a = 1 / 0
--> INSERT | SUCCESS | NULL | 2 | nightly | insert into t values (1), (2)
select user_name, role_name, warehouse_name, database_name, schema_name, session_id = current_session()
  from table(information_schema.query_history()) where query_id = last_query_id();
--> ADMIN | ACCOUNTADMIN | COMPUTE_WH | MAIN | PUBLIC | TRUE

-- The statement that asks is running, and an end to the range leaves it out.
select count(*), year(max(end_time)) from table(information_schema.query_history())
  where execution_status = 'RUNNING';
--> 1 | 1970
select count(*) from table(information_schema.query_history(end_time_range_end => current_timestamp()))
  where execution_status = 'RUNNING';
--> 0
select count(*) from table(information_schema.query_history(
  end_time_range_start => dateadd(hour, 1, current_timestamp()))) where execution_status <> 'RUNNING';
--> 0
select * from table(information_schema.query_history(result_limit => 10001));
--! RESULT_LIMIT must be from 1 to 10000
select * from table(information_schema.query_history(user_name => 'admin'));
--! unknown argument USER_NAME
select * from table(query_history());
--! did you mean INFORMATION_SCHEMA.QUERY_HISTORY

-- Secrets are left out, also of what fails.
create user u password = 'hunter' || '2';
--! syntax error
create user u password = 'hunter2 hunter2';
execute immediate $$ alter user u set password = 'hunter3 hunter3' $$;
select query_text from table(information_schema.query_history(result_limit => 3))
  where execution_status = 'SUCCESS';
--> execute immediate '***'
--> create user u password = '***'
select count(*) from snowflake.account_usage.query_history
  where query_text || coalesce(error_message, '') like '%hun' || 'ter%';
--> 0

-- A task's statement is SYSTEM's, and what a block runs in turn is not listed.
create task k warehouse = compute_wh as insert into t values (3);
execute task k;
select user_name, query_text from table(information_schema.query_history_by_warehouse())
  where user_name <> 'ADMIN';
--> SYSTEM | insert into t values (3)
begin delete from t; end;
select count(*) from table(information_schema.query_history_by_user()) where query_type = 'DELETE';
--> 0

-- It outlasts the process, and a WHERE comes before the default limit.
create view failures as select error_code from table(information_schema.query_history())
  where error_code = 100051;
--@
select * from failures;
--> 100051
select count(*) from table(information_schema.query_history_by_session());
--> 2
select count(*) > 10 from table(information_schema.query_history_by_user(user_name => 'admin'));
--> TRUE
select count(*) from table(information_schema.query_history_by_user(user_name => 'u'));
--> 0
select distinct execution_status from snowflake.account_usage.query_history order by 1;
--> FAIL
--> SUCCESS
call system$wait(8, 'days');
call system$wait(8, 'days');
select count(*) from snowflake.account_usage.query_history;
--> 1
