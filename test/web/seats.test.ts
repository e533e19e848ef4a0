// A game is never lost by accident.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { firstUntried } from "../support/examples.ts";
import { useTestServer } from "../support/server.ts";
import { element, useBlog } from "./blog.ts";
import {
  buttons,
  cell,
  concede,
  enemy,
  fire,
  follow,
  gameIdOf,
  headline,
  labels,
  open,
  own,
  press,
  sees,
  TALL,
  twice,
  twoAtPlay,
} from "./browser.ts";

const { url, api, advance } = await useTestServer();
const { embed, publish } = await useBlog(url);
const gameOn = async (page) => (await api.game(gameIdOf(page)).read()).game;

test("the home page lists this browser's games, with whose turn it is, and leads back", async () => {
  const { host, guest } = await twoAtPlay(url);
  for (const page of [host, guest]) await follow(page, "Battleship");
  await sees(guest, "Their turn");
  await follow(host, "Your turn");
  await fire(host, "A1");
  await guest.reload();
  await follow(guest, "Your turn");
  await cell(own(guest), "A1, (hit|miss)").waitFor();
});

test("an element offers the way back to a game that an invite took it from", async () => {
  const address = publish(element('fleet="random"'));
  const page = await open(address);
  await fire(page, "B2");
  const { game, invite } = await api.create({ opponent: "human", first: 1 });
  await page.goto(`${address}#battleship=${game.id}&invite=${invite}`);
  await press(page, "Join the game");
  await press(page, "Back to your other game");
  await cell(enemy(page), "B2, (hit|miss)").waitFor();
});

test("a running game's seat outlasts any number of other games", async () => {
  const page = await embed(element('fleet="random"'));
  await fire(page, "B2");
  await page.evaluate((url) => {
    for (let id = 0; id < 300; id++)
      localStorage[`battleship seat ${url} ${id}`] = JSON.stringify({
        url,
        id,
        token: "t",
        over: true,
        at: Date.now() + id,
      });
  }, url);
  for (const at of ["C2", "D2"]) {
    await page.reload();
    await fire(page, at);
  }
  await cell(enemy(page), "B2, (hit|miss)").waitFor();
  expect(await page.evaluate(() => localStorage.length)).toBeLessThan(110);
});

/** A browser with a frozen sample of what a release left in localStorage, where each $NAME stands for a value. */
async function openWithSample(name, values) {
  const text = readFileSync(`test/formats/browser/${name}.json`, "utf8");
  const sample = JSON.parse(text.replace(/\$(\w+)/g, (_, key) => ({ URL: url, ...values })[key]));
  const page = await embed("", { ...TALL, timezoneId: "UTC" });
  await page.evaluate((stored) => Object.assign(localStorage, stored), sample);
  return page;
}

test.each(["2-placing", "3-placing"])("a fleet that was half placed in the sample %s is as it was", async (name) => {
  const { game, token } = await api.create({ fleet: "later" });
  const page = await openWithSample(name, { ID1: game.id, TOKEN1: token });
  await page.goto(publish(element(), "/placing"));
  await press(page, "Ready");
  await sees(page, "Your turn");
  const { ships } = (await api.game(game.id, token).read()).game.seats[0].board;
  expect(ships.map(({ cells }) => `${cells[0]}-${cells.at(-1)}`)).toEqual([
    "J1-J5",
    "A2-D2",
    "C4-E4",
    "E7-G7",
    "I10-J10",
  ]);
});

test("a puzzle and a streak that were stored in format 3 are shown", async () => {
  let { game, token, seat } = await api.create({ puzzle: "kept", preset: "duel" });
  while (game.status === "playing") ({ game } = await seat.fire(firstUntried({ game })[0]));
  const TODAY = game.puzzle.day;
  const YESTERDAY = new Date(Date.parse(TODAY) - 86_400_000).toISOString().slice(0, 10);
  const page = await openWithSample("3-puzzle", { ID1: game.id, TOKEN1: token, TODAY, YESTERDAY });
  await page.goto(publish(element('puzzle="kept" preset="duel"')));
  await sees(page, "Your streak is 7 days");
});

