import { env } from "cloudflare:workers";
import { describe, expect, test, vi } from "vitest";
import { LEVEL_RATINGS, RATED_PRESETS } from "../../src/competition/level-ratings.ts";
import { afterGame } from "../../src/competition/rating.ts";
import { LEVELS } from "../../src/domain/rules/rules.ts";
import { DAY_MS } from "../../src/domain/time.ts";
import { times } from "../support/examples.ts";
import { asOperator, closeServerFor, ratedPair, register, ring, rowsIn, signIn, soon } from "./accounts.ts";
import { ADMIN, captureErrors, codeOf, inRoom, ok, roomOf, seatOf, send, skipAhead } from "./harness.ts";
import { disturb } from "./unreliable.ts";
import { Ladder, Player } from "./worker.ts";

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
  // Each has a ladder of its own, since the clock goes back after each test.
  ["ladder", Ladder, "rate", "salvo"],
  ["players", Player, "receiveNews", "german"],
])("a room outlives its expiry while its %s cannot hear the result", async (_, receiver, method, preset) => {
  captureErrors();
  const [ada, bob] = [await register(), await register()];
  const [host, guest] = await ratedPair(ada, bob, { preset });
  const fault = disturb([[receiver, method]], () => "drop");
  await ok(guest.post("/concede"));
  await soon(() => fault.counts.drop > 0, true);
  skipAhead(400 * DAY_MS);
  await ring(roomOf(host));
  expect(await ada.results()).toEqual([]);
  fault.stop();
  await soon(async () => (await ring(roomOf(host))) && codeOf(host.get()), "not_found");
  expect([await ada.rating(preset), await bob.rating(preset)]).toMatchObject([
    { rating: 1662, games: 1 },
    { rating: 1338, games: 1 },
  ]);
});

test("the leaderboard holds settled ratings by kind, until their players idle or are banned or deleted", async () => {
  closeServerFor(Ladder);
  const [ada, robo] = [await signIn("id-ada", { name: "Ада" }), await register("robo", { bot: true })];
  for (let nth = 0; nth < 20; nth++) {
    if (nth === 3) expect(await leaders()).toEqual([]);
    const seats = await ratedPair(ada, robo, { preset: "duel" });
    await ok(seats[nth % 3 === 1 ? 0 : 1].post("/concede"));
    await soon(() => ada.rating("duel"), { games: nth + 1 });
  }
  const { rating, deviation } = await ada.rating("duel");
  expect(await leaders()).toMatchObject([
    { rank: 1, handle: ada.handle, name: "Ада", rating, deviation, games: 20 },
    { rank: 2, handle: robo.handle, bot: true },
  ]);
  expect(await leaders("kind=bots")).toMatchObject([{ rank: 1, handle: robo.handle }]);
  expect((await ok(send("GET", "/v1/leaderboards/duel"))).levels).toEqual(LEVEL_RATINGS.duel);
  expect(JSON.stringify(await leaders())).not.toContain("userId");
  await ok(asOperator("PUT", `/admin/bans/players/${ada.handle}`));
  await soon(leaders, [{ rank: 1, handle: robo.handle }]);
  await signIn("id-ada", { name: "Ada L." });
  await ok(asOperator("DELETE", `/admin/bans/players/${ada.handle}`));
  await soon(() => ok(asOperator("GET", "/leaderboards/duel")), {
    players: [
      { rank: 1, name: "Ada L.", userId: "id-ada", rating },
      { name: robo.handle, userId: null },
    ],
  });
  const [, late] = await ratedPair(ada, robo, { preset: "duel" });
  await ok(robo.call("DELETE", `/players/${robo.handle}`));
  await soon(leaders, [{ handle: ada.handle }]);
  await ok(late.post("/concede"));
  await soon(() => ada.rating("duel"), { games: 21 });
  expect(await leaders()).toMatchObject([{ handle: ada.handle }]);
  skipAhead(200 * DAY_MS);
  expect(await leaders()).toEqual([]);
});

test("three rated games against the computer can be unfinished, however they are asked for", async () => {
  const ada = await register();
  const replies = await Promise.all(times(5, () => ada.call("POST", "/games", { rated: true })));
  expect(replies.map(({ status }) => status).sort()).toEqual([201, 201, 201, 403, 403]);
  await Promise.all([ada.create(), ada.create({ rated: true, opponent: "human" })]);
  const [first, second] = replies.filter(({ status }) => status === 201).map(({ body }) => seatOf(body));
  await ok(first.post("/concede"));
  await ada.create({ rated: true });
  expect((await first.post("/rematch")).body.detail).toMatch(/3 unfinished rated/);
  await ok(second.post("/concede"));
  for (let nth = 0; nth < 2; nth++) await ok(first.post("/rematch"));
});

test("a timeout whose alarm was lost is rated once its player is back", async () => {
  const ada = await register();
  const seat = await ada.create({ rated: true, opponent: "computer", preset: "streak" });
  await inRoom(seat, ({ storage }) => storage.deleteAlarm());
  skipAhead(DAY_MS);
  expect(await ada.games()).toEqual([]);
  await soon(() => ring(roomOf(seat)).then(() => ada.rating("streak")), { games: 1, wins: 0 });
});

