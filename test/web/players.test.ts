import { expect, test } from "vitest";
import { Battleship } from "../../src/client/node.ts";
import { useServer } from "../support/server.ts";
import { element, useBlog } from "./blog.ts";
import { buttons, cell, concede, enemy, expectAccessible, fire, follow, open, PHONE, press, sees } from "./browser.ts";
import { chooseMode, openAs } from "./page-support.ts";

const url = await useServer();
const api = new Battleship({ url });
const { publish } = await useBlog(url);

async function signedIn(handle, device) {
  const { key } = await api.register({ handle });
  return { page: await openAs({ handle, key }, url, device), key };
}

test("a key is shown until it is saved, and brings a player's games to another device", async () => {
  const page = await open(`${url}/account`);
  await page.getByLabel("Handle").fill("Ada");
  await press(page, "Claim it");
  await sees(page, "Save your key");
  await page.reload();
  const key = await page.getByRole("textbox", { name: "Your key" }).inputValue();
  await expectAccessible(page);
  await follow(page, "Play");
  await press(page, "Play the computer");
  await fire(page, "B2");
  expect(page.url()).not.toContain("bsp_");

  const other = await open(`${url}/account`, PHONE);
  await other.getByLabel("Handle").fill("ada");
  await press(other, "Claim it");
  await sees(other.getByRole("alert"), /taken/);
  await other.getByLabel("Key").fill(` Bearer ${key} `);
  await press(other, "Sign in");
  await follow(other, "Play");
  await follow(other, "Your turn");
  await cell(enemy(other), "B2, (hit|miss)").waitFor();
  await fire(other, "C2");

  await follow(other, "@Ada");
  await press(other, "Sign out");
  await press(other, "I have my key, sign out");
  await sees(other, "Claim a handle");
  expect(await other.evaluate(() => JSON.stringify(localStorage))).not.toMatch(/bsp_|token/);
});

test("an account that a release stored is still signed in", async () => {
  const { key } = await api.register({ handle: "Old" });
  const page = await open(url);
  await page.evaluate((text) => localStorage.setItem("battleship account", text), `{"handle":"Old","key":"${key}"}`);
  await page.goto(`${url}/account`);
  await sees(page, "You are Old");
});

test("a rated challenge arrives live, and its result reaches the game's end and the profile", async () => {
  const [{ page: bo }, { page: cy }] = [await signedIn("Bob"), await signedIn("Cyd", PHONE)];
  await bo.getByLabel("Rated").check();
  await bo.getByLabel("Challenge a player").fill("@cyd");
  await press(bo, "Challenge");
  await sees(bo, "Waiting for Cyd");
  await sees(cy, "rated");
  await expectAccessible(cy);
  await press(cy, "Accept");
  await press(cy, "Ready");
  await bo.getByTitle("A registered player").waitFor();
  await concede(cy);
  await sees(bo, "Rating 1662 +162");
  await sees(cy, "Rating 1338 −162");

  const visitor = await open(`${url}/player#bob`, PHONE);
  await sees(visitor.getByRole("row"), /^Won against Cyd by concession\s*\+162/);
  await visitor.getByRole("img", { name: "The rating went from 1500 to 1662" }).waitFor();
  await expectAccessible(visitor);
  await follow(visitor, "Replay");
  await sees(visitor, "Bob wins");
  await follow(visitor, "Ranks");
  await sees(visitor.getByRole("row", { name: /Medium computer/ }), "1500");
  await expectAccessible(visitor);
});

test("a mistyped handle can be corrected, and a challenger is told of a refusal, at the menu too", async () => {
  const [{ page: di }, { page: ed }] = [await signedIn("Dia"), await signedIn("Edd")];
  const field = di.getByLabel("Challenge a player");
  await field.fill("Eddd");
  await press(di, "Challenge");
  await sees(di.getByRole("alert"), "There is no player called Eddd");
  expect(await field.inputValue()).toBe("Eddd");
  await field.fill("Edd");
  await press(di, "Challenge");
  await press(ed, "Decline");
  await sees(di, /declined/);

  await follow(di, "New game");
  await field.fill("Edd");
  await press(di, "Challenge");
  await follow(di, "Your games");
  await sees(di.getByRole("listitem"), "Waiting");
  await press(ed, "Decline");
  await sees(di.getByRole("listitem"), /Edd.*declined/);
  await press(di, "Dismiss");
  await di.getByRole("heading", { name: "Your games" }).waitFor({ state: "detached" });
  expect(await buttons(ed, "Accept")).toBe(0);
});

test("Challenge on a profile leads to a mode for two, after a solo one was chosen", async () => {
  await api.register({ handle: "Ivy" });
  const { page } = await signedIn("Jon");
  await chooseMode(page, "Ten turns");
  await page.goto(`${url}/player#ivy`);
  await follow(page, "Challenge");
  await press(page, "Challenge");
  await sees(page, "Waiting for Ivy");
});

test("signing out in one tab ends play in the others, and says so", async () => {
  const { page } = await signedIn("Kim");
  await press(page, "Play the computer");
  await fire(page, "A1");
  const tab = await page.context().newPage();
  await tab.goto(`${url}/account`);
  await press(tab, "Sign out");
  await press(tab, "I have my key, sign out");

  await sees(page.getByRole("alert"), "You are signed out of @Kim");
  await sees(page, "You are watching");
  await expectAccessible(page);
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toMatch(/bsp_|token/);
});

test.each([
  ["Lee", "Get a new key", "Really replace it?"],
  ["Max", "Delete me", "Really delete Max?"],
])("%s presses %s in one browser, and another is signed out and told", async (handle, button, confirmation) => {
  const { key } = await api.register({ handle });
  const here = await openAs({ handle, key }, `${url}/account`);
  const there = await openAs({ handle, key }, `${url}/leaderboard`);
  await there.getByRole("link", { name: `@${handle}` }).waitFor();
  await press(here, button);
  await press(here, confirmation);

  await sees(there.getByRole("alert"), `You are signed out of @${handle}. Its key no longer works`);
  await there.getByRole("link", { name: "Sign in", exact: true }).waitFor();
  await sees(here, button === "Delete me" ? "Claim a handle" : "Save your key");
  await press(there, "Dismiss");
  expect(await there.evaluate(() => JSON.stringify(localStorage))).not.toContain("bsp_");
});

test("the widest handle fits a phone, and the header's links are tall enough to tap", async () => {
  const handle = "W".repeat(24);
  const { page } = await signedIn(handle, PHONE);
  for (const path of ["/account", "/player"]) {
    await page.goto(url + path);
    const { x, width } = await page.locator("main .handle").boundingBox();
    expect(x + width).toBeLessThanOrEqual(PHONE.viewport.width);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
  }
  for (const link of await page.getByRole("banner").getByRole("link").all())
    expect((await link.boundingBox()).height).toBeGreaterThanOrEqual(44);
});

test("the element on another origin never sees the key", async () => {
  const { page } = await signedIn("Fay");
  const sent = [];
  await page.goto(publish(""));
  page.on("request", (request) => sent.push(request.headers().authorization));
  await page.goto(publish(element('fleet="random"')));
  await fire(page, "A1");
  expect(`${sent} ${await page.evaluate(() => JSON.stringify(localStorage))}`).not.toContain("bsp_");
});
