{% macro report_reader(role) %}
DEFINE ROLE {{ role }};
GRANT ROLE {{ role }} TO ROLE sysadmin;
GRANT USAGE ON DATABASE {{ db }} TO ROLE {{ role }};
GRANT USAGE ON SCHEMA {{ db }}.reports TO ROLE {{ role }};
GRANT SELECT ON ALL DYNAMIC TABLES IN SCHEMA {{ db }}.reports TO ROLE {{ role }};
{% endmacro %}
