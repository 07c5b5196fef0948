-- What a cluster's warehouse takes, and who may set it. Nothing here reaches the cluster.
create warehouse big engine = 'trino' url = 'https://127.0.0.1:1' catalog = 'lake'
  user = 'etl' password = 'hidden';
select get_ddl('warehouse', 'big');
--> create or replace warehouse BIG CATALOG='lake' ENGINE='TRINO' URL='https://127.0.0.1:1' USER='etl';

create warehouse w engine = 'spark';
--! 'TRINO' or 'LOCAL'
create warehouse w engine = 'trino' catalog = 'lake';
--! needs a URL and a CATALOG
create warehouse w url = 'http://127.0.0.1:1' catalog = 'lake';
--! need ENGINE = 'TRINO'
alter warehouse big set url = 'https://127.0.0.1:1/v1';
--! URL must be http\[s\]://host
alter warehouse big set url = 'http://127.0.0.1:1';
--! sent only to an https:// URL
alter warehouse big set access_token = 'other';
--! not both
alter warehouse big unset user;
--! PASSWORD needs a USER
alter warehouse big set user = 'a\r\nX-Header: b';
--! USER must be one line

-- Each kind of table has its kind of warehouse.
create table t (n int);
create dynamic table d target_lag = '1 hour' warehouse = big as select n from t;
--! refreshes only a DYNAMIC ICEBERG TABLE
create dynamic iceberg table d target_lag = '1 hour' warehouse = compute_wh as select n from t;
--! needs a warehouse with ENGINE = 'TRINO'
create dynamic iceberg table d target_lag = '1 hour' warehouse = big as select n from t;
--! reads only Iceberg tables of its warehouse, BIG, and .*\.T is not one
create iceberg table i (n int);
--! missing option WAREHOUSE
create iceberg table i warehouse = big;
--! needs columns, or the CATALOG_TABLE_NAME
create iceberg table i warehouse = big catalog_table_name = 'sales.orders$files';
--! without \$
create iceberg table i (v variant) warehouse = big;
--! the type VARIANT of the column V
create iceberg table i (n int) warehouse = big external_volume = 'v';
--! unsupported property 'EXTERNAL_VOLUME'
create or alter iceberg table t (n int) warehouse = big;
--! cannot change whether a table is an ICEBERG table
create temporary iceberg table i (n int) warehouse = big;
--! cannot be TEMPORARY
create dynamic iceberg table i target_lag = '1 hour' warehouse = big rows_from = 't' as select 1 n;
--! ROWS_FROM for an Iceberg table
explain changes create iceberg table i (n int) warehouse = big;
--~ CREATE

create role engineer;
grant role engineer to user admin;
grant create warehouse on account to role engineer;
grant modify, usage on warehouse big to role engineer;
use secondary roles none;
use role engineer;
alter warehouse big set max_concurrency_level = 2;
alter warehouse big set url = 'https://127.0.0.1:2';
--! only ACCOUNTADMIN
alter warehouse big set catalog = 'other';
--! only ACCOUNTADMIN
alter warehouse big unset password;
--! only ACCOUNTADMIN
create warehouse mine engine = 'trino' url = 'http://127.0.0.1:1' catalog = 'lake';
--! only ACCOUNTADMIN
