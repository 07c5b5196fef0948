version: 2

models:
  - name: daily_sales
    description: Sales by day. A day is frozen once it is more than 30 days old.
    columns:
      - name: ordered_on
        data_tests: [unique, not_null]
      - name: revenue
        description: The sum of the day's orders.
  - name: customer_value
    description: What each customer has bought.
    columns:
      - name: customer_id
        data_tests: [unique]
      - name: country_code
        data_tests:
          - relationships:
              arguments:
                to: ref('countries')
                field: country_code
  - name: country_sales
    description: Sales by the customer's country.
  - name: removed_orders
    description: The orders that were deleted in the shop, and when that was seen.
    columns:
      - name: order_id
        data_tests: [unique]
