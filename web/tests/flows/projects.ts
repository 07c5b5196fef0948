import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { it } from "node:test";
import { gzipSync } from "node:zlib";
import type { Page } from "playwright-core";
import { EXAMPLE_PROJECT, follow, press, see, write, type World } from "../harness";

const read = (path: string) => readFileSync(join(EXAMPLE_PROJECT, path), "utf8");

/** Compressed, as a driver's PUT leaves files. */
async function stageExample(world: World) {
  await world.sql("CREATE STAGE main.public.code");
  const files = readdirSync(EXAMPLE_PROJECT, { recursive: true, encoding: "utf8" });
  for (const path of files.filter((each) => /\.(sql|yml)$/.test(each))) {
    const folder = join("ferries", dirname(path));
    const offer = await world.sql(`PUT 'file:///${path}.gz' @main.public.code/${folder}`);
    await fetch(offer.stageInfo.presignedUrl, { method: "PUT", body: gzipSync(read(path)) });
  }
}

async function deploy(page: Page, alias: string, acceptLoss = false) {
  await press(page, "Deploy…");
  await page.getByLabel("Alias").fill(alias);
  if (acceptLoss) await page.getByLabel("I accept the loss").check();
  await press(page, "Deploy");
  await see(page.getByRole("row"), new RegExp(`${alias}.*Succeeded`));
}

export function projectFlows(world: World) {
  it("plans and deploys a staged project, edits it, and refreshes and tests it", async () => {
    await stageExample(world);
    await world.visit("/console/projects", "admin", async (page) => {
      await page.getByRole("link", { name: "@MAIN.PUBLIC.CODE/ferries" }).click();
      await follow(page, "Plan and deploy");
      await press(page, "Plan");
      await see(page.getByRole("button"), /Create.*FERRIES_DEV\.REPORTS\.ROUTES/);
      await deploy(page, "first");

      await world.sql(read("sample_rows.sql"));
      await follow(page, "Refresh and test");
      await press(page, "Refresh all");
      await see(page.getByRole("row"), /FERRIES_DEV\.REPORTS\.CROSSINGS\D*5/);
      await press(page, "Test all");
      await see(page.getByRole("row"), /EACH_SAILING_ONCE.*Met/);

      const path = "sources/definitions/raw.sql";
      await follow(page, "Files");
      await follow(page, "raw.sql");
      await write(page, path, read(path).replace(", seats INT", ""));
      await follow(page, "reports.sql");
      const reports = "sources/definitions/reports.sql";
      await write(page, reports, read(reports).replace("SUM(takings)", "MAX(takings)"));
      await follow(page, "Plan and deploy");
      await press(page, "Save and plan");
      await see(page.locator('.diff [data-sign="-"]'), "SUM(takings)");
      await see(page.locator('.diff [data-sign="+"]'), "MAX(takings)");
      await see(page.getByRole("row"), /VESSELS.*Drop columns.*Loses SEATS/);
      await page.getByLabel("Rendered file").selectOption(path);
      await see(
        page.getByRole("textbox", { name: "Rendered SQL" }),
        "FERRIES_DEV.raw.vessels (name VARCHAR)",
      );
      await deploy(page, "second", true);
    });
  });

  it("deploys another target from a git source that the operator has allowed", () =>
    world.visit("/console/projects", "admin", async (page) => {
      await page.getByRole("link", { name: world.repository }).click();
      await see(page.getByRole("status"), "Read-only");
      await page.getByLabel("Target").selectOption("PROD");
      await follow(page, "Plan and deploy");
      await press(page, "Plan");
      await see(page.getByRole("button"), /Create.*FERRIES\.REPORTS\.ROUTES/);
      await deploy(page, "from git");
      await see(page.getByRole("cell"), /^[0-9a-f]{10}$/);
    }));
}
