// Rated games, a tournament and a puzzle, while the calls between objects are dropped, repeated and reordered.
import { expect, test } from "vitest";
import { dayAt } from "../../src/competition/puzzle.ts";
import { pick, shuffled } from "../../src/domain/random.ts";
import { seeded, sleep, times } from "../support/examples.ts";
import { closeServerFor, organize, ratedPair, readPuzzle, register, ring, sinkAll, soon } from "./accounts.ts";
import { captureErrors, create, ok, roomOf, seatOf } from "./harness.ts";
import { countDepth, disturb } from "./unreliable.ts";
import { GameRoom, Ladder, Player, Puzzle, Tournament } from "./worker.ts";

const FATES = ["pass", "pass", "pass", "drop", "lost reply", "repeat", "slow", "late"];
const SEEDS = [1, 2, 3];
/** Half of what Cloudflare allows. */
const MAX_DEPTH = 8;

/** Dealt from a shuffled pack, so that a short run meets every one. */
function fates(random) {
  const pack = [];
  return () => {
    if (pack.length === 0) pack.push(...shuffled(FATES, random));
    return pack.pop();
  };
}

/** Retries wait a second or more, so their alarms are rung early. One may be reset as it rings. */
const hurry = (objects) => Promise.allSettled(objects.map(ring));

function expectEveryFate({ counts }) {
  expect(Object.keys(counts).filter((fate) => counts[fate] === 0)).toEqual([]);
}

function expectShallow({ deepest }) {
  // The lower bound shows that calls between objects were seen at all.
  expect(deepest.length, deepest.join(" → ")).toBeGreaterThanOrEqual(3);
  expect(deepest.length, deepest.join(" → ")).toBeLessThanOrEqual(MAX_DEPTH);
}

test("bursts of creates, challenges, joins, matches and rematches make no deep chain of calls", async () => {
  const players = await Promise.all(times(3, () => register()));
  const depth = countDepth();
  const others = (player) => players.filter((other) => other !== player);
  const burst = (count, request) =>
    Promise.all(times(count, (nth) => players.map((player) => request(player, nth))).flat());

  await burst(6, (player) => player.create({ preset: "practice" }));
  const challenges = await burst(4, async (player, nth) => {
    const rival = others(player)[nth % 2];
    return { rival, host: await player.create({ challenge: rival.handle, rated: true }) };
  });
  const guests = await Promise.all(challenges.map(({ rival, host }) => rival.join(host)));
  await burst(4, (player, nth) => ok(player.call("POST", "/matches", { pool: `burst ${nth % 2}` })));
  await Promise.all(guests.map((guest) => ok(guest.post("/concede")).then(() => ok(guest.post("/rematch")))));
  for (const player of players)
    await soon(async () => (await player.results()).filter(({ rated }) => rated), { length: 8 });
  expectShallow(depth);
});

test("coming back to many tournaments at once makes no deep chain of calls", async () => {
  const [ada, bob, cy] = await Promise.all(times(3, () => register()));
  const cups = await Promise.all(times(4, () => organize(bob, [bob, cy, ada], { games: 4, levels: ["easy"] })));
  for (const cup of cups) await ok(cup.by(bob, "start"));
  const games = await soon(ada.games, { length: 4 });
  for (const cup of cups) await ok(cup.by(ada, "leave"));
  for (const entry of games) await ok(seatOf(entry).post("/concede"));
  for (const cup of cups) await soon(cup.view, { played: 1 });
  const depth = countDepth();
  await Promise.all(cups.map((cup) => ok(cup.by(ada, "join"))));
  await soon(ada.games, { length: 4 });
  expectShallow(depth);
});

