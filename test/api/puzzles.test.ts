// The close, time zones and expiry are tested on a server whose clock moves, in test/e2e/puzzles.test.ts.
import { runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { dayAt, formatPuzzleId, PUZZLE_PRESETS } from "../../src/competition/puzzle.ts";
import { DAY_MS } from "../../src/domain/time.ts";
import { times } from "../support/examples.ts";
import {
  closeServerFor,
  DUEL_CELLS,
  fireAt,
  readPuzzle,
  register,
  rowsIn,
  sinkAll,
  soon,
  tablesOf,
} from "./accounts.ts";
import { ADMIN, captureErrors, codeOf, crashOn, create, ok, send, skipAhead } from "./harness.ts";
import { GameRoom, Puzzle } from "./worker.ts";

let puzzles = 0;
const fresh = (preset = "duel") => ({ puzzle: `puzzle-${puzzles++}`, preset, day: dayAt(Date.now()) });
const objectOf = ({ puzzle: name, preset, day }) => env.PUZZLES.getByName(formatPuzzleId({ name, preset, day }));
const cellsIn = (game) => game.seats[1].board.ships.flatMap(({ cells }) => cells);

/** Solves a puzzle once, anonymously, and gives a way to win it in any number of shots. */
async function solve(body) {
  const ships = cellsIn(await sinkAll(await create(body)));
  const water = DUEL_CELLS.filter((at) => !ships.includes(at));
  return (seat, shots) => fireAt(seat, [...water.slice(0, shots - ships.length), ...ships]);
}

test("a first rush shares one fleet, however the name is spelt, and soon has a par", async () => {
  const body = fresh();
  const seats = await Promise.all(
    [body.puzzle, ` ${body.puzzle.toUpperCase()}`].map((puzzle) => create({ ...body, puzzle })),
  );
  expect(seats[1].game).toMatchObject({
    opponent: "none",
    ownFleet: false,
    puzzle: { name: body.puzzle, day: body.day },
  });
  expect(await codeOf(seats[0].deploy("random"))).toBe("wrong_phase");
  const [first, second] = await Promise.all(seats.map(sinkAll));
  expect(cellsIn(first)).toEqual(cellsIn(second));
  const { par } = await soon(() => readPuzzle(body), { played: 2, solved: 2, par: expect.any(Number), ships: null });
  expect(par).toBeOneOf(times(23, (nth) => nth + 3));
});

test("a puzzle's fleet makes a game of every preset", async () => {
  for (const preset of PUZZLE_PRESETS) {
    const body = fresh(preset);
    expect((await create(body)).game).toMatchObject({ preset, status: "playing", shotsDue: 1 });
    // Working out all those pars would only slow the other tests down.
    await runInDurableObject(objectOf(body), (_, { storage }) => storage.deleteAlarm());
  }
});

test.each([
  ["day", { day: "2026-02-30" }],
  ["day", { day: "2020-01-01" }],
  ["day", { puzzle: null }],
  ["puzzle", { puzzle: "two words" }],
  ["rules", { rules: { hints: true } }],
  ["fleet", { fleet: "later" }],
  ["seed", { seed: 0 }],
  ["level", { level: "easy" }],
  ["rated", { rated: true }],
  ["challenge", { challenge: "bob" }],
  ["opponent", { opponent: "computer" }],
  ["preset", { preset: "practice" }],
])("a bad %s is refused by name, and starts nothing: %j", async (field, change) => {
  const body = fresh();
  const { code, detail } = (await send("POST", "/v1/games", { ...body, ...change })).body;
  expect([code, detail]).toEqual(["invalid_request", expect.stringContaining(`"${field}"`)]);
  expect(await tablesOf(objectOf(body))).toEqual([]);
});

test("reading a puzzle that nobody has started stores nothing", async () => {
  const body = fresh();
  expect(await readPuzzle({ ...body, preset: "DUEL" })).toMatchObject({
    par: null,
    played: 0,
    scores: [],
    leaders: [],
    ships: null,
  });
  expect(await tablesOf(objectOf(body))).toEqual([]);
  for (const path of ["a.b/duel/today", "daily/practice/today", "daily/duel/tomorrow"])
    expect(await codeOf(send("GET", `/v1/puzzles/${path}`))).toBe("not_found");
});

test("a player has one attempt, through a rush, a crash, its end and its deletion", async () => {
  captureErrors();
  const [ada, body] = [await register(), fresh()];
  crashOn(GameRoom.prototype, "open", "after");
  await ada.call("POST", "/games", body);
  const seats = await Promise.all(times(4, () => ada.create(body)));
  const [{ token, game, path, post }] = seats;
  expect([...seats, ...(await ada.games())]).toMatchObject(times(5, () => ({ token, game: { id: game.id } })));
  await ok(post("/concede"));
  expect(await ada.create({ ...body, name: "Another" })).toMatchObject({ token, game: { reason: "conceded" } });
  await soon(() => readPuzzle(body), { played: 1, solved: 0, leaders: [] });
  await ok(send("DELETE", path, undefined, ADMIN));
  expect((await ada.call("POST", "/games", body)).body.detail).toMatch(/one attempt/);
});

test("leaders are players, the earlier first among equals, and a deletion takes one off for good", async () => {
  closeServerFor(Puzzle);
  const body = fresh();
  const win = await solve(body);
  const [ada, bob, cy, dan] = await Promise.all(times(4, () => register()));
  const late = await dan.create(body);
  for (const [player, shots] of [
    [cy, 6],
    [bob, 4],
    [ada, 4],
  ])
    await win(await player.create(body), shots);
  const leader = ({ handle }, rank, shots) => ({ rank, handle, shots });
  const { scores } = await soon(() => readPuzzle(body), {
    solved: 4,
    leaders: [leader(bob, 1, 4), leader(ada, 1, 4), leader(cy, 3, 6)],
  });
  expect(scores.map(({ shots }) => shots)).toEqual(scores.map(({ shots }) => shots).sort((a, b) => a - b));

  await ok(bob.call("DELETE", `/players/${bob.handle}`));
  await ok(send("DELETE", `/v1/players/${dan.handle}`, undefined, ADMIN));
  await soon(() => rowsIn(dan.object(), "SELECT * FROM errands"), []);
  await win(late, 3);
  await soon(() => readPuzzle(body), { solved: 5, leaders: [leader(ada, 1, 4), leader(cy, 2, 6)] });
});

test("an open server keeps a player's score, and no leaders", async () => {
  const body = fresh();
  await sinkAll(await (await register()).create(body));
  await soon(() => readPuzzle(body), { solved: 1, leaders: [] });
});

test("a game that is counted while par is being worked out stays counted", async () => {
  const body = fresh();
  await runInDurableObject(objectOf(body), async (puzzle, { storage }) => {
    const id = { name: body.puzzle, preset: body.preset, day: body.day };
    await puzzle.start(id);
    await storage.deleteAlarm();
    const ringing = puzzle.alarm();
    await puzzle.countGame({ game: "early", player: null, shots: 9, won: true, finishedAt: Date.now() });
    expect(JSON.parse((await puzzle.read(id, false)).value).puzzle).toMatchObject({ played: 1, par: null });
    await ringing;
  });
  expect(await readPuzzle(body)).toMatchObject({ played: 1, solved: 1, par: expect.any(Number) });
});

test("a par that an earlier release stored is shown within the shots that are allowed", async () => {
  const body = fresh("ten-turns");
  await create(body);
  await soon(() => readPuzzle(body), { par: expect.any(Number) });
  await rowsIn(objectOf(body), "UPDATE state SET json = json_set(json, '$.par', 57)");
  await runInDurableObject(objectOf(body), (_, state) => state.abort("restart")).catch(() => {});
  expect((await readPuzzle(body)).par).toBe(10);
});

test("a player's days follow their key, with a score only for a win before the close", async () => {
  const [ada, { puzzle, preset }] = [await register(), fresh()];
  const play = () => ada.create({ puzzle, preset });
  const won = await sinkAll(await play());
  skipAhead(DAY_MS);
  const conceded = (await ok((await play()).post("/concede"))).game;
  skipAhead(DAY_MS);
  const late = await play();
  await ada.create(fresh());
  skipAhead(2 * DAY_MS);
  await sinkAll(late);
  await soon(ada.results, { length: 3 });
  const attempt = ({ id, puzzle }, shots) => ({ day: puzzle.day, game: id, shots });
  expect((await ada.read(`/me/puzzles/${puzzle.toUpperCase()}/duel`)).attempts).toEqual([
    attempt(late.game, null),
    attempt(conceded, null),
    attempt(won, won.seats[0].hits + won.seats[0].misses),
  ]);
});

test("only the best hundred are leaders", async () => {
  closeServerFor(Puzzle);
  const body = fresh();
  await create(body);
  const result = (nth) => ({ game: `${nth}`, player: `p${nth}`, shots: 25 - (nth % 20), won: true, finishedAt: nth });
  await Promise.all(times(120, (nth) => objectOf(body).countGame(result(nth))));
  const { leaders, solved } = await readPuzzle(body);
  expect([solved, leaders.length, leaders[0], leaders[99]]).toEqual([
    120,
    100,
    { rank: 1, handle: "p19", name: "p19", shots: 6 },
    { rank: 97, handle: "p63", name: "p63", shots: 22 },
  ]);
});

test("a retry after midnight gets the day before's seat, and old attempts are dropped", async () => {
  const ada = await register();
  const today = (idempotencyKey) => ada.create({ puzzle: "midnight", preset: "duel" }, idempotencyKey);
  const { token } = await today("once");
  skipAhead(DAY_MS);
  expect((await today("once")).token).toBe(token);
  expect((await today()).token).not.toBe(token);
  skipAhead(400 * DAY_MS);
  await today();
  expect(await rowsIn(ada.object(), "SELECT day FROM attempts")).toEqual([{ day: dayAt(Date.now()) }]);
});

test("without its binding, puzzles name what they need and all else works", async () => {
  const settings = { PUZZLES: undefined };
  expect(await ok(send("GET", "/v1/server", undefined, { settings }))).toMatchObject({ puzzles: false, players: true });
  for (const reply of [
    await send("POST", "/v1/games", fresh(), { settings }),
    await send("GET", "/v1/puzzles/daily/classic/today", undefined, { settings }),
  ])
    expect(reply).toMatchObject({ status: 501, body: { detail: expect.stringMatching(/PUZZLES/) } });
  await ok(send("POST", "/v1/games", {}, { settings }));
});
