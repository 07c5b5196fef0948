import assert from "node:assert/strict";
import { it } from "node:test";
import { follow, graphNode, logIn, PASSWORD, press, runAll, see, type World } from "../harness";

export function accessFlows(world: World) {
  it("logs in, stays so without a cookie, and ends the session on logging out", () =>
    world.visit("/", null, async (page) => {
      await logIn(page, "admin", "not the password");
      await see(page.getByRole("alert"), "Incorrect username or password");
      await logIn(page, "admin", PASSWORD);
      await see(page.getByRole("main"), "No dynamic tables yet");
      await page.reload();
      await see(page.getByRole("main"), "No dynamic tables yet");
      assert.deepEqual(await page.context().cookies(), []);

      const login = await page.evaluate(() => localStorage.getItem("firn.login") ?? "");
      const ended = page.waitForResponse(/delete=true/);
      await press(page, "Log out");
      await ended;
      await page.evaluate((text) => localStorage.setItem("firn.login", text), login);
      await page.reload();
      await see(page.getByRole("status"), "Your session has ended");
    }));

  it("shows a restricted role only what it may see, and lets it do no more than SQL", async () => {
    await world.sql(`CREATE SCHEMA main.payroll;
      CREATE TABLE salaries AS SELECT 100 AS amount;
      CREATE DYNAMIC TABLE wage_bill TARGET_LAG = '1 hour' WAREHOUSE = compute_wh
        AS SELECT SUM(amount) AS total FROM salaries;
      CREATE ROLE analyst;
      GRANT USAGE ON DATABASE main TO ROLE analyst;
      GRANT USAGE ON SCHEMA payroll TO ROLE analyst;
      GRANT USAGE ON WAREHOUSE compute_wh TO ROLE analyst;
      GRANT SELECT ON DYNAMIC TABLE wage_bill TO ROLE analyst;
      CREATE USER ana PASSWORD = '${PASSWORD}' DEFAULT_ROLE = analyst DEFAULT_SECONDARY_ROLES = ();
      GRANT ROLE analyst TO USER ana`);
    await world.visit("/console/", "ana", async (page) => {
      await graphNode(page, "WAGE_BILL").waitFor();
      assert.equal(await page.locator(".node").count(), 1);
      await graphNode(page, "WAGE_BILL").press("Enter");
      await follow(page, "Preview");
      await see(page.getByRole("gridcell"), "100");
      await press(page, "Suspend");
      await see(page.getByRole("alert"), /privilege/i);

      await page.goto(`${world.url}/console/table?name=MAIN.PAYROLL.SALARIES`);
      await see(page.getByRole("main"), "No such table");
      await follow(page, "Worksheets");
      await runAll(page, "SELECT * FROM main.payroll.salaries");
      await see(page.getByRole("alert"), "does not exist or not authorized");

      await page.getByLabel("Role").selectOption("PUBLIC");
      await follow(page, "Pipeline");
      await see(page.getByRole("main"), "No dynamic tables yet");
    });
  });

  it("renews an expired token unnoticed", () =>
    world.visit("/console/", "admin", async (page) => {
      await page.getByLabel("Role").waitFor();
      const renewed = page.waitForResponse(/token-request/);
      const expired = { success: false, code: "390112", message: "expired" };
      await page.route(/query-request/, (route) => route.fulfill({ json: expired }), { times: 1 });
      await renewed;
      await follow(page, "Worksheets");
      await runAll(page, "SELECT 6 * 7");
      await see(page.getByRole("gridcell"), "42");
    }));

  it("takes names, comments and values for text, in HTML and in SQL", async () => {
    const name = `<img src=x onerror=alert(1)>'"; --\\/?#%`;
    const quoted = `"${name.replace('"', '""')}"`;
    await world.sql(`CREATE SCHEMA main."<u>odd";
      CREATE TABLE raw AS SELECT '<script>alert(2)</script>' AS "<b>column</b>";
      CREATE DYNAMIC TABLE ${quoted} TARGET_LAG = '1 hour' WAREHOUSE = compute_wh
        COMMENT = '<marquee>comment</marquee>' AS SELECT * FROM raw`);
    await world.visit("/console/", "admin", async (page) => {
      const noMarkup = async () =>
        assert.equal(await page.locator("main :is(img, script, b, u, marquee)").count(), 0);
      await graphNode(page, name).waitFor();
      await noMarkup();
      await graphNode(page, name).press("Enter");
      await see(page.getByRole("main"), "<marquee>comment</marquee>");
      await press(page, "Suspend");
      await press(page, "Resume");
      await follow(page, "Refresh history");
      await see(page.getByRole("row"), "Succeeded");
      await follow(page, "Definition");
      await see(page.getByRole("textbox"), "<marquee>");
      await follow(page, "Preview");
      await see(page.getByRole("gridcell"), "<script>alert(2)</script>");
      await see(page.getByRole("columnheader"), "<b>column</b>");
      await noMarkup();

      await page.goto(
        `${world.url}/console/table?name=${encodeURIComponent("A.B.C; DROP TABLE raw")}`,
      );
      await see(page.getByRole("main"), "The address must name a table");
    });
  });
}
