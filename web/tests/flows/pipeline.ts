import assert from "node:assert/strict";
import { it } from "node:test";
import { follow, graphNode, press, runAll, see, type World } from "../harness";

export function pipelineFlows(world: World) {
  it("draws a pipeline that a worksheet creates, and follows it without a reload", () =>
    world.visit("/console/worksheets?name=Shop", "admin", async (page) => {
      await runAll(
        page,
        `CREATE SCHEMA main.shop;
         CREATE TABLE orders (region VARCHAR, amount INT);
         INSERT INTO orders VALUES ('north; east', 20), ('north; east', 5);
         CREATE DYNAMIC TABLE revenue TARGET_LAG = '1 hour' WAREHOUSE = compute_wh AS
         SELECT region, SUM(amount) AS total FROM orders GROUP BY region;
         SELECT total FROM revenue;`,
      );
      await see(page.getByRole("gridcell"), /^25$/);
      await follow(page, "Pipeline");
      await see(graphNode(page, "REVENUE"), "On time");
      await see(graphNode(page, "ORDERS"), "2 rows");

      await world.sql(`USE SCHEMA main.shop;
        INSERT INTO orders VALUES ('south', 1);
        CREATE DYNAMIC TABLE best TARGET_LAG = '2 hours' WAREHOUSE = compute_wh
          AS SELECT MAX(total) AS total FROM revenue;
        CREATE VIEW order_list AS SELECT * FROM orders JOIN revenue USING (region);
        ALTER DYNAMIC TABLE revenue SUSPEND`);
      await see(graphNode(page, "ORDERS"), "3 rows");
      await see(graphNode(page, "REVENUE"), "Suspended");
      await see(graphNode(page, "BEST"), "Blocked");
      await graphNode(page, "ORDER_LIST").waitFor();

      await page.keyboard.press("/");
      await page.keyboard.type("shop.best");
      await page.keyboard.press("Enter");
      await follow(page, "Focus on its lineage");
      await graphNode(page, "ORDER_LIST").waitFor({ state: "detached" });
      await page.reload();
      await graphNode(page, "BEST").press("ArrowLeft");
      assert.equal(await page.locator(".node").count(), 3);
      await page.keyboard.press("Enter");
      await press(page, "Resume");
      await press(page, "Change lag");
      await page.getByRole("textbox", { name: "Target lag" }).fill("5 minutes");
      await press(page, "Change");
      await see(page.getByRole("definition"), "5 minutes");
    }));

  it("leads from a failing pipeline to its cause, and back to health", async () => {
    await world.sql(`CREATE SCHEMA main.lab;
      CREATE TABLE samples AS SELECT 4 AS weight;
      CREATE DYNAMIC TABLE ratios TARGET_LAG = DOWNSTREAM WAREHOUSE = compute_wh
        AS SELECT 1 / weight AS ratio FROM samples;
      CREATE DYNAMIC TABLE summary TARGET_LAG = '1 second' WAREHOUSE = compute_wh
        AS SELECT SUM(ratio) AS total FROM ratios;
      INSERT INTO samples VALUES (0)`);
    await world.visit("/console/", "admin", async (page) => {
      const incident = page.getByRole("region", { name: "Needs attention" }).getByRole("link");
      await see(incident, /Failing.*RATIOS.*Division by zero.*now suspended.*Holds up SUMMARY/);
      await see(graphNode(page, "SUMMARY"), "Blocked");
      await graphNode(page, "SUMMARY").press("Enter");
      await follow(page, "Open RATIOS");
      await page.getByRole("img", { name: /The lag peaked at/ }).waitFor();
      await follow(page, "Refresh history");
      await see(page.getByRole("row"), /Failed.*Division by zero/);

      await world.sql(`DELETE FROM main.lab.samples WHERE weight = 0;
        ALTER DYNAMIC TABLE main.lab.summary SET TARGET_LAG = '1 hour'`);
      await press(page, "Refresh");
      await press(page, "Resume");
      await see(page.locator(".page-head"), "On time");
    });
  });

  it("shows a frozen table's rows, drift, digest, audit trail and expectations", async () => {
    await world.sql(`CREATE SCHEMA main.books;
      CREATE TABLE postings AS SELECT * FROM VALUES (1, 10), (2, 20), (3, 30) AS v (day, amount);
      CREATE DYNAMIC TABLE days TARGET_LAG = '1 hour' WAREHOUSE = compute_wh
        IMMUTABLE WHERE (day < 3) AS SELECT * FROM postings;
      ALTER DYNAMIC TABLE days ADD DATA METRIC FUNCTION SNOWFLAKE.CORE.MAX ON (amount)
        EXPECTATION stays_small (VALUE < 25);
      UPDATE postings SET amount = 11 WHERE day = 1`);
    const digest = (await world.sql("SELECT SYSTEM$FROZEN_DIGEST('main.books.days')")).rowset[0][0];
    await world.visit("/console/table?name=main.books.days&tab=frozen", "admin", async (page) => {
      await see(page.getByRole("main"), /Frozen rows\s*2\s*Active rows\s*1/);
      await see(page.getByRole("row"), /Set.*ADMIN.*day < 3/i);
      await press(page, "Compute drift");
      await see(page.getByRole("row"), /11.*INSERT/);
      await press(page, "Compute digest");
      await see(page.getByRole("main"), digest);
      await follow(page, "Expectations");
      await press(page, "Evaluate now");
      await see(page.getByRole("row"), /STAYS_SMALL.*Violated.*30/);
    });
  });
}
