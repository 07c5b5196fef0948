select id as order_id, customer_id, ordered_on, status
from {{ source('shop', 'orders') }}
where not _fivetran_deleted