test("a salvo's picks, a score and a puzzle's days that were stored in format 4 are shown", async () => {
  const first = await api.create({ preset: "salvo" });
  await first.seat.concede();
  const { game } = await first.seat.rematch();
  const YESTERDAY = new Date(Date.parse(game.now) - 86_400_000).toISOString().slice(0, 10);
  const page = await openWithSample(4, { ID1: game.id, TOKEN1: first.token, YESTERDAY });
  await page.goto(publish(element(`game="${game.id}"`) + element('puzzle="kept" preset="duel"')));
  for (const words of ["Fire 2 of", "Games won: you 3, Computer 2", "Your streak is 1 day"]) await sees(page, words);
});

test.each([1, 2])("seats that were stored in format %i resume", async (format) => {
  const [one, two] = [await api.create(), await api.create({ opponent: "human" })];
  await one.seat.fire("E5");
  const values = { ID1: one.game.id, TOKEN1: one.token, ID2: two.game.id, TOKEN2: two.token, INVITE2: two.invite };
  const page = await openWithSample(format, values);
  await page.goto(
    publish(
      element('id="one" preset="classic" fleet="random"') + element('id="two" opponent="human" fleet="random"'),
      "/blog",
    ),
  );
  await cell(enemy(page), "E5, (hit|miss)").waitFor();
  await fire(page, "F5");
  expect(await page.getByLabel("Send this link").inputValue()).toContain(`${two.game.id}&invite=${two.invite}`);
  // The oldest notes are gone once they are seats, and the seats outlast them.
  expect(await page.evaluate(() => [localStorage.battleship, localStorage["battleship imported"]])).toEqual([
    undefined,
    undefined,
  ]);
  await page.reload();
  await cell(enemy(page), "F5, (hit|miss)").waitFor();
});

test("the name in the oldest notes is kept, and a host page's own list under their name is left alone", async () => {
  const page = await embed("");
  const after = async (notes) => {
    await page.evaluate((text) => (localStorage.battleship = text), notes);
    await page.goto(publish(element("match")));
    await sees(page, "Find an opponent");
    return page.evaluate(() => [localStorage.battleship, localStorage["battleship name"]]);
  };
  expect(await after('[["score",12]]')).toEqual(['[["score",12]]', undefined]);
  expect(await after('[["name","Ann"]]')).toEqual([undefined, '"Ann"']);
});

test("an old invite leads to the rematch in play, with no offer to decline", async () => {
  const { host, guest, link } = await twoAtPlay(url);
  await concede(guest);
  await press(host, "Rematch");
  await press(guest, "Accept rematch");
  await press(guest, "Ready");
  await fire(guest, "D4");
  const again = await guest.context().newPage();
  await again.goto(link);
  await cell(enemy(again), "D4, (hit|miss)").waitFor();
  expect(await buttons(again, "Decline")).toBe(0);
  expect(gameIdOf(again)).toBe(gameIdOf(host));
});

test("whoever leaves a quick match, by Back or by closing the tab, is not paired", async () => {
  const page = await open(url);
  await page.getByLabel("Duel").check();
  const search = async (tab) => {
    await press(tab, "Quick match");
    await sees(tab, "Finding an opponent");
    await tab.waitForURL(/battleship=/);
    return gameIdOf(tab);
  };
  const first = await search(page);
  await page.goBack();
  const socket = page.waitForEvent("websocket", (each) => !each.url().includes(first));
  const second = await search(page);
  expect(second).not.toBe(first);
  expect((await api.game(first).read()).game.status).toBe("finished");

  await (await socket).waitForEvent("framereceived", { timeout: 1000 }).catch(() => {});
  await page.close();
  const next = await open(url);
  await next.getByLabel("Duel").check();
  expect(await search(next)).not.toBe(second);
});

test("a guest whose Join got no reply has the seat after a reload", async () => {
  const { game, invite, seat } = await api.create({ opponent: "human", first: 1 });
  const guest = await open(`${url}/#battleship=${game.id}&invite=${invite}`);
  await guest.route("**/join", (route) => route.fetch());
  await press(guest, "Join the game");
  await expect.poll(async () => (await seat.read()).game.status).toBe("placing");
  await guest.unrouteAll({ behavior: "ignoreErrors" });
  await guest.reload();
  await press(guest, "Ready");
  await fire(guest, "A1");
});

