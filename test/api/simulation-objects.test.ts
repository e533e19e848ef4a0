// Rated games and a tournament, while the calls between objects are dropped, repeated and reordered.
import { expect, test } from "vitest";
import { pick, shuffled } from "../../src/domain/random.ts";
import { GameRoom, Ladder, Player, Tournament } from "../../src/worker.ts";
import { seeded, sleep, times } from "../support/examples.ts";
import { organize, ratedPair, register, ring, soon } from "./accounts.ts";
import { captureErrors, ok, roomOf, seatOf } from "./harness.ts";
import { disturb } from "./unreliable.ts";

const FATES = ["pass", "pass", "pass", "drop", "lost reply", "repeat", "slow", "late"];
const SEEDS = [1, 2, 3];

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

test.each(SEEDS)("seed %i: each rated result counts once for both players", async (seed) => {
  const random = seeded(seed);
  const errors = captureErrors();
  const players = await Promise.all(times(4, () => register()));
  const games = [];
  for (let nth = 0; nth < 16; nth++) {
    const sides = [players[nth % 4], players[(nth + 1 + (nth % 3)) % 4]];
    games.push({ sides, seats: await ratedPair(...sides), winner: pick([0, 1], random) });
  }
  const network = disturb(
    [
      [Ladder, "rate"],
      [Player, "hear"],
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
  const secrets = [...players.map(({ key }) => key), ...games.flatMap(({ seats }) => seats.map(({ token }) => token))];
  expect(errors.length).toBeGreaterThan(0);
  expect(secrets.filter((secret) => JSON.stringify(errors).includes(secret))).toEqual([]);
});

test.each(SEEDS)("seed %i: each pairing of a tournament is played once and counted once", async (seed) => {
  const random = seeded(seed);
  captureErrors();
  const players = await Promise.all(times(4, () => register()));
  const cup = await organize(players[0], players, { atOnce: 2, rules: { turnSeconds: 600 } });
  const network = disturb(
    [
      [GameRoom, "open"],
      [Player, "hear"],
      [Tournament, "hear"],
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
});
