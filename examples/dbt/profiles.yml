bookshop:
  target: firn
  outputs:
    firn:
      type: snowflake
      host: 127.0.0.1
      port: "{{ env_var('FIRN_PORT', '8080') | as_number }}"
      protocol: http
      account: firn
      user: "{{ env_var('FIRN_USER', 'admin') }}"
      password: "{{ env_var('DBT_ENV_SECRET_FIRN_PASSWORD') }}"
      role: TRANSFORMER
      warehouse: COMPUTE_WH
      database: BOOKSHOP
      schema: ANALYTICS
      threads: 4
      # Keeps the driver from probing the metadata addresses of clouds.
      platform_detection_timeout_seconds: 0
