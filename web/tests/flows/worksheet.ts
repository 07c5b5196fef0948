import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { it } from "node:test";
import { follow, press, runAll, see, write, type World } from "../harness";

export function worksheetFlows(world: World) {
  it("runs the statement at the cursor, marks errors, cancels and completes", () =>
    world.visit("/console/worksheets?name=Editing", "admin", async (page) => {
      await write(page, "SQL", "SELECT 'first';\nBEGIN\n  LET n := 6;\n  RETURN n * 7;\nEND;");
      await page.keyboard.press("Control+Enter");
      await see(page.getByRole("gridcell"), "42");

      await runAll(page, "SELECT 1; -- one\n\nSELECT 2; SELECT '😀', nowhere;\nSELECT 3");
      await see(page.getByRole("alert"), "Line 3, column 23: invalid identifier 'NOWHERE'");
      await see(page.locator(".cm-lintRange-error"), /^nowhere$/);

      await runAll(page, "CALL SYSTEM$WAIT(1, 'HOURS')");
      await see(page.getByRole("status"), "Running for");
      await press(page, "Cancel");
      await see(page.getByRole("alert"), /cancel/i);

      await runAll(page, "CREATE TABLE parcels (weight_in_grams INT)");
      await page.getByRole("button", { name: "PARCELS", exact: true }).waitFor();
      await write(page, "SQL", "SELECT * FROM parcels p WHERE p.wei");
      await page.keyboard.press("Control+Space");
      await see(page.getByRole("option"), "weight_in_grams");
    }));

  it("scrolls and sorts 100,000 rows, and downloads CSV without formulas", () =>
    world.visit("/console/worksheets?name=Rows", "admin", async (page) => {
      await runAll(
        page,
        `SELECT -n AS "=n", '=1+' || n AS text
         FROM (SELECT SEQ8() + 1 AS n FROM TABLE(GENERATOR(ROWCOUNT => 100000))) ORDER BY n`,
      );
      await see(page.getByRole("status"), "100,000 rows");
      await page.getByRole("grid").press("Control+End");
      await see(page.getByRole("gridcell"), "=1+100000");
      assert((await page.getByRole("row").count()) < 100);
      await page.getByRole("columnheader", { name: "=n" }).click();
      await see(page.locator('[aria-rowindex="100001"]'), /-1=1\+1$/);

      const download = page.waitForEvent("download");
      await press(page, "Download CSV");
      const lines = readFileSync(await (await download).path(), "utf8").split("\r\n");
      assert.deepEqual(lines.slice(0, 2), [`\uFEFF"'=n","TEXT"`, `-1,"'=1+1"`]);
      assert.equal(lines.length, 100_002);
    }));

  it("uploads a file into a table", () =>
    world.visit("/console/worksheets?name=Upload", "admin", async (page) => {
      await press(page, "Upload a file");
      const dialog = page.getByRole("dialog");
      const buffer = Buffer.from("Day,Sold\n01/02/2025,3\n03/04/2025,4\n");
      await dialog
        .getByLabel("File")
        .setInputFiles({ name: "sales.csv", mimeType: "text/csv", buffer });
      await dialog.getByLabel("Table").fill("sales");
      await press(dialog, "Upload");
      await see(dialog.getByRole("alert"), "--date-order");
      await dialog.getByText("Options").click();
      await dialog.getByLabel("--date-order").selectOption("dmy");
      await press(dialog, "Upload");
      await see(page.getByRole("status"), "sales.csv: loaded 2 rows");
      await runAll(page, "SELECT MAX(day) FROM sales");
      await see(page.getByRole("gridcell"), "2025-04-03");
    }));

  it("keeps worksheets on the server, under any name", async () => {
    const name = "../Q1's 100% é*";
    await world.visit("/console/worksheets?name=Draft", "admin", async (page) => {
      await write(page, "SQL", "SELECT 'kept'");
      await press(page, "Rename");
      await page.getByRole("textbox", { name: "Name" }).fill(name);
      await page.keyboard.press("Enter");
      await see(page.getByRole("heading", { level: 1 }), name);
    });
    await world.visit("/console/worksheets?name=Other", "admin", async (page) => {
      await follow(page, name);
      await see(page.getByRole("textbox", { name: "SQL" }), "SELECT 'kept'");
      assert.equal(await page.getByRole("link", { name: "Draft" }).count(), 0);
      await press(page, "Delete");
      await press(page.getByRole("dialog"), "Delete");
      await page.getByRole("link", { name }).waitFor({ state: "detached" });
    });
  });
}