test.each(SEEDS)("seed %i: each rated result counts once for both players", async (seed) => {
  const random = seeded(seed);
  const errors = captureErrors();
  const players = await Promise.all(times(4, () => register()));
  const games = [];
  for (let nth = 0; nth < 16; nth++) {
    const sides = [players[nth % 4], players[(nth + 1 + (nth % 3)) % 4]];
    games.push({ sides, seats: await ratedPair(...sides), winner: pick([0, 1], random) });
  }
  const depth = countDepth();
  const network = disturb(
    [
      [Ladder, "rate"],
      [Player, "receiveNews"],
    ],
    fates(random),
  );
  await Promise.all(games.map(({ seats, winner }) => ok(seats[1 - winner].post("/concede"))));
  const rooms = () => games.map(({ seats }) => roomOf(seats[0]));
  for (let round = 0; round < 4; round++) await hurry(rooms());
  network.stop();
  expectEveryFate(network);

  for (const player of players) {
    const own = games.filter(({ sides }) => sides.includes(player));
    const results = await soon(() => hurry(rooms()).then(player.results), { length: own.length });
    expect(results.map(({ game }) => game).toSorted()).toEqual(own.map(({ seats }) => seats[0].game.id).toSorted());
    const wins = own.filter(({ sides, winner }) => sides[winner] === player).length;
    const { rating, ...record } = await player.rating();
    expect([record, await player.games()]).toMatchObject([{ games: own.length, wins }, []]);
    // The changes form one chain from 1500 to the rating, so none was lost or applied twice.
    const changes = results.map(({ seats }) => seats.find((seat) => seat.player === player.handle).rating);
    expect([...changes.map(({ before }) => before), rating].toSorted()).toEqual(
      [1500, ...changes.map(({ after }) => after)].toSorted(),
    );
  }
  expectShallow(depth);
  const secrets = [...players.map(({ key }) => key), ...games.flatMap(({ seats }) => seats.map(({ token }) => token))];
  expect(errors.length).toBeGreaterThan(0);
  expect(secrets.filter((secret) => JSON.stringify(errors).includes(secret))).toEqual([]);
});

test.each(SEEDS)("seed %i: each pairing of a tournament is played once and counted once", async (seed) => {
  const random = seeded(seed);
  captureErrors();
  const players = await Promise.all(times(4, () => register()));
  const cup = await organize(players[0], players, { atOnce: 2, rules: { turnSeconds: 600 } });
  const depth = countDepth();
  const network = disturb(
    [
      [GameRoom, "open"],
      [Player, "receiveNews"],
      [Tournament, "receiveResult"],
    ],
    fates(random),
  );
  await ok(cup.by(players[0], "start"));
  const conceded = new Map();
  const finished = async () => (await players[0].call("GET", cup.path)).body.tournament?.status === "finished";
  for (let round = 0; round < 500 && !(await finished()); round++) {
    const player = pick(players, random);
    for (const entry of (await player.call("GET", "/me/games")).body.games ?? []) {
      const { body } = await seatOf(entry).post("/concede", undefined, "once");
      if (body.game) conceded.set(body.game.id, body.game);
    }
    await hurry([cup.object(), ...[...conceded.values()].map((game) => roomOf({ game }))]);
    await sleep(10);
  }
  network.stop();
  expectEveryFate(network);

  const [{ standings, ...table }, { results }] = [await cup.view(), await cup.results()];
  expect(table).toMatchObject({ status: "finished", played: 12, total: 12 });
  expect(new Set(results.map(({ game }) => game)).size).toBe(12);
  for (const { game, winner } of results) expect(conceded.get(game)?.winner ?? winner).toBe(winner);
  for (const player of players) {
    const own = results.filter(({ seats }) => seats.some((seat) => seat.player === player.handle));
    const wins = own.filter(({ seats, winner }) => seats[winner].player === player.handle).length;
    expect(standings.find(({ name }) => name === player.handle)).toMatchObject({ played: 6, wins });
    const rooms = () => own.map(({ game }) => roomOf({ game: { id: game } }));
    await soon(() => hurry(rooms()).then(player.results), { length: 6 });
    expect(await player.games()).toEqual([]);
  }
  expectShallow(depth);
});

test("each game of a puzzle counts once", async () => {
  closeServerFor(Puzzle);
  captureErrors();
  const players = await Promise.all(times(4, () => register()));
  const body = { puzzle: "unreliable", preset: "duel", day: dayAt(Date.now()) };
  const seats = await Promise.all([...players.map((player) => player.create(body)), ...times(4, () => create(body))]);
  const network = disturb([[Puzzle, "countGame"]], fates(seeded(1)));
  await Promise.all(seats.map(sinkAll));
  const rooms = () => seats.map(roomOf);
  for (let round = 0; round < 4; round++) await hurry(rooms());
  network.stop();
  expectEveryFate(network);

  const counted = () => hurry(rooms()).then(() => readPuzzle(body));
  await soon(counted, { played: 8 });
  expect(await counted()).toMatchObject({ played: 8, solved: 8, leaders: { length: 4 } });
});