test("a game that is played to another end after a restore has one result", async () => {
  const ada = await register();
  const news = vi.spyOn(Player.prototype, "receiveNews");
  await ok((await ada.create({ rated: true })).post("/concede"));
  const results = await soon(ada.results, { length: 1 });
  const [first] = news.mock.calls.find(([{ result }]) => result?.game === results[0].game);
  const result = { ...first.result, winner: 0, finishedAt: new Date(Date.now() + 5000).toISOString() };
  await ada.object().receiveNews({ ...first, result });
  expect(await ada.results()).toEqual(results);
});

describe("a ladder", () => {
  let games = 0;
  /** A ladder of its own. `beat` gives which way each side's rating moved. */
  function newLadder() {
    const object = env.LADDERS.getByName(`ladder ${games++}`);
    const side = (handle) => (handle === "medium" ? handle : { handle, bot: handle.startsWith("bot") });
    const rate = async (sides, more) => {
      const game = { id: `${games++}`, preset: "duel", finishedAt: Date.now(), sides: sides.map(side), winner: 0 };
      return (await object.rate({ ...game, ...more })).value;
    };
    const beat = async (...sides) => (await rate(sides)).map(({ change }) => Math.sign(change.after - change.before));
    const settle = async (handle) => {
      for (let nth = 0; nth < 16; nth++) await rate([handle, "medium"], { winner: nth % 2 });
    };
    return { object, rate, beat, settle, best: async (page = {}) => (await object.best(page, false)).value };
  }

  test("ranks nobody for wins over new accounts, and lets them move no settled rating", async () => {
    const { rate, beat, settle, best } = newLadder();
    for (let nth = 0; nth < 20; nth++) expect((await beat("farmer", `second${nth}`))[1]).toBe(-1);
    expect((await rate(["farmer", "third"]))[0].rating).toMatchObject({ games: 21, deviation: 350 });
    await settle("old");
    const { players } = await best();
    expect([await beat("old", "young"), await beat("young", "old")]).toEqual([
      [0, -1],
      [1, 0],
    ]);
    expect((await best()).players).toEqual([{ ...players[0], handle: "old", games: 18 }]);
  });

  test("counts five wins ahead of one opponent, for 30 days", async () => {
    const { beat, settle } = newLadder();
    for (const handle of ["Zed", "ada"]) await settle(handle);
    for (const [winner, loser, wins] of [
      ["Zed", "ada", 5],
      ["ada", "Zed", 11],
    ]) {
      for (let nth = 0; nth < wins; nth++) expect(await beat(winner, loser)).toEqual([1, -1]);
      expect(await beat(winner, loser)).toEqual([0, 0]);
    }
    skipAhead(29 * DAY_MS);
    expect(await beat("ada", "Zed")).toEqual([0, 0]);
    skipAhead(DAY_MS);
    expect(await beat("ada", "Zed")).toEqual([1, -1]);
  });

  test("pages through equal ratings of both kinds, with every rank once", async () => {
    const { settle, best } = newLadder();
    await Promise.all(["bot_b", "Cy", "ada", "bot-a", "Bob"].map(settle));
    const paged = [];
    for (let after = ""; after !== null; ) {
      const { players, next } = await best({ limit: 2, after: after || undefined });
      paged.push(...players);
      after = next;
    }
    expect(await best({ limit: 5 })).toEqual({ players: paged, next: null });
    expect(paged.map(({ rank, handle }) => rank + handle)).toEqual(["1ada", "2Bob", "3bot-a", "4bot_b", "5Cy"]);
  });

  test("goes by the newest card, whichever comes last", async () => {
    const { object, settle, best } = newLadder();
    const card = (changedAt, isHidden) =>
      object.receiveCard({ handle: "Ada", name: `${changedAt}`, userId: null, isHidden, changedAt });
    await card(2, true);
    await settle("Ada");
    await card(1, false);
    expect((await best()).players).toEqual([]);
    await card(4, false);
    await card(3, true);
    expect((await best()).players).toMatchObject([{ handle: "Ada", name: "4" }]);
  });

  test("forgets a game after 60 days, and then does not count it again", async () => {
    const { object, rate } = newLadder();
    const old = { id: "old", finishedAt: Date.now() };
    const answer = await rate(["ada", "bob"], old);
    skipAhead(60 * DAY_MS);
    await rate(["ada", "medium"]);
    expect(await rate(["ada", "bob"], { ...old, winner: 1 })).toEqual(answer);
    skipAhead(DAY_MS);
    await rate(["ada", "medium"]);
    expect(await rate(["ada", "bob"], old)).toEqual([null, null]);
    expect([await rowsIn(object, "SELECT 1 FROM counted"), await rowsIn(object, "SELECT 1 FROM leads")]).toMatchObject([
      { length: 2 },
      [],
    ]);
  });
});
