name: bookshop
version: "1.0"
config-version: 2
profile: bookshop

flags:
  send_anonymous_usage_stats: false

models:
  bookshop:
    +snowflake_warehouse: COMPUTE_WH
    +persist_docs:
      relation: true
    staging:
      +materialized: view
    intermediate:
      +materialized: dynamic_table
      +target_lag: DOWNSTREAM
    marts:
      +materialized: dynamic_table_in_place
      +target_lag: 1 minute
      +query_tag: bookshop_marts
      +grants:
        select: [REPORTER]
