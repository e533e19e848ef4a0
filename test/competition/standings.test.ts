import { expect, test } from "vitest";
import { fixturesOf } from "../../src/competition/fixtures.ts";
import { inPlaceOrder, intervalOf, leadersOf, tableOf } from "../../src/competition/standings.ts";
import { blankTallies, withScore } from "../../src/competition/tally.ts";
import { prizeOrder } from "../../src/competition/tie-breaks.ts";

const tableAfter = (count, ...scores) =>
  tableOf(scores.reduce(withScore, blankTallies(count)), (entrant) => ({ name: "abcd"[entrant] }));

test("every pair meets once", () => {
  expect(fixturesOf(4).join(" ")).toBe("0,1 0,2 0,3 1,2 1,3 2,3");
});

test("before any game the share is 0 and the margin a half", () => {
  expect(tableAfter(2).standings).toMatchObject(
    Array(2).fill({ rank: 1, place: null, share: 0, margin: 0.5, shots: null }),
  );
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

test("a draw is half a win, in the share and in its interval", () => {
  const { standings } = tableAfter(
    2,
    { entrants: [0, 1], winner: 0, games: 4 },
    { entrants: [0, 1], winner: "draw", games: 4 },
  );
  expect(standings).toMatchObject([
    { wins: 4, draws: 4, share: 0.75, margin: 0.2596 },
    { wins: 0, draws: 4, share: 0.25 },
  ]);
  expect(intervalOf(standings[0])).toEqual({ low: expect.closeTo(0.4093, 3), high: expect.closeTo(0.9285, 3) });
});

/** Each row of `wins` has one digit for each opponent. */
function tableOfWins(wins, leftEarly) {
  const scores = wins
    .split(" ")
    .flatMap((row, a) =>
      [...row].flatMap((games, b) => (a === b ? [] : { entrants: [a, b], winner: 0, games: Number(games) })),
    );
  const tallies = scores.reduce(withScore, blankTallies(4));
  return tableOf(tallies, (entrant) => ({ name: "abcd"[entrant] }), leftEarly && prizeOrder(tallies, leftEarly));
}

const placesIn = (table) =>
  inPlaceOrder(table)
    .standings.map(({ place, name }) => place + name)
    .join(" ");

test.each([
  ["the score among the tied", "0022 2011 0102 0100", "1b 2a 3c 4d"],
  ["Sonneborn–Berger", "0112 1021 1002 0100", "1b 2a 3c 4d"],
  ["nothing, when all else is equal", "0201 0021 2001 1110", "1a 1b 1c 1d"],
])("a tie is broken by %s", (_, wins, places) => {
  const table = tableOfWins(wins);
  expect([table.standings[1].rank, placesIn(table)]).toEqual([1, places]);
});

test("games against somebody who left early decide nothing, and the cross table follows the places", () => {
  // Of the two leaders, only a lost to d. Without d, a is ahead.
  const table = tableOfWins("0120 1012 0102 2000", (entrant) => entrant === 3);
  expect([table.standings[0].name, placesIn(table)]).toEqual(["b", "1a 2b 3c 4d"]);
  expect(
    inPlaceOrder(table)
      .cross.map((row) => row.join(""))
      .join(" "),
  ).toBe("0120 1012 0102 2000");
});
