import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { LEVEL_RATINGS, RATED_PRESETS } from "../../src/competition/level-ratings.ts";
import { afterGame } from "../../src/competition/rating.ts";
import { LEVELS } from "../../src/domain/rules/rules.ts";
import { DAY_MS } from "../../src/domain/time.ts";
import { Ladder, Player } from "../../src/worker.ts";
import { ratedPair, register, ring, rowsIn, soon } from "./accounts.ts";
import { ADMIN, captureErrors, codeOf, ok, roomOf, seatOf, send, skipAhead } from "./harness.ts";
import { disturb } from "./unreliable.ts";

const leaders = async (query = "") => (await ok(send("GET", `/v1/leaderboards/duel?${query}`))).players;

test("a rated game moves both ratings, and so does its rematch", async () => {
  const [ada, bob] = [await register(), await register()];
  const [host, guest] = await ratedPair(ada, bob);
  await ok(guest.post("/concede"));
  const seats = [{ rating: { before: 1500, after: 1662 } }, { rating: { before: 1500, after: 1338 } }];
  for (const player of [ada, bob]) await soon(player.results, [{ rated: true, seats }]);
  await ok(host.post("/rematch"));
  await ok(seatOf({ ...guest, ...(await ok(guest.post("/rematch"))) }).post("/concede"));
  await soon(ada.rating, { games: 2, wins: 2 });
});

test("each level of the computer is rated as itself, on each preset's own ladder", async () => {
  const games = [...LEVELS.map((level) => ["classic", level]), ...RATED_PRESETS.map((preset) => [preset, "hard"])];
  for (const [preset, level] of games) {
    const ada = await register();
    await ok((await ada.create({ rated: true, opponent: "computer", preset, level })).post("/concede"));
    const { rating } = afterGame(undefined, { rating: LEVEL_RATINGS[preset][level], deviation: 30 }, 0, 0);
    await soon(() => ada.rating(preset), { rating: Math.round(rating), games: 1 });
  }
});

test("a rated game takes a key, and no rule that would favour a side", async () => {
  const ada = await register();
  const unfair = [
    { seed: "x" },
    { first: 0 },
    { rules: { rows: 8 } },
    { rules: { turnSeconds: null } },
    { preset: "practice" },
  ];
  for (const body of unfair)
    expect((await ada.call("POST", "/games", { rated: true, ...body })).status).toBeOneOf([400, 422]);
  expect((await send("POST", "/v1/games", { rated: true })).status).toBe(401);
  expect((await (await ada.create({ rated: true, opponent: "human" })).join()).status).toBe(401);
});

test("a game that the operator deletes unfinished is not rated, and one against a deleted player is", async () => {
  const [ada, bob] = [await register(), await register()];
  const [[deleted], [, kept]] = [await ratedPair(ada, bob), await ratedPair(ada, bob)];
  await ok(send("DELETE", deleted.path, undefined, ADMIN));
  await ok(bob.call("DELETE", `/players/${bob.handle}`));
  await ok(kept.post("/concede"));
  await soon(ada.results, [{ game: kept.game.id }]);
  expect([await ada.rating(), await ada.games()]).toMatchObject([{ rating: 1662, games: 1 }, []]);
});

test.each([
  ["ladder", Ladder, "rate"],
  ["players", Player, "receiveNews"],
])("a room outlives its expiry while its %s cannot hear the result", async (_, receiver, method) => {
  captureErrors();
  const [ada, bob] = [await register(), await register()];
  const [host, guest] = await ratedPair(ada, bob);
  const fault = disturb([[receiver, method]], () => "drop");
  await ok(guest.post("/concede"));
  await soon(() => fault.counts.drop > 0, true);
  skipAhead(400 * DAY_MS);
  await ring(roomOf(host));
  expect(await ada.results()).toEqual([]);
  fault.stop();
  await soon(async () => (await ring(roomOf(host))) && codeOf(host.get()), "not_found");
  expect([await ada.rating(), await bob.rating()]).toMatchObject([
    { rating: 1662, games: 1 },
    { rating: 1338, games: 1 },
  ]);
});

test("the leaderboard holds settled ratings by kind, until their players idle or are deleted", async () => {
  const [ada, robo] = [await register(), await register("robo", { bot: true })];
  for (let nth = 0; nth < 20; nth++) {
    if (nth === 3) expect(await leaders()).toEqual([]);
    const seats = await ratedPair(ada, robo, { preset: "duel" });
    await ok(seats[nth % 3 === 1 ? 0 : 1].post("/concede"));
    await soon(() => ada.rating("duel"), { games: nth + 1 });
  }
  const { rating, deviation } = await ada.rating("duel");
  expect(await leaders()).toMatchObject([
    { rank: 1, handle: ada.handle, rating, deviation, games: 20 },
    { rank: 2, handle: robo.handle, bot: true },
  ]);
  expect(await leaders("kind=bots")).toMatchObject([{ rank: 1, handle: robo.handle }]);
  expect((await ok(send("GET", "/v1/leaderboards/duel"))).levels).toEqual(LEVEL_RATINGS.duel);
  const [, late] = await ratedPair(ada, robo, { preset: "duel" });
  await ok(robo.call("DELETE", `/players/${robo.handle}`));
  await soon(leaders, [{ handle: ada.handle }]);
  await ok(late.post("/concede"));
  await soon(() => ada.rating("duel"), { games: 21 });
  expect(await leaders()).toMatchObject([{ handle: ada.handle }]);
  skipAhead(200 * DAY_MS);
  expect(await leaders()).toEqual([]);
});

test("a ladder forgets the games whose rooms have had their answer", async () => {
  const [ada, bob] = [await register(), await register()];
  const ladder = env.LADDERS.getByName("streak");
  for (let nth = 0; nth < 3; nth++) await ok((await ratedPair(ada, bob, { preset: "streak" }))[1].post("/concede"));
  await soon(() => ada.rating("streak"), { games: 3 });
  await soon(() => rowsIn(ladder, "SELECT game FROM counted"), []);
});

test("a held-up call never counts a forgotten game again, and a game however old still counts", async () => {
  const ladder = env.LADDERS.getByName("held up");
  const sides = [{ handle: "ada", bot: false }, "medium"];
  const rate = (id, sentAt) => ladder.rate({ id, preset: "duel", finishedAt: 1, sides, winner: "draw", sentAt });
  // The ladder remembers the last 32 by name, so the first few are known only by their time.
  for (let time = 1; time <= 40; time++) {
    await rate(`game ${time}`, time);
    await ladder.release(`game ${time}`, time);
  }
  for (let time = 1; time <= 40; time++) expect((await rate(`game ${time}`, time)).code).toBe("unavailable");
  expect((await rate("long overdue", 41)).value[0].rating).toMatchObject({ games: 41, wins: 0, rating: 1500 });
});
