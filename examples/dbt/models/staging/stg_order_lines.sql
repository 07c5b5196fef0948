select order_id, title, quantity, (price_cents / 100)::number(10, 2) as price
from {{ source('shop', 'order_lines') }}
where not _fivetran_deleted
