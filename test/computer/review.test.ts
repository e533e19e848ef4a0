import fc from "fast-check";
import { expect, test } from "vitest";
import { chooseShots } from "../../src/computer/choose.ts";
import { hintFor, rulesAgainst } from "../../src/computer/hint.ts";
import { reviewGame } from "../../src/computer/index.ts";
import { oddsBefore, reviewInSteps } from "../../src/computer/review.ts";
import { cellAt } from "../../src/domain/board/cell.ts";
import { untriedCells } from "../../src/domain/board/grid.ts";
import { eventOf, shotsBy } from "../../src/domain/game/facts.ts";
import { anyVariant, SEEDED } from "../support/arbitraries.ts";
import { seeded, times } from "../support/examples.ts";
import { table } from "../support/table.ts";

const factsOf = ({ log }) => log.flatMap(({ facts }) => facts);
const recordOf = (game) => ({
  game: game.view(null),
  events: factsOf(game).map((fact, index) => eventOf(fact, index + 1, "")),
});

function playOut(input, level, seed) {
  const random = seeded(seed);
  const game = table(input, ["random", "random"], random);
  while (game.game.status === "playing") {
    const { turn, shotsDue: count, settings } = game.game;
    const [history, { grid }] = [shotsBy(turn, factsOf(game)), game.view(null).seats[1 - turn].board];
    game.fire(turn, ...chooseShots({ rules: settings.rules, history, level, count, random, grid }));
  }
  return recordOf(game);
}

test("each shot has the odds that a hint would have given, and the sums follow from them", () => {
  const record = playOut({ opponent: "human" }, "medium", 1);
  const [{ shots, hits, expected, luck, aim }] = reviewGame(record).seats;
  const history = shotsBy(0, record.events);
  for (const [index, { at, odds, best }] of shots.entries()) {
    const hinted = hintFor(record.game.rules, history.slice(0, index), seeded(1)).odds;
    expect([odds, best.odds]).toEqual([hinted[cellAt(at).row][cellAt(at).col], Math.max(...hinted.flat())]);
    expect([best.at === at, oddsBefore(record, 0, index)]).toEqual([odds === best.odds, hinted]);
  }
  const total = (pick) => shots.reduce((sum, shot) => sum + pick(shot), 0);
  expect(hits).toBe(record.game.seats[0].hits);
  expect(expected).toBeCloseTo(
    total(({ odds }) => odds),
    3,
  );
  expect(luck).toBeCloseTo(hits - expected, 3);
  expect(aim).toBeCloseTo(expected / total(({ best }) => best.odds), 3);
});

test.each(["easy", "expert"])("luck averages zero over uniform fleets, for %s", (level) => {
  const lucks = times(200, (seed) => reviewGame(playOut({ opponent: "none" }, level, seed)).seats[0].luck);
  const mean = lucks.reduce((a, b) => a + b) / lucks.length;
  const error = Math.sqrt(lucks.reduce((sum, luck) => sum + (luck - mean) ** 2, 0) / lucks.length / (lucks.length - 1));
  expect(error).toBeLessThan(0.3);
  expect(Math.abs(mean)).toBeLessThan(3 * error);
});

test("a salvo's shots are set against as many different cells, in order of their odds", () => {
  const game = table({ preset: "salvo", opponent: "human" });
  game.fire(0, "A1", "E5", "A10", "B2", "J1");
  game.run(1, { type: "concede" });
  const [{ shots }, idle] = reviewGame(recordOf(game)).seats;
  const top = oddsBefore(recordOf(game), 0, 4)
    .flat()
    .sort((a, b) => b - a);
  expect(shots.toSorted((a, b) => b.odds - a.odds).map(({ best }) => best.odds)).toEqual(top.slice(0, 5));
  expect([shots[1].best.at, new Set(shots.map(({ best }) => best.at)).size, idle]).toEqual(["E5", 5, null]);
});

test("a repeat has odds 0, and ships that were left out have none", () => {
  const game = table({ preset: "practice" }, ["later", { "Patrol Boat": "A1" }]);
  for (const at of ["A1", "A1", "B1"]) game.fire(0, at);
  expect(reviewGame(recordOf(game)).seats[0].shots.map(({ odds }) => odds)).toEqual([0.0111, 0, 1]);
});

test("a review comes in a step for each move, and where its odds are rough they still tell good aim from bad", () => {
  const input = { opponent: "none", rules: { rows: 26, cols: 26, ships: times(16, (ship) => ship + 5) } };
  const [blind, careful] = ["easy", "medium"].map((level) => {
    const record = playOut({ ...input, rules: { ...input.rules, shotLimit: 120 } }, level, 2);
    expect([...reviewInSteps(record)]).toHaveLength(120);
    return reviewGame(record).seats[0];
  });
  expect(blind.shots.filter(({ odds, best }) => !(odds >= 0 && odds <= best.odds && best.odds <= 1))).toEqual([]);
  expect(careful.aim).toBeGreaterThan(1.5 * blind.aim);
});

