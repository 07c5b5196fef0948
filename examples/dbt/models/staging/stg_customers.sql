select id as customer_id, name, country_code
from {{ source('shop', 'customers') }}
where not _fivetran_deleted
