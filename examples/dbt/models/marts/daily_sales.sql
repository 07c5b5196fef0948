{{ config(cluster_by='ordered_on', immutable_where='ordered_on < current_date() - 30') }}

select ordered_on, count(*) as orders, sum(amount) as revenue
from {{ ref('order_totals') }}
group by ordered_on
