-- Gives a row, and so fails, if some order counts for no customer or for several.
select *
from (select sum(revenue) as by_customer from {{ ref('customer_value') }}),
     (select sum(amount) as by_order from {{ ref('order_totals') }})
where by_customer is distinct from by_order
