{#
  A dynamic table that follows its model's query. Each run states the whole definition with
  CREATE OR ALTER, and leaves it to Firn to tell whether the stored rows still fit.
#}
{% materialization dynamic_table_in_place, adapter='snowflake' %}
  {% set previous_tag = set_query_tag() %}
  {% set table = this.incorporate(type=this.DynamicTable) %}
  {% set found = load_cached_relation(this) %}
  {% set converts = found is not none and not found.is_dynamic_table %}
  {% set replaces = converts or should_full_refresh() %}
  {% set alters = found is not none and not replaces %}
  {# A table or view of this name stays until its successor has been built. #}
  {% set built = make_intermediate_relation(table) if converts else table %}

  {{ run_hooks(pre_hooks) }}
  {% call statement('main') %}
    create or {{ 'replace' if replaces else 'alter' }}
    {{ 'transient' if config.get('transient') }} dynamic table {{ built }}
      {{ dynamic_table_in_place_options() }}
      {{ 'copy grants' if replaces and config.get('copy_grants') }}
    as (
      {{ sql }}
    )
  {% endcall %}

  {% if converts %}
    {% do adapter.drop_relation(found) %}
    {% do run_query('alter dynamic table ' ~ built ~ ' rename to ' ~ table) %}
  {% elif alters %}
    {# CREATE OR ALTER keeps the old rows, and an edit may lie upstream. Tests must see its effect. #}
    {% do run_query('alter dynamic table ' ~ table ~ ' refresh') %}
  {% endif %}

  {% do apply_grants(table, config.get('grants'), should_revoke(found, not alters)) %}
  {% do persist_docs(table, model) %}
  {{ run_hooks(post_hooks) }}
  {% do unset_query_tag(previous_tag) %}
  {{ return({'relations': [table]}) }}
{% endmaterialization %}


{% macro dynamic_table_in_place_options() %}
  {%- for name in ['row_access_policy', 'table_tag', 'table_format', 'catalog_name'] if config.get(name) -%}
    {% do exceptions.raise_compiler_error('dynamic_table_in_place does not support ' ~ name) %}
  {%- endfor -%}
  {%- set lag = config.get('target_lag') -%}
  {%- set keys = config.get('cluster_by') -%}
  {%- set frozen = config.get('immutable_where') -%}
  {%- set first_warehouse = config.get('snowflake_initialization_warehouse') -%}
  warehouse = {{ config.get('refresh_warehouse') or config.get('snowflake_warehouse') or target.warehouse }}
  scheduler = {{ config.get('scheduler') or ('enable' if lag else 'disable') }}
  refresh_mode = {{ config.get('refresh_mode') or 'auto' }}
  initialize = {{ config.get('initialize') or 'on_create' }}
  {%- if lag %} target_lag = '{{ lag }}' {% endif %}
  {%- if first_warehouse %} initialization_warehouse = {{ first_warehouse }} {% endif %}
  {%- if keys %} cluster by ({{ keys if keys is string else keys | join(', ') }}) {% endif %}
  {%- if frozen %} immutable where ({{ frozen }}) {% endif %}
{% endmacro %}
