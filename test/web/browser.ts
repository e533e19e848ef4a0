import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { afterAll, afterEach, expect } from "vitest";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
const onPath = process.env.PATH.split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
if (!executablePath) throw new Error("Install Chromium, or put its path in CHROMIUM.");

const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
const troubles = [];
afterAll(() => browser.close());
afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  expect(troubles.splice(0)).toEqual([]);
});

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

/** A page in a browser profile of its own. A script error, a breach of the page's policy or an outside request fails the test. */
export async function open(url, options = {}) {
  const context = await browser.newContext({ reducedMotion: "reduce", ...options });
  context.setDefaultTimeout(15_000);
  context.on("weberror", (error) => troubles.push(String(error.error())));
  context.on("console", (message) => /Content Security Policy/.test(message.text()) && troubles.push(message.text()));
  context.on(
    "request",
    (request) => /^http:\/\/127\.0\.0\.1:|^data:/.test(request.url()) || troubles.push(request.url()),
  );
  const page = await context.newPage();
  await page.goto(url);
  return page;
}

export const press = (scope, name) => scope.getByRole("button", { name, exact: true }).click();
export const sees = (scope, text) => scope.getByText(text).first().waitFor();
export const enemy = (scope) => scope.getByRole("grid", { name: /^Enemy waters/ });
export const own = (scope) => scope.getByRole("grid", { name: "Your fleet" });
export const cell = (grid, label) => grid.getByRole("gridcell", { name: new RegExp(`^${label}(,|$)`) });

export async function fire(scope, at) {
  await sees(scope, "Your turn");
  await cell(enemy(scope), at).click();
  await cell(enemy(scope), `${at}, (hit|miss)`).waitFor();
}

export async function expectAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => globalThis.axe.run());
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)).toEqual([]);
}
