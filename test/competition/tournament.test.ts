import fc from "fast-check";
import { expect, test } from "vitest";
import { liveGames, withResult } from "../../src/competition/tournaments/games.ts";
import { fixturesIn } from "../../src/competition/tournaments/round-robin.ts";
import { fromFormat1 } from "../../src/objects/tournament/state.ts";
import { times } from "../support/examples.ts";
import { by, codeOf, commit, end, handles, open, rowOf, running, view } from "./play-tournament.ts";

test("whatever happens, each pairing is begun and counted once, nobody has too many games, and it ends", () => {
  const settings = fc.record({
    games: fc.constantFrom(1, 2, 3, 4),
    atOnce: fc.integer({ min: 1, max: 3 }),
    levels: fc.subarray(["easy", "expert"]),
  });
  const step = fc.tuple(
    fc.constantFrom("sunk", "sunk", "timeout", "nobody", "draw", "deleted", "leave", "join"),
    fc.nat(),
  );
  fc.assert(
    fc.property(fc.integer({ min: 2, max: 5 }), settings, fc.array(step, { size: "large" }), (count, asked, steps) => {
      let tournament = running(
        times(count, (index) => `p${index}`),
        asked,
      );
      const fixtures = fixturesIn(tournament);
      const begun = new Map();
      while (tournament.status === "running") {
        const { live } = tournament;
        expect(live.length).toBeGreaterThan(0);
        for (const { id, fixture, nth } of live) begun.set(id, `${fixture} ${nth}`);
        for (let entrant = 0; entrant < count; entrant++)
          expect(live.filter(({ fixture }) => fixtures[fixture].includes(entrant)).length).toBeLessThanOrEqual(
            asked.atOnce,
          );
        const [kind, choice] = steps.pop() ?? ["sunk", 0];
        const game = live[choice % live.length];
        if (kind === "leave" || kind === "join") tournament = by(tournament, `p${choice % count}`, kind);
        else if (kind === "deleted") tournament = commit(tournament, (next) => withResult(next, game, null));
        else if (kind === "draw") tournament = end(tournament, game, null, "draw");
        else
          tournament =
            kind === "nobody" ? end(tournament, game, null, "timeout") : end(tournament, game, choice % 2, kind);
      }
      const { played, total, standings } = view(tournament);
      expect(new Set(begun.values()).size).toBe(begun.size);
      expect([played, total]).toEqual(
        Array(2).fill(((count * (count - 1)) / 2 + count * asked.levels.length) * asked.games),
      );
      for (const row of standings)
        expect(row.played).toBe((row.level ? count : count - 1 + asked.levels.length) * asked.games);
    }),
    { seed: 15, numRuns: 200 },
  );
});

test("the pair that has met least plays next, so no pair gets two games ahead", () => {
  let tournament = running(["ada", "bob", "cy"], { games: 6 });
  while (tournament.status === "running") {
    expect(Math.max(...tournament.started) - Math.min(...tournament.started)).toBeLessThanOrEqual(1);
    tournament = end(tournament, tournament.live[0], 0);
  }
  expect(tournament.played).toBe(18);
});

test("one that is stopped before it starts has no places", () => {
  const stopped = view(by(open(["ada", "bob"]), "org", "stop"));
  expect(stopped).toMatchObject({ status: "finished", standings: [{ place: null }, { place: null }] });
});

test.each([
  // Quin wins all that he plays, and then leaves. Two games are under half of his eight, and four are not.
  [2, 3],
  [4, 1],
])("an entrant who leaves after %i games has place %i", (games, place) => {
  let tournament = running(["quin", "ada", "bob"], { games: 4 });
  const has = ({ fixture }) => fixturesIn(tournament)[fixture].includes(0);
  while (tournament.status === "running") {
    const [game] = tournament.live;
    if (has(game) && rowOf(tournament, "quin").played === games - 1) tournament = by(tournament, "quin", "leave");
    tournament = end(tournament, game, has(game) ? 0 : game.nth % 2);
  }
  expect(rowOf(tournament, "quin")).toMatchObject({ place, wins: games, played: 8 });
  expect(rowOf(tournament, "ada").forfeits).toBe(4 - games / 2);
});

test("format 1's tallies are completed as if they had been kept all along", () => {
  let tournament = by(running(["ada", "bob", "cy"], { games: 4, atOnce: 2 }), "cy", "leave");
  for (let nth = 0; ; nth++) {
    const tallies = tournament.tallies.map(({ met, drew, forfeits, ...old }) => old);
    expect(fromFormat1({ tournament: { ...tournament, tallies } }).tournament).toEqual(tournament);
    if (tournament.status === "finished") break;
    tournament = end(tournament, tournament.live[0], [0, 1, null][nth % 3], nth % 3 === 2 ? "cancelled" : "sunk");
  }
  expect(tournament.tallies[0].forfeits).toBeGreaterThan(0);
});

