// Shapes, land, salvos, wide boards and hidden results, on somebody else's page.

import { expect, test } from "vitest";
import { PRESETS } from "../../src/domain/rules/presets.ts";
import { useTestServer } from "../support/server.ts";
import { element, useBlog } from "./blog.ts";
import { buttons, cell, enemy, expectAccessible, labels, open, PHONE, phone, press, sees, TALL } from "./browser.ts";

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

test("land says what it is, a salvo's picks outlast a reload, and the keyboard is never left behind", async () => {
  const rules = { rows: 5, cols: 5, ships: [3], land: ["E5"], turn: "salvo", salvoSize: 2 };
  const page = await embed(withRules(rules, 'fleet="random"'));
  await cell(enemy(page), "E5").click();
  await sees(page, "E5 is land.");
  for (const at of ["A1", "C3"]) await cell(enemy(page), at).click();
  await page.reload();
  await page.getByRole("button", { name: "Fire 2 of 2" }).press("Enter");
  await sees(page, "Fire 0 of 2");
  expect(await enemy(page).locator(":focus").count()).toBe(1);
  await page.getByRole("button", { name: "Concede" }).press("Enter");
  await sees(page, "Really concede?");
  await page.keyboard.press("Escape");
  expect([await buttons(page, "Really concede?"), await buttons(page, "Concede")]).toEqual([0, 1]);
});

test("every column of the widest preset is on a narrow phone's screen", async () => {
  const [widest] = Object.values(PRESETS).toSorted((a, b) => b.rules.cols - a.rules.cols);
  const page = await embed(element(`preset="${widest.name}" fleet="random"`), phone(320, 640));
  await enemy(page).waitFor();
  const hidden = await page
    .locator(".scroll")
    .first()
    .evaluate((box) => box.scrollWidth - box.clientWidth);
  const { x, width } = await enemy(page).boundingBox();
  expect([hidden, x + width <= 320]).toEqual([0, true]);
});

test("on a page that runs from the right, the boards and their labels stay in order", async () => {
  const game = element('preset="duel" fleet="random"');
  const page = await embed(`<div dir="rtl">${game}<div lang="ar">${game}</div></div>`, TALL);
  for (const each of [0, 1].map((index) => page.locator("battleship-game").nth(index))) {
    const [cells, letters] = [each.getByRole("gridcell"), each.locator(".letters span")];
    const [a1, b1, a, b] = await Promise.all(
      [cells.nth(0), cells.nth(1), letters.nth(0), letters.nth(1)].map((part) => part.boundingBox()),
    );
    expect([a1.x < a.x, a.x < b1.x, b1.x < b.x]).toEqual([true, true, true]);
  }
  const directions = await page
    .locator(".status")
    .evaluateAll((all) => all.map((box) => getComputedStyle(box).direction));
  expect(directions).toEqual(["ltr", "rtl"]);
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
