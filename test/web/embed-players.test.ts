// The element in an app that has its own users: a seat's token, and a player's key that runs out.
import { expect, test } from "vitest";
import { untriedCells } from "../../src/domain/board/grid.ts";
import { useTestServer } from "../support/server.ts";
import { element, useBlog } from "./blog.ts";
import { buttons, cell, concede, enemy, fire, labels, own, press, sees } from "./browser.ts";

const ADMIN_KEY = "the key of this test's operator";
const { url, api, advance } = await useTestServer({ ADMIN_KEY });
const { embed } = await useBlog(url);
const signIn = (id, name) => api.operator(ADMIN_KEY).user(id).signIn({ name, seconds: 60 });
const set = (page, values) =>
  page.locator("battleship-game").evaluate((game, more) => void Object.assign(game, more), values);
const stored = (page) => page.evaluate(() => JSON.stringify(localStorage));

test("a token plays its seat into the rematch, is not stored, and shows nothing of the other seat's fleet", async () => {
  const host = await api.create({ opponent: "human", fleet: "later" });
  const guest = await api.join(host.game.id, { invite: host.invite, fleet: "later" });
  const page = await embed(element(`game="${host.game.id}" token="${host.token}"`));
  await sees(page, "Place your fleet");
  const hostsFleet = await labels(own(page));
  await set(page, { token: guest.token });
  await sees(page, "Player 1 is here");
  expect(await labels(own(page))).not.toEqual(hostsFleet);
  await set(page, { token: host.token });
  await sees(page, "Player 2 is here");
  expect(await labels(own(page))).toEqual(hostsFleet);

  await press(page, "Ready");
  await guest.seat.deploy("random");
  await fire(page, "A1");
  await concede(page);
  expect(await buttons(page, "New game")).toBe(0);
  await guest.seat.rematch();
  await press(page, "Accept rematch");
  await sees(page, "Place your fleet");
  await page.reload();
  await sees(page, "Place your fleet");
  expect(await stored(page)).not.toMatch(new RegExp(`${host.token}|${guest.token}`));
  await set(page, { token: "wrong" });
  await sees(page, "The token attribute must hold a seat");
});

test("a key that runs out is asked for again, a fresh one interrupts nothing, and another user's game is their own", async () => {
  const { key, player } = await signIn("zoe", "Zoë O'Brien");
  // React 18 writes `playerKey` and `rated` like this.
  const page = await embed(
    element(`playerkey="${key}" rated="true" level="easy" fleet="random" rules='{"turnSeconds": 600}'`),
  );
  await page.evaluate(() => {
    globalThis.heard = [];
    addEventListener("battleship-start", ({ detail: { game } }) => heard.push([game.rated, game.seats[0].player]));
    addEventListener("battleship-error", ({ detail }) => heard.push(detail.code));
  });
  await fire(page, "A1");
  const heard = () => page.evaluate(() => globalThis.heard.splice(0));
  await heard();
  const fresh = (await signIn("zoe")).key;
  await Promise.all([page.waitForResponse(/\/me$/), set(page, { playerKey: fresh })]);
  await advance(61);
  await concede(page);
  expect(await heard()).toEqual([]);

  await press(page, "New game");
  await sees(page, "Your sign-in has run out");
  await set(page, { "player-key": (await signIn("zoe")).key });
  await fire(page, "B2");
  expect(await heard()).toEqual(["unauthorized", [true, player.handle]]);
  expect(await stored(page)).not.toMatch(new RegExp(`${key}|${fresh}`));

  await set(page, { playerKey: (await signIn("li", "李雷")).key });
  await cell(enemy(page), "B2, untried").waitFor();
  // A framework may take the element off the page, and put it back for somebody else.
  await page.locator("battleship-game").evaluate(
    async (game, playerKey) => {
      game.remove();
      await new Promise(requestAnimationFrame);
      document.body.append(Object.assign(game, { playerKey }));
    },
    (await signIn("zoe")).key,
  );
  await cell(enemy(page), "B2, (hit|miss)").waitFor();
});

test("a challenge and a puzzle follow a player to a new browser, under people's own names", async () => {
  const [ada, li] = [await signIn("ada", "<b>Ada</b>"), await signIn("li", "李雷")];
  const { game } = await api.signIn(ada.key).create({ challenge: li.player.handle, first: 1 });
  await sees(await embed(element(`game="${game.id}" player-key="${ada.key}"`)), "Waiting for 李雷");
  const page = await embed(element(`game="${game.id}" player-key="${li.key}" fleet="random"`));
  await press(page, "Join the game");
  await page.getByRole("grid", { name: "Enemy waters: <b>Ada</b>" }).waitFor();

  let { game: puzzle, seat } = await api.signIn(li.key).create({ puzzle: "daily", preset: "duel" });
  while (puzzle.status === "playing") ({ game: puzzle } = await seat.fire(untriedCells(puzzle.seats[1].board.grid)[0]));
  const second = await embed(element(`puzzle preset="duel" player-key="${li.key}"`), { timezoneId: "UTC" });
  await sees(second, "Solved in");
  await advance(86_400);
  await set(second, { playerKey: (await signIn("li")).key, puzzle: "Daily" });
  for (const words of ["Everyone gets this same fleet", "Your streak is 1 day"]) await sees(second, words);
});
