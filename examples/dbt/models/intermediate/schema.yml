version: 2

models:
  - name: order_totals
    description: One row for each order that is neither cancelled nor deleted.
    columns:
      - name: order_id
        data_tests: [unique, not_null]
      - name: customer_id
        data_tests:
          - relationships:
              arguments:
                to: ref('stg_customers')
                field: customer_id