test("three timeouts in a row withdraw a player, whose unplayed games are forfeited", () => {
  let tournament = running(["ada", "bob"], { games: 10 });
  for (const reason of ["timeout", "timeout", "sunk", "timeout", "timeout"])
    tournament = end(tournament, tournament.live[0], 0, reason);
  expect(rowOf(tournament, "bob")).toMatchObject({ withdrawn: false, timeouts: 4 });
  tournament = end(tournament, tournament.live[0], 0, "timeout");
  expect(view(tournament)).toMatchObject({
    status: "finished",
    played: 10,
    standings: [
      { name: "ada", wins: 10, shots: 40 },
      { name: "bob", withdrawn: true, played: 10 },
    ],
  });
});

test("timeouts of games that overlapped count as one", () => {
  let tournament = running(["ada", "bob"], { games: 20, atOnce: 4 });
  for (const game of tournament.live) tournament = end(tournament, game, 0, "timeout");
  expect(rowOf(tournament, "bob")).toMatchObject({ withdrawn: false, timeouts: 4 });
});

test("who may come and go", () => {
  const before = open(["ada", "bob", "cy"]);
  expect(view(by(before, "ADA", "leave")).standings).toHaveLength(2);
  const started = by(before, "org", "start");
  expect(rowOf(by(by(started, "cy", "leave"), "cy", "join"), "cy").withdrawn).toBe(false);
  expect([
    codeOf(started, "dan", "join"),
    codeOf(by(started, "org", "leave", "Cy"), "cy", "join"),
    codeOf(started, "ada", "leave", "bob"),
    codeOf(started, "ada", "stop"),
    codeOf(open(["ada"]), "org", "start"),
    codeOf(open([], { levels: ["easy", "hard"] }), "org", "start"),
  ]).toEqual(["wrong_phase", "not_allowed", "not_allowed", "not_allowed", "wrong_phase", "wrong_phase"]);
  expect(by(started, "org", "anonymize").status).toBe("finished");
});

test.each([
  [64, 2],
  [20, 100],
])("%i entrants with %i games a pair are the most", (count, games) => {
  const full = open(
    times(count, (index) => `p${index}`),
    { games },
  );
  expect(codeOf(full, "late", "join")).toBe("not_allowed");
});

test("games that nobody appeared for put nobody first", () => {
  const tournament = running(["ada", "bob", "cy"]);
  const stopped = view(by(end(tournament, tournament.live[0], null, "timeout"), "org", "stop"));
  expect([stopped.played, stopped.standings.map(({ place }) => place)]).toEqual([1, [null, null, null]]);
});

test.each([1, 2, 3])(
  "with %i games a pair, everyone fires first in half of their games, late entrants too",
  (games) => {
    for (let count = 2; count <= 9; count++) {
      const everyone = handles(count);
      let tournament = running(everyone.slice(0, Math.max(2, count - 3)), { games, lateEntry: true });
      for (const handle of everyone) tournament = by(tournament, handle, "join");
      const leads = everyone.map(() => 0);
      while (tournament.status === "running") {
        const [game] = liveGames(tournament);
        leads[game.entrants[game.first]]++;
        leads[game.entrants[1 - game.first]]--;
        tournament = end(tournament, game, 0);
      }
      expect(leads.map(Math.abs)).toEqual(everyone.map(() => ((count - 1) * games) % 2));
    }
  },
);

test("a late entrant meets every player and level, and the games under way keep their players", () => {
  let tournament = running(["ada", "bob", "cy"], { lateEntry: true, levels: ["easy"] });
  tournament = end(tournament, tournament.live[0], 0);
  const before = view(tournament);
  tournament = by(tournament, "dan", "join");
  expect(view(tournament).playing.slice(0, before.playing.length)).toEqual(before.playing);
  expect([before.total, view(tournament).total]).toEqual([12, 20]);
  while (tournament.status === "running") {
    expect(view(tournament).playing.map(([first]) => first)).not.toContain("easy");
    tournament = end(tournament, tournament.live[0], 0);
  }
  expect(view(tournament).standings.map(({ played }) => played)).toEqual([8, 8, 8, 8, 8]);
  expect(codeOf(tournament, "eve", "join")).toBe("wrong_phase");
});
