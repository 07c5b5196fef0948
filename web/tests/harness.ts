import assert from "node:assert/strict";
import { execFileSync, spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { chromium, type Browser, type Locator, type Page } from "playwright-core";

export const PASSWORD = "a password for tests";
export const EXAMPLE_PROJECT = resolve("../examples/project");
/** Tests wait for conditions. This only bounds a failure, on however busy a machine. */
const PATIENCE_MS = 120_000;

function startBrowser(): Promise<Browser> {
  const executablePath = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => join(folder, name)))
    .find(existsSync);
  assert(executablePath, "chromium is not on PATH");
  return chromium.launch({
    executablePath,
    timeout: PATIENCE_MS,
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  });
}

function commitExample(folder: string): string {
  cpSync(EXAMPLE_PROJECT, folder, { recursive: true });
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"];
  for (const command of [["init"], ["add", "."], ["commit", "-m", "Add the project"]])
    execFileSync("git", ["-C", folder, ...identity, ...command], { stdio: "ignore" });
  return `file://${folder}`;
}

function urlOf(server: ChildProcess): Promise<string> {
  return new Promise((found, failed) => {
    const output: string[] = [];
    assert(server.stderr);
    createInterface({ input: server.stderr }).on("line", (line) => {
      output.push(line);
      const url = /http:\/\/127\.0\.0\.1:\d+/.exec(line)?.[0];
      if (url) found(url);
    });
    server.on("error", failed).on("close", () => failed(new Error(output.join("\n"))));
  });
}

/** A server on a new data folder, a browser, and an administrator's session for arranging things. */
export async function startWorld() {
  const folder = mkdtempSync(join(tmpdir(), "firn-console-"));
  const repository = commitExample(join(folder, "repository"));
  const browser = await startBrowser();
  const server = spawn(
    process.env.FIRN ?? "../build/release/firn",
    ["serve", "--data", join(folder, "data"), "--port", "0", "--allow-git-source", repository],
    { env: { ...process.env, FIRN_ADMIN_PASSWORD: PASSWORD }, stdio: ["ignore", "ignore", "pipe"] },
  );
  process.on("exit", () => server.kill());
  const url = await urlOf(server);

  async function post(path: string, body: object, token = "") {
    const headers = { Authorization: `Snowflake Token="${token}"`, Connection: "close" };
    const response = await fetch(url + path, {
      method: "POST",
      headers,
      body: JSON.stringify(body),
    });
    let reply = await response.json();
    while (reply.data?.getResultUrl)
      reply = await (await fetch(url + reply.data.getResultUrl, { headers })).json();
    assert(reply.success, reply.message);
    return reply.data;
  }
  const { token } = await post("/session/v1/login-request", {
    data: { LOGIN_NAME: "admin", PASSWORD },
  });

  return {
    url,
    repository,

    /** Runs a script as the administrator. */
    sql: (sqlText: string) =>
      post(
        "/queries/v1/query-request",
        { sqlText, parameters: { MULTI_STATEMENT_COUNT: 0 } },
        token,
      ),

    /** Runs `flow` in a new browser profile, and fails at any script error or breach of the policy. */
    async visit(path: string, user: string | null, flow: (page: Page) => Promise<void>) {
      const context = await browser.newContext({ viewport: { width: 1400, height: 900 } });
      context.setDefaultTimeout(PATIENCE_MS);
      const page = await context.newPage();
      const faults: string[] = [];
      page.on("pageerror", (error) => faults.push(error.message));
      page.on(
        "console",
        (message) => /Policy|Trusted/.test(message.text()) && faults.push(message.text()),
      );
      page.on("request", (request) => request.url().includes(url) || faults.push(request.url()));
      try {
        await page.goto(url + path);
        if (user) await logIn(page, user, PASSWORD);
        await flow(page);
        assert.deepEqual(faults, []);
      } catch (failure) {
        console.error(faults, await page.locator("body").innerText());
        throw failure;
      } finally {
        await context.close();
      }
    },

    async stop() {
      await browser.close();
      server.kill();
      if (server.exitCode === null) await once(server, "exit");
      rmSync(folder, { recursive: true });
    },
  };
}

export type World = Awaited<ReturnType<typeof startWorld>>;

export async function logIn(page: Page, user: string, password: string) {
  await page.getByLabel("User").fill(user);
  await page.getByLabel("Password").fill(password);
  await page.keyboard.press("Enter");
}

export function press(within: Page | Locator, name: string) {
  return within.getByRole("button", { name, exact: true }).click();
}

export function follow(within: Page | Locator, name: string) {
  return within.getByRole("link", { name, exact: true }).click();
}

/** Waits until one of the elements holds the text. */
export function see(elements: Locator, text: string | RegExp) {
  return elements.filter({ hasText: text }).first().waitFor();
}

export function graphNode(page: Page, name: string) {
  return page.locator(".node").filter({ has: page.getByText(name, { exact: true }) });
}

export async function write(page: Page, editor: string, text: string) {
  await page.getByRole("textbox", { name: editor, exact: true }).click();
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(text);
}

export async function runAll(page: Page, script: string) {
  await write(page, "SQL", script);
  await press(page, "Run all");
}
