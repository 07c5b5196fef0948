"""What dbt needs of the protocol, and the models of examples/dbt. tests/sql/dbt has its SQL."""

import jinja2

from firn_driver import ROOT
from firn_server import ServerTest

EXAMPLE = ROOT / "examples/dbt"
DYNAMIC = "dynamic table {} target_lag = '1 day' warehouse = compute_wh"
MODELS = {
    "staging/stg_customers": "view {}",
    "staging/stg_orders": "view {}",
    "staging/stg_order_lines": "view {}",
    "intermediate/order_totals": DYNAMIC,
    "marts/daily_sales": DYNAMIC,
    "marts/customer_value": DYNAMIC,
}


def compiled(path: str) -> str:
    return jinja2.Template((EXAMPLE / path).read_text()).render(
        ref=lambda name: f"bookshop.analytics.{name}",
        source=lambda _, name: f"bookshop.raw.{name}",
        config=lambda **_: "",
    )


class DbtTest(ServerTest):
    def test_listing_what_is_not_there_has_its_own_code(self) -> None:
        for sql in [
            "show objects in main.absent limit 10000",
            "show objects in absent.public limit 10000",
            "show user functions in main.absent",
            "show terse schemas in database absent limit 10000",
        ]:
            reply = self.admin.submit(sql)
            self.assertEqual((reply["code"], reply["data"]["sqlState"]), ("002043", "02000"), sql)

    def test_each_thread_has_its_own_staging_view(self) -> None:
        threads = [self.connect(), self.connect()]
        for number, thread in enumerate(threads):
            thread.execute(f"create or replace temporary view m__dbt_tmp as (select {number} as n)")
        self.assertEqual([t.value("select n from m__dbt_tmp") for t in threads], ["0", "1"])
        self.assertEqual(self.admin.rows("show objects like '%dbt_tmp' in main.public"), [])

    def test_the_example_survives_new_views_and_follows_soft_deletes(self) -> None:
        setup = (EXAMPLE / "setup.sql").read_text()
        self.admin.execute(setup, parameters={"MULTI_STATEMENT_COUNT": 0})
        dbt = self.connect(roleName="transformer", databaseName="bookshop")
        dbt.execute("use secondary roles none")
        dbt.execute("create schema if not exists bookshop.analytics")
        for _ in range(2):
            for path, kind in MODELS.items():
                verb = "alter" if kind == DYNAMIC else "replace"
                head = kind.format(path.split("/")[1])
                dbt.execute(f"create or {verb} {head} as ({compiled(f'models/{path}.sql')})")
        revenue = "select revenue from customer_value order by customer_id"
        self.assertEqual(dbt.rows(revenue), [["90.70"], ["32.00"], ["0.00"]])

        self.admin.execute("update raw.order_lines set _fivetran_deleted = true where id = 104")
        dbt.execute("alter dynamic table daily_sales, customer_value refresh")
        self.assertEqual(dbt.rows(revenue), [["61.00"], ["32.00"], ["0.00"]])
        self.assertEqual(dbt.rows(compiled("tests/customer_value_adds_up.sql")), [])
        actions = dbt.rows(
            "select refresh_action from table(information_schema.dynamic_table_refresh_history()) "
            "where refresh_trigger <> 'CREATION' and refresh_action <> 'NO_DATA'"
        )
        self.assertEqual(actions, [["INCREMENTAL"]] * 3)
