import { expect, test } from "vitest";
import { Battleship } from "../../src/client/node.ts";
import { PRESETS } from "../../src/domain/rules/presets.ts";
import { useServer } from "../support/server.ts";
import { expectAccessible, follow, gameIdOf, open, PHONE, press, sees } from "./browser.ts";
import { changeRules, chooseMode } from "./page-support.ts";

const url = await useServer();
const api = new Battleship({ url });
const modes = (page) => page.getByRole("group", { name: "Mode" }).locator("label");

test("the menu offers four modes, and on request all, each with its fleet and its rules", async () => {
  const page = await open(url, PHONE);
  await sees(page, "Find their fleet");
  expect(await modes(page).count()).toBe(4);
  await chooseMode(page, "Brazilian");
  expect(await modes(page).count()).toBe(13);
  for (const { description, rules } of Object.values(PRESETS)) {
    const card = modes(page).filter({ hasText: description });
    expect(await card.locator("svg .hull").count()).toBe(rules.ships.length);
  }
  await changeRules(page, {});
  await expectAccessible(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);

  await press(page, "Fewer modes");
  expect(await page.getByRole("radio", { name: "Brazilian" }).isChecked()).toBe(true);
  await press(page, "Play the computer");
  await sees(page, "Your turn");
  expect((await api.game(gameIdOf(page)).read()).game.rules).toEqual(PRESETS.brazilian.rules);
});

test("a host draws a ship, is told of a conflict, and shares their rules by the invite", async () => {
  const host = await open(url);
  await changeRules(host, { Islands: "e5, F5", "Ships lie": "Diagonally too", "Neighbouring ships": "Never touch" });
  await sees(host, "Ships that lie diagonally must be allowed to touch.");
  await changeRules(host, {
    "Ships lie": "Across or down",
    "Ship sizes": "3 2",
    "A turn is": "A salvo of a fixed size",
  });
  await press(host, "Add a shaped ship");
  await host.getByRole("button", { name: "Row 1, column 2" }).dblclick();
  await press(host, "Invite a friend");

  const guest = await open(await host.getByLabel("Send this link").inputValue());
  await sees(guest, /never touch/i);
  await press(guest, "Join the game");
  await sees(guest, "Place your fleet");
  expect((await api.game(gameIdOf(guest)).read()).game.rules).toMatchObject({
    land: ["E5", "F5"],
    touching: false,
    salvoSize: 3,
    ships: [{ size: 3 }, { size: 2 }, { shape: ["@.", "#.", "#.", "##"] }],
  });
});

test("the form explains a fleet that does not fit, and Back returns to it as it was", async () => {
  const page = await open(url);
  await page.getByLabel("Duel").check();
  await changeRules(page, { "Number of ships": "13" });
  await press(page, "Play the computer");
  await sees(page.locator(".start"), "at most 12 fit");
  await changeRules(page, { Rows: "6" });
  await press(page, "Play the computer");
  await sees(page, "13 afloat");
  await page.goBack();
  expect(await page.getByLabel("Rows").inputValue()).toBe("6");

  await follow(page, "Ranks");
  await page.goBack();
  await press(page, "Reset to Duel");
  expect(await page.getByLabel("Number of ships").inputValue()).toBe("3");
});

test("islands are drawn by tapping, and neither Enter nor another mode loses the form", async () => {
  const page = await open(url, PHONE);
  await changeRules(page, { Rows: "8" });
  for (const at of ["C3", "D3", "E8", "D3"]) await page.locator(`.preview [data-cell=${at}]`).tap();
  expect(await page.locator(".preview .land").count()).toBe(2);
  await page.getByLabel("Rows").press("Enter");
  await page.getByLabel("Duel").check();
  expect(await page.getByLabel("Islands").inputValue()).toBe("");
  await page.reload();
  await page.getByLabel("Classic").check();
  await press(page, "Play the computer");
  await sees(page, "Your turn");
  expect((await api.game(gameIdOf(page)).read()).game.rules).toMatchObject({ rows: 8, land: ["C3", "E8"] });
  await follow(page, "Your games");
  await sees(page.getByRole("region", { name: "Your games" }), "Own rules");
});

test("a game on the site has a switch for sound", async () => {
  const page = await open(url);
  await press(page, "Play the computer");
  await page.locator("[part=sound]").waitFor();
});
