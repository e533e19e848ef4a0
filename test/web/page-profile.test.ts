import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { useTestServer } from "../support/server.ts";
import { expectAccessible, open, phone, press, sees } from "./browser.ts";
import { openAs } from "./page-support.ts";

const ADMIN_KEY = "the-operators-own-key-for-this-test";
const { url, api } = await useTestServer({ ADMIN_KEY });
const closed = await useTestServer({ CREATE_KEY: "members-only" });
const register = async (handle) => ({ handle, ...(await api.register({ handle })) });

test("a profile is found by @handle, says how to get ranked, and gives its owner their data", async () => {
  const ada = await register("Ada");
  const page = await openAs(ada, `${url}/player#@ada`);
  await sees(page, "To get ranked in a mode");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download my data")]);
  const text = readFileSync(await download.path(), "utf8");
  expect([download.suggestedFilename(), JSON.parse(text).player.handle]).toEqual(["battleship-Ada.json", "Ada"]);
  expect(text).not.toContain(ada.key);
});

test("a challenger is blocked from their challenge or their profile, and unblocked from the account's page", async () => {
  const [bob, cyd, dan] = [await register("Bob"), await register("Cyd"), await register("Dan")];
  await cyd.me.create({ opponent: "human", challenge: "Bob" });
  const page = await openAs(bob, url);
  await press(page, "Block");
  await press(page, "Really block them?");
  await page.getByRole("heading", { name: "Your games" }).waitFor({ state: "detached" });
  await page.goto(`${url}/player#${dan.handle}`);
  await press(page, "Block");
  await press(page, "Really block them?");
  await sees(page, "They are not told");

  await page.goto(`${url}/account`);
  const row = page.getByRole("listitem").filter({ hasText: "Cyd" });
  await row.waitFor();
  await expectAccessible(page);
  await press(row, "Unblock");
  await row.waitFor({ state: "detached" });
  expect((await bob.me.blocks()).handles).toEqual(["Dan"]);
});

test("an organizer is warned that deleting themselves stops their tournament", async () => {
  const eve = await register("Eve");
  await eve.me.createTournament({ name: "Friday cup" });
  await sees(await openAs(eve, `${url}/account`), "what you organize: Friday cup.");
});

test("an app's user goes by their name, as text, and no other player can take one on", async () => {
  const name = "李雷 <b>O'Brien</b>";
  const { key } = await api.operator(ADMIN_KEY).user("u1").signIn({ name });
  const fay = await register("Fay");
  const { game, invite } = await fay.me.create({ opponent: "human", rated: true, name: "Ada" });
  const { seat } = await api.signIn(key).join(game.id, { invite });
  await seat.concede();
  await expect.poll(async () => (await api.results("Fay")).results.length).toBe(1);

  const page = await open(`${url}/player#Fay`);
  await page.getByRole("link", { name }).click();
  await page.getByRole("heading", { name }).waitFor();
  await sees(page.getByRole("row"), "Lost against Fay");
  await page.goto(`${url}/account`);
  await page.getByLabel("Key").fill(key);
  await press(page, "Sign in");
  await page.getByRole("banner").getByRole("link", { name }).waitFor();
});

test("the widest handle is shown whole on the narrowest phone", async () => {
  const wide = await register("W".repeat(24));
  const page = await openAs(wide, `${url}/player`, phone(320, 640));
  await page.locator("main .handle").waitFor();
  const cut = await page
    .locator("a")
    .evaluateAll((links) =>
      links
        .filter((link) => link.scrollWidth > link.clientWidth || link.getBoundingClientRect().right > 320)
        .map((link) => link.outerHTML),
    );
  expect(cut).toEqual([]);
});

test("the leaderboard goes on, a page at a time", async () => {
  const players = [await closed.api.register({ handle: "Gil" }), await closed.api.register({ handle: "Hal" })];
  for (let round = 0; round < 20; round++) {
    const { game, invite } = await players[round % 2].me.create({ opponent: "human", rated: true });
    await (await players[1 - (round % 2)].me.join(game.id, { invite })).seat.concede();
  }
  await expect.poll(async () => (await closed.api.leaderboard("classic")).players.length).toBe(2);
  const page = await open(`${closed.url}/icon.svg`);
  await page.route("**/leaderboards/*", (route) => {
    const address = new URL(route.request().url());
    address.searchParams.set("limit", "1");
    return route.continue({ url: `${address}` });
  });
  await page.goto(`${closed.url}/leaderboard`);
  await page.locator("td .handle").waitFor();
  await press(page, "Show more");
  await sees(page, "Easy");
  expect((await page.locator("td .handle").allTextContents()).sort()).toEqual(["Gil", "Hal"]);
});