test("a double click does no more than a single one", async () => {
  const page = await open(url);
  await page.getByRole("button", { name: "Play the computer", exact: true }).click();
  await sees(page, "Your turn");
  // The second click of that pair, landing on the board that the first brought up.
  const { x, y } = await cell(enemy(page), "C3").boundingBox();
  await page.mouse.move(x + 5, y + 5);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await cell(enemy(page), "B2").dblclick({ delay: 100 });
  await sees(page, /B2, (hit|miss)/);
  await twice(page, "Concede");
  await sees(page, "Really concede?");
  const { status, seats } = await gameOn(page);
  expect([status, seats[0].hits + seats[0].misses]).toEqual(["playing", 1]);
});

test("a double click on the last shot leaves the result showing", async () => {
  const page = await embed(element(`preset="ten-turns" rules='{"shotLimit": 1}'`));
  await cell(enemy(page), "A1").dblclick({ delay: 150 });
  await sees(page, "Fair play:");
  expect(await headline(page)).toBe("Game over");
});

test("an armed Concede does not carry into a new game", async () => {
  const page = await embed(element('fleet="random"'));
  await press(page, "Concede");
  await page.evaluate(() => document.querySelector("battleship-game").start());
  await sees(page, "Back to your other game");
  expect(await buttons(page, "Really concede?")).toBe(0);
});

test("a reload keeps a half-placed fleet, and a rematch is deployed as the first game was", async () => {
  const page = await embed(element());
  await press(page, "Shuffle");
  const layout = await labels(own(page));
  await page.reload();
  await sees(page, "Place your fleet");
  expect(await labels(own(page))).toEqual(layout);

  const quick = await open(url);
  await press(quick, "Play the computer");
  await concede(quick);
  await quick.reload();
  await press(quick, "Rematch");
  await sees(quick, "Your turn");
});

test("Try again after a failed start makes the new game", async () => {
  const page = await embed(element('fleet="random"'));
  await concede(page);
  await page.route("**/v1/games", (route) => route.abort());
  await press(page, "New game");
  await sees(page, "The game cannot be shown");
  await page.route("**/v1/server", (route) => route.abort());
  await page.unroute("**/v1/games");
  await press(page, "Try again");
  await sees(page, "Your turn");
});

test("a reload shows the game attribute's rematch once it is watched, but not a new game", async () => {
  const { game, seat } = await api.create();
  await seat.concede();
  await (await seat.rematch()).seat.fire("J9");
  const page = await embed(element(`game="${game.id}"`));
  await press(page, "Watch the rematch");
  await sees(page, /J9, (hit|miss)/);
  await page.reload();
  await sees(page, /J9, (hit|miss)/);
  await page.evaluate(() => document.querySelector("battleship-game").start());
  await sees(page, "Place your fleet");
  await page.reload();
  await sees(page, /J9, (hit|miss)/);
  await press(page, "Back to your other game");
  await sees(page, "Place your fleet");
});

test("showing a game to watchers does not take it from the element that plays it", async () => {
  const playing = element('id="host" fleet="random"');
  const page = await open(publish(playing, "/shown"), TALL);
  await fire(page, "B2");
  const { id } = await page.evaluate(() => JSON.parse(Object.values(localStorage)[0]));
  await page.goto(publish(playing + element(`id="shown" game="${id}"`), "/shown"));
  await cell(enemy(page.locator("#shown")), "B2, (hit|miss)").waitFor();
  await page.reload();
  await fire(page.locator("#host"), "C2");
  await cell(enemy(page.locator("#shown")), "C2, (hit|miss)").waitFor();
});

// It moves the server's clock on, and so comes last.
test("a search that finds nobody keeps its layout, and searches again after a reload", async () => {
  const page = await open(url);
  await page.getByLabel("Duel").check();
  await page.getByLabel("Place my own ships").check();
  await press(page, "Quick match");
  await sees(page, "Quick match: Duel.");
  await press(page, "Shuffle");
  const [first, layout] = [gameIdOf(page), await labels(own(page))];
  await page.reload();
  await sees(page, "Finding an opponent");
  await advance(61);
  await press(page, "Search again");
  await sees(page, "Finding an opponent");
  expect(await labels(own(page))).toEqual(layout);
  expect(gameIdOf(page)).not.toBe(first);
  expect(await gameOn(page)).toMatchObject({ status: "waiting", opponent: "human", preset: "duel" });
});
