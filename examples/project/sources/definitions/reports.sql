DEFINE SCHEMA {{ db }}.reports;

DEFINE DYNAMIC TABLE {{ db }}.reports.routes
    TARGET_LAG = '{{ lag }}'
    WAREHOUSE = {{ db }}_wh
AS
SELECT route, COUNT(*) AS sailings, SUM(takings) AS takings
FROM {{ db }}.reports.crossings
GROUP BY route;

DEFINE DYNAMIC TABLE {{ db }}.reports.crossings
    TARGET_LAG = DOWNSTREAM
    WAREHOUSE = {{ db }}_wh
{%- if with_occupancy %}
    IMMUTABLE WHERE (sailed_on < CURRENT_DATE() - 7)
{%- endif %}
AS
SELECT
    s.id,
    s.sailed_on,
    s.route,
    s.passengers * s.fare AS takings
{%- if with_occupancy %},
    ROUND(100 * s.passengers / v.seats, 1) AS occupancy
{%- endif %}
FROM {{ db }}.raw.sailings s
JOIN {{ db }}.raw.vessels v ON v.name = s.vessel;
