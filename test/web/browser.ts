import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { afterAll, afterEach, expect } from "vitest";

// The headless shell comes first, since it runs these tests much faster than a whole browser.
const NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];
const onPath = NAMES.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
if (!executablePath) throw new Error("Install Chromium, or put its path in CHROMIUM.");

const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
const troubles = [];
afterAll(() => browser.close());
afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  expect(troubles.splice(0)).toEqual([]);
});

export const phone = (width, height) => ({ viewport: { width, height }, hasTouch: true, isMobile: true });
export const PHONE = phone(360, 740);
/** An element makes its game when it is first seen, and this shows several at once. */
export const TALL = { viewport: { width: 1200, height: 6000 } };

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
export const twice = (scope, name) => scope.getByRole("button", { name, exact: true }).dblclick({ delay: 40 });
export const follow = (scope, name) => scope.getByRole("link", { name, exact: true }).first().click();
export const buttons = (scope, name) => scope.getByRole("button", { name, exact: true }).count();
export const sees = (scope, text) => scope.getByText(text).first().waitFor();
export const enemy = (scope) => scope.getByRole("grid", { name: /^Enemy waters/ });
export const own = (scope) => scope.getByRole("grid", { name: "Your fleet" });
/** By its label alone, since working out the role of every cell on each try takes much of a test's time. */
export const cell = (grid, label) => grid.getByLabel(new RegExp(`^${label}(,|$)`));

export const labels = (grid) => grid.getByRole("gridcell").evaluateAll((cells) => cells.map((each) => each.ariaLabel));
export const headline = (scope) => scope.locator("[role=status] > strong").first().textContent();
export const gameIdOf = (page) => /battleship=(\w+)/.exec(page.url())[1];

/** A host and a guest, each in a browser of their own, with the host to fire. */
export async function twoAtPlay(url) {
  const host = await open(url);
  await press(host, "Invite a friend");
  const link = await host.getByLabel("Send this link").inputValue();
  const guest = await open(link);
  await press(guest, "Join the game");
  await press(guest, "Ready");
  await sees(host, "Your turn");
  return { host, guest, link };
}

export async function concede(page) {
  await press(page, "Concede");
  await press(page, "Really concede?");
  await sees(page, "Fair play:");
}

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
