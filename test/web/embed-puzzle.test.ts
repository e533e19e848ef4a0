// The daily puzzle on somebody else's page, from one day to the next.
import { expect, test } from "vitest";
import { closeOf, dayAt } from "../../src/competition/puzzle.ts";
import { untriedCells } from "../../src/domain/board/grid.ts";
import { useServer, useTestServer } from "../support/server.ts";
import { element, useBlog } from "./blog.ts";
import { buttons, cell, enemy, expectAccessible, fire, open, PHONE, press, sees } from "./browser.ts";

const { url, api, advance } = await useTestServer();
const membersOnly = await useServer({ CREATE_KEY: "a key for members only" });
const { embed, publish } = await useBlog(url);
const IN_UTC = { timezoneId: "UTC", permissions: ["clipboard-read", "clipboard-write"] };
const serverTime = async () => Date.parse((await api.puzzle("any")).now);
const advanceTo = async (time) => advance(Math.ceil((time - (await serverTime())) / 1000));
const longDate = (day) => new Date(day).toLocaleDateString("en", { dateStyle: "long", timeZone: "UTC" });

/** Plays today's `duel` of this name, and gives where its ships are and one cell of water. */
async function solve(puzzle) {
  let { game, seat } = await api.create({ puzzle, preset: "duel" });
  while (game.status === "playing") ({ game } = await seat.fire(untriedCells(game.seats[1].board.grid)[0]));
  const answer = game.seats[1].board.ships.flatMap(({ cells }) => cells);
  return { answer, water: ["A1", "B1", "C1", "D1"].find((at) => !answer.includes(at)), day: game.puzzle.day };
}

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
  await page.goto(`${address}?session=abc#top`);
  const otherTab = await page.context().newPage();
  await otherTab.goto(address);
  for (const tab of [otherTab, page]) await sees(tab, "Everyone gets this same fleet today");
  expect(posted).toEqual([]);
  for (const at of [water, ...answer]) await fire(page, at);

  for (const tab of [otherTab, page]) await sees(tab, "Solved in 4 shots");
  for (const words of [/par/, "Solved so far: 2 of 2", "Your streak is 1 day", "The next puzzle opens in"])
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

test("a closed server refuses a puzzle before its first shot", async () => {
  const page = await embed(element(`api="${membersOnly}" puzzle`));
  await sees(page, "does not let visitors start games");
});

test("the standing goes on changing after the game, and a page's canonical address is what is shared", async () => {
  const { answer } = await solve("live");
  const canonical = '<link rel="canonical" href="/puzzles?page=7">';
  const page = await embed(canonical + element('puzzle="live" preset="duel"'), IN_UTC);
  await page.clock.install();
  await page.reload();
  await sees(page, /Par is/);
  for (const at of answer) await fire(page, at);
  await sees(page, "You rank 1 of");
  await page.clock.runFor(120_000);
  await solve("live");
  await expect
    .poll(
      async () => {
        await page.clock.runFor(61_000);
        return page.getByText("Solved so far: 3 of 3").count();
      },
      { timeout: 15_000 },
    )
    .toBe(1);
  await press(page, "Share");
  await sees(page, "Copied");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(/:\d+\/puzzles\?page=7$/);
});

// From here on the server's date runs ahead of the browser's, as it would on a device whose date is wrong.

test("a puzzle is finished after midnight, from a link too, and then today's goes on with the streak", async () => {
  const first = await solve("nightly");
  const page = await embed(element('puzzle="nightly" preset="duel"'), IN_UTC);
  await fire(page, first.water);
  await advanceTo(closeOf(first.day) - 3_600_000);
  await page.reload();
  for (const words of [longDate(first.day), "it still counts"]) await sees(page, words);
  for (const at of first.answer) await fire(page, at);
  await sees(page, "Your streak is 1 day");

  const id = await page.evaluate(() => /seat \S+ (\w+)/.exec(Object.keys(localStorage).join())[1]);
  await page.goto(`${publish(element())}#battleship=${id}`);
  await press(page, "Play today’s puzzle");
  const second = await solve("nightly");
  for (const words of [longDate(second.day), "Your streak is 1 day"]) await sees(page, words);
  for (const at of second.answer) await fire(page, at);
  await sees(page, "Your streak is 2 days");
  await page.getByText("Days played").click();
  expect(await page.locator(".days li").allTextContents()).toEqual([
    `${longDate(second.day)}3 shots`,
    `${longDate(first.day)}4 shots`,
  ]);
});

test("a puzzle that has closed says so, and claims no rank and no streak", async () => {
  const { answer, water, day } = await solve("late");
  const address = publish(element('puzzle="late" preset="duel"'));
  const page = await open(address, IN_UTC);
  await fire(page, water);
  await advanceTo(closeOf(day) + 60_000);
  const otherTab = await page.context().newPage();
  await otherTab.goto(address);
  await sees(otherTab, `The puzzle of ${longDate(day)} closed before you finished it`);
  await sees(otherTab, longDate(dayAt(await serverTime())));
  await cell(enemy(otherTab), `${water}, untried`).waitFor();

  for (const at of answer) await fire(page, at);
  for (const words of ["This one did not count", "Solved so far: 1 of 1"]) await sees(page, words);
  expect(await page.getByText(/You rank|Your streak/).count()).toBe(0);
});
