{% for team in teams %}
{{ report_reader(db ~ '_' ~ team) }}
{% endfor %}
