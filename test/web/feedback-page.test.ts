import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { sweeper, writeTree } from "../arena/files.ts";
import { battleship } from "../support/command.ts";
import { useFolder } from "../support/folder.ts";
import { open, PHONE, sees } from "./browser.ts";

const folder = useFolder();

test("the replay of a bot that crashed says so, on a page that fits a phone", async () => {
  const at = writeTree(folder, { "ann.py": sweeper("assert fired < 4") });
  await battleship(["arena", at("ann.py"), "easy", "--games", "2", "--move-ms", "20000", "--feedback", at()]).finish();
  const page = await open("data:text/html,", PHONE);
  await page.setContent(readFileSync(at("ann.html"), "utf8"));
  await sees(page.locator("battleship-game"), /ann.? crashed\./);
  expect(await page.getByText("conceded").count()).toBe(0);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});