/** Seat 0 takes a hint for the first shot of each move. Any other shots are the first cells left. */
function followHints(input, seed) {
  const random = seeded(seed);
  const game = table(input, ["random", "random"], random);
  const hinted = [];
  while (game.game.status === "playing") {
    const [{ turn, shotsDue }, view] = [game.game, game.view(null)];
    const { grid } = view.seats[1 - turn].board;
    const hint = turn === 0 ? [hintFor(rulesAgainst(view, 0), shotsBy(0, factsOf(game)), random, grid).at] : [];
    hinted.push(...hint);
    game.fire(turn, ...[...new Set([...hint, ...untriedCells(grid)])].slice(0, shotsDue));
  }
  return { hinted, review: reviewGame(recordOf(game)).seats[0] };
}

test("under any rules a review finds nothing better than a hint", () => {
  const property = fc.property(anyVariant, fc.nat(), (input, seed) => {
    const { hinted, review } = followHints(input, seed);
    expect(review?.shots.filter(({ at, best }) => hinted.includes(at) && best.at !== at) ?? []).toEqual([]);
  });
  fc.assert(property, { ...SEEDED, numRuns: 60 });
});

test("hints in planes have full aim, and go for the heads", () => {
  const reviews = times(10, (seed) => followHints({ preset: "planes", opponent: "none" }, seed).review);
  expect(reviews.map(({ aim }) => aim)).toEqual(times(10, () => 1));
  expect(reviews.flatMap(({ shots }) => shots).length / 10).toBeLessThan(15);
});

test.each([
  ["duel", false],
  ["ten-turns", false],
  ["classic", true],
])("random fire in %s had choices: %s", (preset, hadChoices) => {
  expect(reviewGame(playOut({ preset, opponent: "none" }, "easy", 1)).seats[0].choices > 0).toBe(hadChoices);
});

test("a record that is not whole, or not finished, is an error", () => {
  const record = playOut({ preset: "duel" }, "easy", 1);
  expect(() => reviewGame({ ...record, events: [] })).toThrow("after=0");
  expect(() => reviewGame(recordOf(table({})))).toThrow("finished");
  expect(() => reviewGame(record.game)).toThrow("{game, events}");
});

test("under a salvo's totals a review counts the true hits, and gives odds from what was told", () => {
  const record = playOut({ preset: "paper-salvo", opponent: "human" }, "medium", 1);
  const { rules, seats } = record.game;
  const [{ hits, shots }] = reviewGame(record).seats;
  const shipCells = seats[1].board.ships.flatMap(({ cells }) => cells);
  expect(hits).toBe(shots.filter(({ at }) => shipCells.includes(at)).length);
  expect(shots.some(({ result }) => result === "unknown")).toBe(true);
  const { odds } = hintFor(rules, shotsBy(0, record.events).slice(0, 7), seeded(1));
  expect(shots[7].odds).toBe(odds[cellAt(shots[7].at).row][cellAt(shots[7].at).col]);
});

test("a review knows the water that a hit on a head cleared", () => {
  const rules = { rows: 7, cols: 7, touching: false, ships: [{ name: "Jet", shape: [".@.", "###"] }, 2] };
  const game = table({ opponent: "none", rules }, ["later", { Jet: ["D3", "C4", "D4", "E4"], "Ship 2": "A7" }]);
  for (const at of ["D3", "D4", "A7", "B7"]) game.fire(0, at);
  expect(reviewGame(recordOf(game)).seats[0].shots[1].odds).toBe(1);
});

test("salvos that follow each other once the other seat has no shots left are reviewed one by one", () => {
  const game = table({ opponent: "human", rules: { turn: "salvo", shotLimit: 10 } });
  game.fire(0, "I10", "J10", "C4", "D4", "E4");
  game.fire(1, "A10", "B10", "C10");
  game.fire(0, "A9", "B9", "C9", "D9", "E9");
  game.fire(1, "A9", "B9", "C9");
  game.fire(1, "A2", "A5", "A6");
  game.fire(1, "B2");
  const before = (shot) => oddsBefore(recordOf(game), 1, shot);
  expect([game.game.status, before(5), before(8)]).toEqual(["finished", before(3), before(6)]);
  expect([before(3)[8][0] > 0, before(6)[8][0], before(9)[1][0]]).toEqual([true, 0, 0]);
});
