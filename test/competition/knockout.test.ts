import fc from "fast-check";
import { expect, test } from "vitest";
import { formatBracket } from "../../src/cli/tournament/bracket.ts";
import { bracketOf, MAX_EXTRA_GAMES } from "../../src/competition/tournaments/bracket.ts";
import { formatOf, liveGames, withResult } from "../../src/competition/tournaments/games.ts";
import { by, codeOf, commit, end, handles, open, rowOf, running, view } from "./play-tournament.ts";

const knockout = (entrants, settings) => running(entrants, { format: "knockout", games: 1, ...settings });
const ENDS = { won: "sunk", late: "timeout" };

/** Ends the games one by one. `winnerOf` gives a seat, or else the reason why nobody won. */
function playOut(tournament, winnerOf) {
  let next = tournament;
  while (next.status === "running") {
    const [game] = liveGames(next);
    const winner = winnerOf(game, view(next).playing[0]);
    next = typeof winner === "number" ? end(next, game, winner) : end(next, game, null, winner);
  }
  return next;
}

test("through withdrawals, draws and no-shows it ends with one winner, and nobody plays after going out", () => {
  const settings = fc.record({
    games: fc.integer({ min: 1, max: 4 }),
    atOnce: fc.integer({ min: 1, max: 3 }),
    levels: fc.constantFrom([], ["hard"]),
  });
  const step = fc.tuple(fc.constantFrom("won", "won", "late", "timeout", "draw", "deleted", "leave"), fc.nat());
  const steps = fc.array(step, { minLength: 1, maxLength: 40 });
  let count = 1;
  fc.assert(
    fc.property(settings, steps, (asked, pattern) => {
      count = count < 64 ? count + 1 : 2;
      let tournament = knockout(handles(count - asked.levels.length), asked);
      const begun = new Map();
      for (let nth = 0; tournament.status === "running"; nth++) {
        const places = formatOf(tournament).places(tournament);
        const isWrong = ({ entrants }) =>
          entrants.some((each) => places[each] !== null) || tournament.entrants[entrants[0]].level;
        if (liveGames(tournament).some(isWrong)) throw new Error("Somebody is out, or the computer has seat 0.");
        for (const { id, fixture, nth } of tournament.live) begun.set(id, `${fixture} ${nth}`);
        const [kind, choice] = pattern[nth % pattern.length];
        const game = tournament.live[(choice + nth) % tournament.live.length];
        if (kind === "leave") tournament = by(tournament, `p${(choice + nth) % count}`, kind);
        if (kind === "deleted") tournament = commit(tournament, (next) => withResult(next, game, null));
        else if (kind === "draw" || kind === "timeout") tournament = end(tournament, game, null, kind);
        else tournament = end(tournament, game, choice % 2, ENDS[kind] ?? "conceded");
      }
      const { bracket, standings, played, total } = view(tournament);
      expect([new Set(begun.values()).size, played, total]).toEqual([begun.size, begun.size, begun.size]);
      expect(played).toBeLessThanOrEqual((count - 1) * (asked.games + MAX_EXTRA_GAMES));
      for (const [round, pairings] of bracket.slice(1).entries())
        expect(pairings.flatMap(({ names }) => names)).toEqual(
          bracket[round].map(({ names, winner }) => names[winner]),
        );
      const places = standings.map(({ place }) => place).sort((a, b) => a - b);
      expect(places).toEqual(places.map((_, index) => (index === 0 ? 1 : 2 ** Math.floor(Math.log2(index)) + 1)));
    }),
    { seed: 37, numRuns: 63 },
  );
});

test("for 2 to 64 entrants, the best seeds have the byes, and the best two are in different halves", () => {
  for (let count = 2; count <= 64; count++) {
    const first = bracketOf(count, []).filter(({ round }) => round === 0);
    const lines = first.flatMap(({ seeds }) => seeds);
    const byes = first.filter(({ isBye }) => isBye).map(({ seeds }) => seeds[0]);
    expect(new Set(lines.filter((seed) => seed !== null)).size).toBe(count);
    expect(byes.sort((a, b) => a - b)).toEqual([...Array(lines.length - count).keys()]);
    expect([lines.indexOf(0), lines.indexOf(1)]).toEqual([0, lines.length / 2]);
  }
});

