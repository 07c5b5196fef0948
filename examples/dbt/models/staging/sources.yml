version: 2

sources:
  - name: shop
    schema: raw
    config:
      freshness:
        warn_after: {count: 1, period: day}
    tables:
      - name: customers
      - name: orders
        config:
          loaded_at_field: _fivetran_synced
      - name: order_lines
