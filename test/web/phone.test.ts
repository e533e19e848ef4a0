import { expect, onTestFinished, test } from "vitest";
import { relayTo, useServer } from "../support/server.ts";
import { enemy, fire, open, own, phone, press, sees } from "./browser.ts";
import { changeRules, expectOnScreen } from "./page-support.ts";

const url = await useServer();

const named = (page, ...names) => names.map((name) => page.getByRole("button", { name, exact: true }));

test.each([
  [390, 720],
  [320, 640],
  [720, 390],
])("at %i×%i the status, both boards and the actions need no scrolling", async (width, height) => {
  const page = await open(url, phone(width, height));
  await page.getByLabel("Place my own ships").check();
  await page.getByLabel("Allow hints").check();
  await press(page, "Play the computer");
  await sees(page, "Place your fleet");
  const status = page.locator("[part=status]");
  await expectOnScreen(page, status, own(page), ...named(page, "Ready", "Shuffle", "Rotate"));
  await press(page, "Ready");
  await fire(page, "J10");
  await expectOnScreen(page, status, enemy(page), own(page), ...named(page, "Concede", "Hint"));
});

test("the board stays where it is when the words change or the connection drops", async () => {
  const relay = await relayTo(url);
  onTestFinished(relay.close);
  const page = await open(relay.url, phone(390, 720));
  await page.getByLabel("Allow hints").check();
  await press(page, "Play the computer");
  await sees(page, "Your turn");
  const box = await enemy(page).boundingBox();
  await fire(page, "A1");
  expect(await enemy(page).boundingBox()).toEqual(box);
  await press(page, "Hint");
  await sees(page, "chance of a hit");
  expect(await enemy(page).boundingBox()).toEqual(box);
  relay.cut();
  await sees(page, "Connection lost");
  expect(await enemy(page).boundingBox()).toEqual(box);
});

test("the start buttons are in view with the set-up options", async () => {
  const page = await open(url, phone(390, 720));
  await changeRules(page, {});
  await page.getByLabel("Ship sizes").scrollIntoViewIfNeeded();
  for (const part of [page.getByLabel("Ship sizes"), ...named(page, "Play the computer", "Quick match")]) {
    const { y, height } = await part.boundingBox();
    expect(y).toBeGreaterThanOrEqual(0);
    expect(y + height).toBeLessThanOrEqual(720);
  }
});