test("seeds go by rating, with a level at its own and a newcomer at the start", () => {
  const { standings } = view(knockout(["new", "p1", "p0"], { levels: ["hard"] }));
  expect(standings.toSorted((a, b) => a.seed - b.seed).map(({ name }) => name)).toEqual(["p0", "p1", "hard", "new"]);
});

test("only the games that are sure to be needed begin", () => {
  expect(view(open(handles(5), { format: "knockout", games: 5 })).total).toBe(12);
  let tournament = knockout(handles(2), { games: 5, atOnce: 8 });
  const going = [];
  for (const winner of [0, 0, 1, 1, 1]) {
    going.push([tournament.live.length, view(tournament).total]);
    tournament = end(tournament, tournament.live[0], winner);
  }
  expect(going.join(" ")).toBe("3,3 2,3 1,3 1,4 1,5");
  expect(view(tournament)).toMatchObject({ status: "finished", bracket: [[{ wins: [2, 3], winner: 1 }]] });
});

test("a pair that only draws plays ten more games, and then the better seed goes through", () => {
  const tournament = playOut(knockout(["p1", "p0"], { games: 2 }), () => "draw");
  expect([tournament.played, rowOf(tournament, "p0").place]).toEqual([12, 1]);
});

test("the better seed wins a game that nobody appears for, also from the lower line", () => {
  let tournament = knockout(handles(4));
  tournament = end(tournament, tournament.live[0], 1);
  tournament = playOut(tournament, () => "timeout");
  expect(view(tournament).bracket[1]).toEqual([{ names: ["p3", "p1"], wins: [0, 1], winner: 1 }]);
  expect(rowOf(tournament, "p1")).toMatchObject({ place: 1, wins: 2, forfeits: 2, timeouts: 2 });
});

test("the computer's wins are its own, although it has the upper line and the second seat", () => {
  const tournament = playOut(knockout(["ada"], { levels: ["expert"] }), () => 1);
  expect(view(tournament).bracket).toEqual([[{ names: ["expert", "ada"], wins: [1, 0], winner: 0 }]]);
});

test("whoever withdraws loses their pairing, even from ahead, and cannot come back", () => {
  let tournament = knockout(handles(4), { games: 3 });
  tournament = by(end(tournament, tournament.live[0], 0), "p0", "leave");
  expect([codeOf(tournament, "p0", "join"), rowOf(by(tournament, "p0", "rejoin"), "p0").withdrawn]).toEqual([
    "not_allowed",
    true,
  ]);
  tournament = playOut(tournament, () => 0);
  expect(view(tournament).bracket[0][0]).toMatchObject({ names: ["p0", "p3"], winner: 1 });
});

test("whoever fired first in one round fires second in the next, against someone who did not", () => {
  const firsts = [];
  playOut(knockout(handles(4)), (game, names) => {
    firsts.push(names[game.first]);
    return names.includes("p2") ? names.indexOf("p2") : 0;
  });
  expect(firsts).toEqual(["p0", "p1", "p2"]);
});

test("one that is stopped has no winner", () => {
  const tournament = knockout(handles(3));
  const { standings } = view(by(end(tournament, tournament.live[0], 0), "org", "stop"));
  expect(standings.map(({ place }) => place).filter(Boolean)).toEqual([3]);
});

test("the terminal's bracket lines up names of any width", () => {
  const tournament = knockout(["p0", "p1", "李雷"]);
  expect(formatBracket(view(end(tournament, tournament.live[0], 1)).bracket).split("\n")).toEqual([
    "p0      ─┐",
    "         ├─ p0   0 ─┐",
    "(bye)   ─┘          │",
    "                    ├─ ?",
    "p1    0 ─┐          │",
    "         ├─ 李雷 0 ─┘",
    "李雷  1 ─┘",
  ]);
});
