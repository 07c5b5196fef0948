select
    customers.customer_id,
    customers.country_code,
    count(totals.order_id) as orders,
    coalesce(sum(totals.amount), 0) as revenue
from {{ ref('stg_customers') }} as customers
left join {{ ref('order_totals') }} as totals using (customer_id)
group by all
