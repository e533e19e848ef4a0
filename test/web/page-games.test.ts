import { expect, onTestFinished, test } from "vitest";
import { Battleship } from "../../src/client/node.ts";
import { startServer } from "../../src/testing/index.ts";
import { useServer } from "../support/server.ts";
import { expectAccessible, fire, follow, gameIdOf, open, press, sees } from "./browser.ts";
import { openAs } from "./page-support.ts";

const url = await useServer();
const api = new Battleship({ url });
const rows = (page) => page.getByRole("region", { name: "Your games" }).getByRole("listitem");

/** The page invites a guest called Bo, who joins through the API. */
async function hostBo(page) {
  await press(page, "Invite a friend");
  const [, id, invite] = /battleship=(\w+)&invite=(\w+)/.exec(await page.getByLabel("Send this link").inputValue());
  const { seat } = await api.join(id, { invite, name: "Bo" });
  await sees(page, "Your turn");
  return seat;
}

test("a game that ends while you are away shows its result, and a rematch is offered at the menu", async () => {
  const page = await open(url);
  const bo = await hostBo(page);
  await page.goto(`${url}/leaderboard`);
  await bo.concede();
  await page.goto(url);
  await sees(rows(page), "You won. Bo conceded.");
  await expectAccessible(page);
  await follow(page, "See the result");
  await sees(page, "You win!");

  await follow(page, "New game");
  await sees(page, "Find their fleet");
  await bo.rematch();
  await sees(rows(page), "Offers a rematch");
  await expect.poll(() => page.title()).toBe("(1) Battleship");
  expect(await rows(page).count()).toBe(1);
  await press(page, "Accept");
  await sees(page, "Place your fleet");
});

test("a seat outlasts a server that has no games until it is restored", async () => {
  const empty = await startServer();
  onTestFinished(empty.close);
  const page = await open(url);
  await hostBo(page);
  const link = page.url();
  await page.route("**/v1/games/**", async (route) =>
    route.fulfill({ response: await route.fetch({ url: route.request().url().replace(url, empty.url) }) }),
  );
  await page.reload();
  await sees(page, "This game does not exist");
  await Promise.all([page.waitForResponse((reply) => reply.status() === 404), page.goto(url)]);
  expect(await rows(page).count()).toBe(0);

  await page.unrouteAll({ behavior: "wait" });
  await page.reload();
  await sees(rows(page), "Your turn");
  await page.goto(link);
  await fire(page, "A1");
});

test("a player's games against one opponent say their mode, turn and time, and one that ends stays", async () => {
  const { me, key } = await api.register({ handle: "Ada" });
  const { seat } = await me.create({ preset: "streak", opponent: "computer" });
  await me.create({ preset: "salvo", fleet: "later" });
  const page = await openAs({ handle: "Ada", key }, url);
  await sees(rows(page), /Streak · 0 shots fired · now\s*Your turn/);
  await sees(rows(page), /Salvo · now\s*Place your fleet/);
  await seat.concede();
  await sees(rows(page), "You lost. You conceded.");
});

test.each([
  ["a visitor's", (address) => open(address)],
  ["a player's", async (address) => openAs({ handle: "Cyd", ...(await api.register({ handle: "Cyd" })) }, address)],
])("when %s games cannot load, the page says so and tries again", async (_, openPage) => {
  const page = await openPage(url);
  await press(page, "Play the computer");
  await fire(page, "A1");
  await page.route(/\/v1\/(me\/games|games\/)/, (route) => route.abort());
  await follow(page, "Your games");
  await sees(page.getByRole("alert"), "Your games cannot be loaded");
  await page.unrouteAll();
  await sees(rows(page), "1 shot fired");
  await page.getByRole("alert").waitFor({ state: "detached" });
});

test("a double click on Play makes one game and stays in it, even if its second click lands on the way back", async () => {
  const page = await open(url, { viewport: { width: 1280, height: 800 } });
  const created = [];
  page.on("request", (request) => request.method() === "POST" && request.url().endsWith("/games") && created.push(1));
  await page.getByRole("button", { name: "Play the computer", exact: true }).dblclick({ delay: 60 });
  await sees(page, "Your turn");
  const id = gameIdOf(page);
  await page.getByRole("link", { name: "Your games" }).hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await fire(page, "A1");
  expect([created.length, gameIdOf(page)]).toEqual([1, id]);
});

test("when Cloudflare's allowance is spent, the pages say so and when play goes on", async () => {
  const page = await open(url, { timezoneId: "Asia/Tokyo" });
  await press(page, "Play the computer");
  await fire(page, "A1");
  await page.route("**/v1/**", (route) =>
    route.fulfill({
      status: 429,
      headers: { "CF-Ray": "1" },
      contentType: "text/plain",
      body: "error code: 1027",
    }),
  );
  const spent = /used up its allowance for the day.* at 9:00\sAM/;
  await follow(page, "Your games");
  await sees(page.getByRole("region", { name: "Your games" }), spent);
  await follow(page, "Ranks");
  await sees(page.getByRole("alert"), spent);
});
