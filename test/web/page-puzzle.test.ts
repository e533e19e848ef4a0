import { expect, test } from "vitest";
import { closeOf, dayAt } from "../../src/competition/puzzle.ts";
import { useTestServer } from "../support/server.ts";
import { cell, enemy, expectAccessible, follow, open, PHONE, sees } from "./browser.ts";

const { url, api, advance } = await useTestServer();
const IN_UTC = { ...PHONE, timezoneId: "UTC" };

test("today's puzzle is one click from the home page, needs no handle, and is resumed", async () => {
  const page = await open(url, IN_UTC);
  await page.getByRole("link", { name: "Today’s puzzle" }).click();
  await cell(enemy(page), "C3").click();
  await cell(enemy(page), "C3, (hit|miss)").waitFor();
  await sees(page, "Nobody played that day");
  await expectAccessible(page);
  expect(page.url()).toBe(`${url}/puzzle`);

  await follow(page, "Battleship");
  await page.getByRole("link", { name: "Today’s puzzle" }).click();
  await cell(enemy(page), "C3, (hit|miss)").waitFor();
});

test("yesterday's fleet is shown once its puzzle has closed, and not before", async () => {
  const day = dayAt(Date.now());
  await api.create({ puzzle: "daily", day });
  const page = await open(`${url}/icon.svg`, IN_UTC);
  await page.clock.setFixedTime(closeOf(day) - 60_000);
  await page.goto(`${url}/puzzle`);
  await sees(page, "Yesterday’s is still being hunted");

  await advance(Math.ceil((closeOf(day) - Date.now()) / 1000) + 60);
  await page.clock.setFixedTime(closeOf(day) + 60_000);
  await page.reload();
  const [{ name, cells }] = (await api.puzzle("daily", { day })).puzzle.ships;
  const yesterday = page.getByRole("region", { name: "Yesterday’s fleet" });
  await yesterday.getByRole("img", { name: `${name} from ${cells[0]} to ${cells.at(-1)}` }).waitFor();
});
