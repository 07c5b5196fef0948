-- `dbt seed` rewrites every row of a seed. Joining it here keeps that away from the dynamic tables.
{{ config(materialized='view') }}

select countries.country, sum(customers.revenue) as revenue
from {{ ref('customer_value') }} as customers
join {{ ref('countries') }} as countries using (country_code)
group by all
