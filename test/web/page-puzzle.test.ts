import { expect, test } from "vitest";
import { closeOf, dayAt } from "../../src/competition/puzzle.ts";
import { useTestServer } from "../support/server.ts";
import { cell, enemy, expectAccessible, follow, open, PHONE, sees } from "./browser.ts";
import { openAs } from "./page-support.ts";

const { url, api, advance } = await useTestServer();
const closed = await useTestServer({ CREATE_KEY: "members-only" });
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

test("a closed puzzle's fleet is shown by the server's clock, in a tab that is left open too", async () => {
  const day = dayAt(Date.now());
  await api.create({ puzzle: "daily", day });
  await advance(Math.ceil((closeOf(day) - Date.now()) / 1000) - 600);
  const page = await open(`${url}/icon.svg`, IN_UTC);
  await page.clock.install({ time: "2001-01-01T12:00Z" });
  await page.goto(`${url}/puzzle`);
  await sees(page, "Yesterday’s is still being hunted");

  await advance(700);
  await page.clock.fastForward(700_000);
  const [{ name, cells }] = (await api.puzzle("daily", { day })).puzzle.ships;
  const yesterday = page.getByRole("region", { name: "Yesterday’s fleet" });
  await yesterday.getByRole("img", { name: `${name} from ${cells[0]} to ${cells.at(-1)}` }).waitFor();
  await sees(yesterday, new Date(day).toLocaleDateString("en-US", { dateStyle: "full", timeZone: "UTC" }));
});

test("a puzzle that was begun on another device leads from Your games to the puzzle's page", async () => {
  const { me, key } = await api.register({ handle: "Ada" });
  await (await me.create({ puzzle: "daily" })).seat.fire("B2");
  const page = await openAs({ handle: "Ada", key }, url, IN_UTC);
  await follow(page, "Your turn");
  await cell(enemy(page), "B2, (hit|miss)").waitFor();
  expect(new URL(page.url()).pathname).toBe("/puzzle");
  expect(
    await page
      .getByRole("main")
      .getByText(/sign in/i)
      .count(),
  ).toBe(0);
});

test("a closed server tells a visitor before they fire that the puzzle is for members", async () => {
  const page = await open(`${closed.url}/puzzle`);
  await sees(page, "Only members can start games here");
  expect(await page.locator("battleship-game").count()).toBe(0);
});
