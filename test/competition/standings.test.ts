import { expect, test } from "vitest";
import { fixturesOf } from "../../src/competition/fixtures.ts";
import { leadersOf, tableOf } from "../../src/competition/standings.ts";
import { blankTallies, withScore } from "../../src/competition/tally.ts";

const tableAfter = (count, ...scores) =>
  tableOf(scores.reduce(withScore, blankTallies(count)), (entrant) => ({ name: "abcd"[entrant] }));

test("every pair meets once", () => {
  expect(fixturesOf(4).join(" ")).toBe("0,1 0,2 0,3 1,2 1,3 2,3");
});

test("before any game the share is 0 and the margin a half", () => {
  expect(tableAfter(2).standings).toMatchObject(Array(2).fill({ rank: 1, share: 0, margin: 0.5, shots: null }));
});

test("rows are ranked by share, equal shares share a rank, and the cross table follows the rows", () => {
  const { standings, cross } = tableAfter(
    3,
    { entrants: [0, 2], winner: 1, shots: 40 },
    { entrants: [1, 2], winner: 1, shots: 45 },
    { entrants: [1, 2], winner: 1 },
    { entrants: [0, 1], winner: null },
  );
  expect(standings).toMatchObject([
    { rank: 1, name: "c", played: 3, wins: 3, shots: 42.5 },
    { rank: 2, name: "a", played: 2, wins: 0 },
    { rank: 2, name: "b", played: 3, wins: 0 },
  ]);
  expect(cross[0]).toEqual([0, 1, 2]);
});

test.each([
  // Wilson's interval is 0.4093 to 0.9285 for 6 of 8, and 0.5120 to 0.6998 for 61 of 100.
  [6, 2, 0.2596, 2],
  [61, 39, 0.0939, 1],
  // Two wins of two are 0.3424 to 1, which reaches the loser's 0 to 0.6576.
  [2, 0, 0.3288, 2],
])("%i wins to %i has the margin %f, and %i leaders", (won, lost, margin, leaders) => {
  const { standings } = tableAfter(
    2,
    { entrants: [0, 1], winner: 0, games: won },
    { entrants: [0, 1], winner: 1, games: lost },
  );
  expect([standings[0].margin, leadersOf(standings).length]).toEqual([margin, leaders]);
});
