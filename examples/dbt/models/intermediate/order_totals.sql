select
    orders.order_id,
    orders.customer_id,
    orders.ordered_on,
    sum(lines.quantity) as books,
    sum(lines.quantity * lines.price) as amount
from {{ ref('stg_orders') }} as orders
join {{ ref('stg_order_lines') }} as lines using (order_id)
where orders.status <> 'cancelled'
group by all
