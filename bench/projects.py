"""How long `firn dcm` takes, as a whole process, on a project of 1,000 objects."""

import json
import statistics
import time
from pathlib import Path

from engines import require_same
from firn_driver import run_firn
from report import Report

MANIFEST = """
manifest_version: 2
type: DCM_PROJECT
targets: {ONLY: {project_name: MAIN.PUBLIC.LARGE, project_owner: ACCOUNTADMIN}}
templating: {defaults: {db: LARGE, least: 0}}
"""

# Ten objects. Each area's last table reads that of the area before, but for every tenth.
AREA = """
{% set s = db ~ '.area_' ~ area %}
{% set lag = "TARGET_LAG = '1 hour' WAREHOUSE = compute_wh INITIALIZE = ON_SCHEDULE" %}
DEFINE SCHEMA {{ s }};
DEFINE ROLE reader_{{ area }};
GRANT USAGE ON SCHEMA {{ s }} TO ROLE reader_{{ area }};
GRANT SELECT ON ALL VIEWS IN SCHEMA {{ s }} TO ROLE reader_{{ area }};
DEFINE TABLE {{ s }}.customers (id INT, name VARCHAR, city VARCHAR, joined_on DATE);
DEFINE TABLE {{ s }}.orders (id INT, customer INT, placed_at TIMESTAMP_NTZ, amount NUMBER(10, 2));
DEFINE FUNCTION {{ s }}.net(gross NUMBER(10, 2)) RETURNS NUMBER(10, 2) AS 'gross * 0.8';
DEFINE DYNAMIC TABLE {{ s }}.sales {{ lag }} AS
    SELECT o.id, o.placed_at, c.city, {{ s }}.net(o.amount) AS net
    FROM {{ s }}.orders o JOIN {{ s }}.customers c ON c.id = o.customer
    WHERE o.amount > {{ least }};
DEFINE DYNAMIC TABLE {{ s }}.daily {{ lag }} AS
    SELECT city, placed_at::DATE AS day, COUNT(*) AS orders, SUM(net) AS net
    FROM {{ s }}.sales GROUP BY ALL;
DEFINE DYNAMIC TABLE {{ s }}.cities {{ lag }} AS
    SELECT city, MAX(net) AS best FROM {{ s }}.daily GROUP BY city
    {% if area % 10 %} UNION ALL SELECT * FROM {{ db }}.area_{{ area - 1 }}.cities {% endif %};
DEFINE VIEW {{ s }}.ranking AS
    SELECT city, RANK() OVER (ORDER BY best DESC) AS place FROM {{ s }}.cities;
DEFINE VIEW {{ s }}.recent AS SELECT * FROM {{ s }}.daily WHERE day > CURRENT_DATE() - 7;
ATTACH DATA METRIC FUNCTION snowflake.core.null_count TO TABLE {{ s }}.orders ON (amount)
    EXPECTATION priced (VALUE = 0);
"""


def projects(folder: Path, scale: float, report: Report) -> None:
    areas = max(2, round(100 * scale))
    definitions = folder / "project/sources/definitions"
    definitions.mkdir(parents=True)
    (folder / "project/manifest.yml").write_text(MANIFEST)
    (definitions / "database.sql").write_text("DEFINE DATABASE {{ db }};")
    for area in range(areas):
        (definitions / f"area_{area}.sql").write_text(f"{{% set area = {area} %}}{AREA}")

    def run(*args: str) -> tuple[float, int]:
        flags = ("--from", folder / "project", "--data", folder / "data", "--format", "json")
        start = time.perf_counter()
        done = run_firn("dcm", *args, *flags)
        seconds = time.perf_counter() - start
        done.check_returncode()
        return seconds, len(json.loads(done.stdout).get("changeset", []))

    def plan(name: str, changes: int, *args: str) -> None:
        runs = [run("plan", *args) for _ in range(3)]
        require_same(name, [str(runs[0][1])], [str(changes)])
        seconds = statistics.median(taken for taken, _ in runs)
        report.at_most(f"{name}, in s", seconds, 2, f"{changes} of {areas * 10 + 1} objects change")

    plan("first plan", areas * 10 + 1)
    print(f"  the deploy takes {run('deploy')[0]:.2f} s, and a refresh {run('refresh')[0]:.2f} s")
    plan("plan in sync", 0)
    plan("plan of new queries", areas, "-D", "least=1")
