{{ config(materialized='incremental', unique_key='order_id', on_schema_change='append_new_columns') }}

select id as order_id, customer_id, _fivetran_synced as removed_at
from {{ source('shop', 'orders') }}
where _fivetran_deleted
{% if is_incremental() %}
  and _fivetran_synced >= (select coalesce(max(removed_at), '1970-01-01') from {{ this }})
{% endif %}
