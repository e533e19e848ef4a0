import { readdirSync, readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { serve } from "../support/serve.ts";
import { useTestServer } from "../support/server.ts";
import { buttons, expectAccessible, follow, open, PHONE, press, sees, twice } from "./browser.ts";

const ADMIN_KEY = "a-short-admin-key";
const { url, api } = await useTestServer({ ADMIN_KEY, BLOCKED_WORDS: "scurvy" });
const operator = api.operator(ADMIN_KEY);
const soon = (check) => vi.waitFor(check, 15_000);
const row = (page, list, text) =>
  page.getByRole("region", { name: list }).getByRole("listitem").filter({ hasText: text });
const focused = (page) => page.evaluate(() => document.activeElement.textContent);

async function signedIn(device, server = url) {
  const page = await open(`${server}/admin`, device);
  await page.getByLabel("Admin key").fill(` ${ADMIN_KEY} `);
  await page.keyboard.press("Enter");
  await sees(page, "Use by day");
  return page;
}

async function find(page, text) {
  await page.getByRole("searchbox").fill(text);
  await page.keyboard.press("Enter");
}

test("the key is asked for, and is kept only by its tab", async () => {
  const page = await open(`${url}/admin`);
  await page.getByLabel("Admin key").fill("wrong");
  await press(page, "Sign in");
  await sees(page.getByRole("alert"), "not this server’s admin key");
  await expectAccessible(page);
  await page.getByLabel("Admin key").fill(ADMIN_KEY);
  await press(page, "Sign in");
  await follow(page, "Settings");
  await page.reload();
  await sees(page.getByRole("region", { name: "Settings in force" }), "scurvy");
  await sees(page.getByRole("region", { name: "What is unsafe" }), "might be guessed");
  await expectAccessible(page);
  expect(JSON.stringify([page.url(), await page.context().storageState()])).not.toContain(ADMIN_KEY);
  const other = await page.context().newPage();
  await other.goto(`${url}/admin`);
  await other.getByLabel("Admin key").waitFor();

  await page.evaluate(() => sessionStorage.setItem("battleship admin key", "replaced since"));
  await page.reload();
  await sees(page, "no longer takes that key");
  await page.getByLabel("Admin key").fill(ADMIN_KEY);
  await press(page, "Sign in");
  await press(page, "Sign out");
  expect(await page.evaluate(() => sessionStorage.length)).toBe(0);
});

test("by keyboard, a player is found, banned, let back, given a new key and deleted", async () => {
  const { key } = await api.register({ handle: "Rude" });
  await api.register({ handle: "Kind" });
  await soon(async () => expect((await operator.players()).players).toHaveLength(2));
  const page = await signedIn();
  const keys = async (...names) => {
    for (const name of names) await page.keyboard.press(name);
  };
  await find(page, "@rUd");
  const rude = row(page, "Players", "Rude");
  await rude.waitFor();
  expect(await row(page, "Players", "Kind").count()).toBe(0);

  await keys("Tab", "Tab", "Tab", "Tab", "Enter");
  await sees(page.getByRole("dialog"), "Ban Rude?");
  await expectAccessible(page);
  await keys("Escape");
  expect([await focused(page), (await operator.bans()).players]).toEqual(["Ban", []]);
  await page.locator("dialog").waitFor({ state: "detached" });
  await keys("Enter", "Tab", "Enter");
  await soon(async () => expect(await focused(page)).toBe("Lift ban"));
  await expect(api.signIn(key).games()).rejects.toMatchObject({ code: "not_allowed" });
  await keys("Enter");
  await soon(async () => expect(await focused(page)).toBe("Ban"));
  await api.signIn(key).games();

  await keys("Tab", "Enter", "Tab", "Enter");
  await api.signIn(await page.getByLabel("The new key of Rude").inputValue()).games();
  await expect(api.signIn(key).games()).rejects.toMatchObject({ code: "unauthorized" });
  await page.locator("dialog").waitFor({ state: "detached" });
  await keys("Tab", "Enter", "Tab", "Enter");
  await soon(async () => expect(await focused(page)).toBe("Deleted"));
  await expect(api.player("Rude")).rejects.toMatchObject({ code: "not_found" });
});

test("on a phone, names stay text, lists are paged, and a game is watched and deleted only when asked twice", async () => {
  const name = "<img src=x>WWWWWWWWWWWWW";
  const { game, seat } = await api.create({ name });
  for (let count = 0; count < 10; count++) await api.create({ name: "Later" });
  const { key } = await api.register({ handle: "Host" });
  const { tournament } = await api.signIn(key).createTournament({ name: "<b>Cup</b>" });
  await soon(async () =>
    expect([(await operator.games()).games.length, (await operator.tournaments()).tournaments.length]).toEqual([11, 1]),
  );
  const page = await signedIn(PHONE);
  expect(await page.getByText("Games begun").first().locator("+ dd").textContent()).toBe("11");
  expect(Number(await page.locator(".usage rect").last().getAttribute("height"))).toBeGreaterThan(0);
  await expectAccessible(page);

  await follow(page, "Lists");
  await press(page, "Older games");
  const found = row(page, "Games", name);
  await found.waitFor();
  expect([await buttons(page, "Older games"), await page.locator("main img, main b").count()]).toEqual([0, 0]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await expectAccessible(page);
  const [watching] = await Promise.all([page.context().waitForEvent("page"), follow(found, "Watch")]);
  await watching.getByRole("grid").first().waitFor();
  expect(await watching.evaluate(() => JSON.stringify(sessionStorage))).not.toContain(ADMIN_KEY);
  await watching.close();

  await press(row(page, "Tournaments", "<b>Cup</b>"), "Delete");
  await press(page, "Delete the tournament");
  await sees(page, "Deleted");
  await expect(api.tournament(tournament.id).read()).rejects.toMatchObject({ code: "not_found" });

  await find(page, `${url}/#battleship=${game.id}&token=${seat.token}`);
  await twice(row(page, "Found by its link", name), "Delete");
  await sees(page.getByRole("dialog"), "for good");
  expect([page.url().includes(seat.token), (await api.game(game.id).read()).game.id]).toEqual([false, game.id]);
  await press(page, "Delete the game");
  await sees(page, "Deleted");
  await page.reload();
  await sees(page, "There is no such game");
  await page.goBack();
  await row(page, "Players", "Host").waitFor();
});

test("a busy address is banned from its row, and another as it is typed", async () => {
  const server = await serve(undefined, ["--trust-proxy", "127.0.0.1"], { ADMIN_KEY });
  const operator = server.api.operator(ADMIN_KEY);
  const start = () =>
    fetch(`${server.url}/v1/games`, { method: "POST", headers: { "X-Forwarded-For": "203.0.113.9" } });
  await start();
  await soon(async () => expect((await operator.usage()).addresses).toHaveLength(1));
  const page = await signedIn({}, server.url);
  await press(row(page, "Busiest addresses", "203.0.113.9"), "Ban");
  await soon(async () => expect((await start()).status).toBe(403));

  await follow(page, "Bans");
  await page.getByLabel("IPv4 or IPv6 address").fill("nonsense");
  await press(page, "Ban the address");
  await sees(page.getByRole("alert"), "must be like");
  await page.getByLabel("IPv4 or IPv6 address").fill(" 2001:DB8:1:2::7 ");
  await press(page, "Ban the address");
  const banned = row(page, "Banned addresses", "2001:db8:1:2::/64");
  await sees(banned, "banned");
  await expectAccessible(page);
  await twice(banned, "Lift ban");
  await banned.getByRole("button", { name: "Ban", exact: true }).waitFor();
  expect((await operator.bans()).addresses).toEqual(["203.0.113.9"]);
});

test("no page or embed carries any of the console", () => {
  const scripts = readdirSync("dist/public", { recursive: true }).filter((file) => file.endsWith(".js"));
  const carrying = scripts.filter((file) =>
    readFileSync(`dist/public/${file}`, "utf8").includes("battleship admin key"),
  );
  expect(carrying).toEqual(["admin.js"]);
});
