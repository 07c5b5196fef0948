-- The clock, the current objects and parameters.
--@ 2025-03-01 09:00:00
select datediff(millisecond, '2025-03-01 09:00:00'::timestamp_ltz, current_timestamp());
--> 0
select nonsense;
--! invalid identifier
select datediff(millisecond, '2025-03-01 09:00:00'::timestamp_ltz, current_timestamp());
--> 2

select current_user(), current_role(), current_warehouse(), current_database(), current_schema();
--> ADMIN | ACCOUNTADMIN | COMPUTE_WH | MAIN | PUBLIC
select current_role(1);
--! number of arguments
use role sysadmin;
create database d;
select database_owner from information_schema.databases where database_name = 'D';
--> SYSADMIN
use role sysadmn;
--! did you mean SYSADMIN
create schema s;
use main;
select current_schemas();
--> ["MAIN.PUBLIC"]
use d.s;
select current_schemas();
--> ["D.S"]
use warehouse missing;
--! does not exist
use secondary roles public, sysadmin;
select current_secondary_roles();
--> {"roles":"PUBLIC,SYSADMIN","value":"PUBLIC,SYSADMIN"}
use secondary roles all;

alter session set timezone = 'Asia/Tokyo', query_tag = 'nightly' week_start = 0;
select hour(current_timestamp());
--> 18
alter session set timezone = 'Mars/Olympus';
--! Mars/Olympus
alter session set query_tag = 'lost', two_digit_century_start = 1950;
--! TWO_DIGIT_CENTURY_START other than '1970' is not supported
alter session set timezon = 'UTC';
--! did you mean TIMEZONE
alter session set use_cached_result = 'maybe';
--! TRUE or FALSE
alter session unset timezone;
show parameters;
select "key", "value" from table(result_scan(last_query_id())) where "level" = 'SESSION' order by 1;
--> QUERY_TAG | nightly
--> WEEK_START | 0

-- A new session starts afresh, and standard objects that were dropped stay dropped.
drop warehouse compute_wh;
--@ 2025-03-02 09:00:00
select current_role(), current_warehouse(), current_database();
--> ACCOUNTADMIN | NULL | MAIN
