// Shapes, land, hidden results and the daily puzzle, on somebody else's page.
import { expect, test } from "vitest";
import { untriedCells } from "../../src/domain/board/grid.ts";
import { useTestServer } from "../support/server.ts";
import { element, useBlog } from "./blog.ts";
import { buttons, cell, enemy, expectAccessible, fire, labels, open, PHONE, press, sees } from "./browser.ts";

const { url, api } = await useTestServer();
const { embed, publish } = await useBlog(url);
const own = (page) => page.getByRole("grid", { name: "Your planes" });
const withRules = (rules, more = "") => element(`${more} rules='${JSON.stringify(rules)}'`);
const cellsOf = async (page, ship) =>
  (await labels(own(page))).flatMap((label) => (label.includes(ship) ? label.split(",")[0] : [])).join(" ");

test.each([
  ["mouse and keys", {}],
  ["touch", PHONE],
])("a shape is moved, turned and mirrored by %s, and kept off the land", async (_, device) => {
  const ships = [{ name: "Hook", shape: ["@.", "#.", "##"] }];
  const page = await embed(withRules({ rows: 6, cols: 6, ships, land: ["F6"] }), device);
  const tap = (locator) => locator[device.hasTouch ? "tap" : "click"]();
  const control = (name, key) => (device.hasTouch ? tap(page.getByRole("button", { name })) : page.keyboard.press(key));
  await sees(page, "Place your planes");
  await page.getByRole("button", { name: "Hook" }).focus();
  for (const key of ["ArrowUp", "ArrowLeft"]) for (let step = 0; step < 4; step++) await page.keyboard.press(key);

  // The fleet starts in a random pose, which four turns on each side of a mirror go through.
  const seen = new Set();
  for (let turn = 0; turn < 8; turn++) {
    if (turn === 4) await control("Mirror", "m");
    await control("Rotate", "r");
    seen.add(await cellsOf(page, "Hook"));
  }
  expect(seen.size).toBe(8);
  for (let turn = 0; (await cellsOf(page, "Hook")) !== "A1 A2 A3 B3"; turn++)
    await (turn === 4 ? control("Mirror", "m") : control("Rotate", "r"));

  await tap(cell(own(page), "E4"));
  await sees(page, "Hook is on land");
  expect(await page.getByRole("button", { name: "Ready" }).isDisabled()).toBe(true);
  await tap(cell(own(page), "B2"));
  await press(page, "Ready");
  await sees(page, "Only a hit on its head brings a plane down");
  await cell(own(page), "B2, Hook, head").waitFor();
  expect(await cellsOf(page, "Hook")).toBe("B2 B3 B4 C4");
});

test("the notepad numbers each salvo, and pencil marks outlast a reload", async () => {
  const rules = { rows: 5, cols: 5, ships: [3], turn: "salvo", salvoSize: 2, report: "salvo" };
  const { game, invite } = await api.create({ opponent: "human", first: 1, rules, fleet: { "Ship 1": "A1" } });
  const page = await open(`${publish(element('fleet="random"'))}#battleship=${game.id}&invite=${invite}`);
  await sees(page, "Own rules, with 1 ship on a board of 5×5. Sink every enemy ship. Fire salvos of 2.");
  await press(page, "Join the game");
  for (const at of ["A1", "C3"]) await cell(enemy(page), at).click();
  await press(page, "Fire 2 of 2");
  await press(page, "1 A1 C3: 1 hit");
  await cell(enemy(page), "A1, unknown, salvo 1").click();
  await cell(enemy(page), "C3").dblclick();
  await expectAccessible(page);
  await page.reload();
  await cell(enemy(page), "A1, unknown, salvo 1, pencilled as a hit").waitFor();
  await cell(enemy(page), "C3, unknown, salvo 1, pencilled as a miss").waitFor();
});

test("a puzzle makes no game until its first shot, ends with its scores, and is played once a day", async () => {
  // At any moment, the date in one of these two zones is not the date in UTC.
  const [timezoneId, hours] = new Date().getUTCHours() >= 11 ? ["Etc/GMT-14", 14] : ["Etc/GMT+12", -12];
  const day = new Date(Date.now() + hours * 3_600_000).toISOString().slice(0, 10);
  const { key } = await api.register({ handle: "Ada" });
  const { seat } = await api.signIn(key).create({ puzzle: "my-blog", preset: "duel", day });
  let { game } = await seat.read();
  while (game.status === "playing") ({ game } = await seat.fire(untriedCells(game.seats[1].board.grid)[0]));
  const answer = game.seats[1].board.ships.flatMap(({ cells }) => cells);
  const water = ["A1", "B1", "C1", "D1"].find((at) => !answer.includes(at));

  const page = await embed("", { ...PHONE, timezoneId, permissions: ["clipboard-read", "clipboard-write"] });
  const posted = [];
  page.on("request", (request) => request.method() === "POST" && posted.push(new URL(request.url()).pathname));
  const address = publish(element('puzzle="My-Blog" preset="duel"'));
  await page.goto(address);
  const otherTab = await page.context().newPage();
  await otherTab.goto(address);
  for (const tab of [otherTab, page]) await sees(tab, "Everyone gets this same fleet today");
  expect(posted).toEqual([]);
  for (const at of [water, ...answer]) await fire(page, at);

  for (const tab of [otherTab, page]) await sees(tab, "Solved in 4 shots");
  for (const words of [/par/, "Solved so far: 2 of 2", "Ada", "Your streak is 1 day", "The next puzzle opens in"])
    await sees(page, words);
  await expectAccessible(page);
  await page.bringToFront();
  await press(page, "Share");
  await sees(page, "Copied");
  expect((await page.evaluate(() => navigator.clipboard.readText())).split("\n")).toEqual([
    `Battleship my-blog ${day}`,
    expect.stringMatching(/^4 shots, par \d+$/),
    "🟦🟥🟥🟥",
    address,
  ]);
  await page.reload();
  await sees(page, "Your streak is 1 day");
  // A shot is posted too, if it is fired before the socket is open.
  const made = posted.filter((path) => !path.endsWith("/shots")).length;
  expect([made, await buttons(page, "New game"), await buttons(page, "Play again")]).toEqual([1, 0, 0]);
});

test("a puzzle that is given up keeps its fleet secret", async () => {
  const page = await embed(element("puzzle"));
  await fire(page, "A1");
  await press(page, "Concede");
  await press(page, "Really concede?");
  await sees(page, "Not solved");
  await sees(page, "too few shots to judge");
  expect([await page.locator(".ship").count(), await page.getByText(/fair.play/i).count()]).toEqual([0, 0]);
});

test("the script of the arena's report replays a game of hidden results, and asks for nothing", async () => {
  const { game, seat } = await api.create({ preset: "paper-salvo", seed: 1 });
  await seat.salvo(["A1", "B2", "C3", "D4", "E5", "F6", "G7"]);
  await seat.concede();
  const record = JSON.stringify(await api.game(game.id).read({ after: 0 }));
  const page = await open("data:text/html,<battleship-game></battleship-game>");
  const asked = [];
  page.on("request", (request) => asked.push(request.url()));
  await page.locator("battleship-game").evaluate((each, text) => (each.dataset.record = text), record);
  await page.addScriptTag({ path: "dist/lib/replay-page.js" });
  await sees(page, "Fair play:");
  await page.getByRole("slider").fill("7");
  await sees(page, /Player 1: G7, (hit|miss|sank)/);
  await page.getByRole("button", { name: /^1 A1 B2 C3/ }).waitFor();
  expect(asked).toEqual([]);
});
