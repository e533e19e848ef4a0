import { expect, test } from "vitest";
import { chooseShots } from "../../src/computer/index.ts";
import { readHistory } from "../../src/computer/input/read-history.ts";
import { PRESETS } from "../../src/domain/rules/presets.ts";
import { seeded, times } from "../support/examples.ts";
import { table } from "../support/table.ts";

const { rules } = PRESETS.classic;
const choose = (history, changes) =>
  chooseShots({ rules, history, level: "expert", count: 1, random: seeded(1), ...changes });
const shots = (text) =>
  text.split(", ").map((shot) => ({ at: shot.split(" ")[0], result: shot.split(" ")[1], ship: null }));

test.each([["b2"], ["2B"], ["B-2"], [[1, 1]], [{ row: 1, col: 1 }]])("a hit at %j is a hit at B2", (at) => {
  expect(choose([{ at, result: "HIT" }])).toEqual(choose(shots("B2 hit")));
  expect(["A2", "C2", "B1", "B3"]).toContain(choose([{ at, result: "hit" }])[0]);
});

test.each(["boat 1", null])("a sinking of %j clears the water around it", (ship) => {
  const cells = choose([{ at: "E5", result: "Sunk", ship }], { rules: PRESETS["sea-battle"].rules, count: 100 });
  expect([cells.length, cells.filter((cell) => /^[D-F][4-6]$/.test(cell))]).toEqual([91, []]);
});

test.each([
  ["A1 hit, B1 sunk", [2]],
  ["A1 hit, B1 hit, C1 hit, D1 sunk", [4]],
  // Two ships lay end to end, which only the later sinking shows.
  ["C1 hit, D1 hit, E1 sunk, B1 hit, A1 sunk, A5 hit, B5 sunk", undefined],
  ["C1 hit, D1 hit, E1 sunk, C2 hit, C3 hit, C4 hit, C5 sunk, A9 hit, B9 hit, C9 sunk", [3, 4, 3]],
  ["C1 hit, D1 hit, E1 hit, F1 sunk, C2 sunk", [3, 2]],
])("the nameless sinkings of %s have the sizes %j", (text, sizes) => {
  const read = () =>
    readHistory(shots(text), rules).flatMap(({ ship }) => rules.ships.find(({ name }) => name === ship)?.size ?? []);
  if (sizes) expect(read()).toEqual(sizes);
  else expect(read).toThrow("a ship at B5");
});

test("without ships' names the expert needs hardly more shots", () => {
  const meanShots = (changes) =>
    times(150, (seed) => {
      const game = table({ opponent: "none" }, ["random", "random"], seeded(seed));
      const history = [];
      while (game.game.status === "playing")
        history.push({ ...game.run(0, { type: "fire", cells: choose(history) }).value[0], ...changes });
      return history.length / 150;
    }).reduce((a, b) => a + b);
  expect(meanShots({ ship: null }) - meanShots({})).toBeLessThan(1.5);
});

test.each([
  [shots("K1 miss"), {}, '"K1" is off the board'],
  [shots("A1 splash"), {}, '"splash"'],
  [[{ at: "A1", result: "hit", ship: "Yacht" }], {}, '"Yacht"'],
  [[{ at: "A1", result: "sunk", ship: "Carrier" }], {}, "Carrier at A1"],
  [shots("E5 sunk"), {}, "a ship at E5"],
  [["A1"], {}, '"A1" is not {at'],
  [[0, 1].map((seat) => ({ seat, at: [seat, 0], result: "miss" })), {}, "one seat's shots"],
  [undefined, {}, "list of shots"],
  [[], { count: "2" }, '"2"'],
  [[], { random: undefined }, '"random"'],
  [[], { rules: { ...rules, ships: null } }, '"ships"'],
])("%j with %j is an error that says %s", (history, changes, message) => {
  expect(() => choose(history, changes)).toThrow(message);
});

const paper = { rules: PRESETS["paper-salvo"].rules };
const salvoOf = (salvo) => [
  { at: "a1", result: "Unknown" },
  { at: "j10", result: "unknown", salvo },
];

test("a salvo's totals are read in any spelling, and its size may be left out", () => {
  const totals = { size: 2, hits: 1, ships: ["Cruiser"], sunk: [] };
  expect(readHistory(salvoOf({ hits: 1, ships: ["cruiser"] }), paper.rules)).toEqual([
    { at: "A1", result: "unknown", ship: null },
    { at: "J10", result: "unknown", ship: null, salvo: totals },
  ]);
});

test.each([
  [salvoOf(undefined), paper, "needs the totals"],
  [salvoOf({ size: 3, hits: 1 }), paper, "the size 3"],
  [salvoOf({ hits: 3 }), paper, "{size, hits, ships, sunk}"],
  [salvoOf({ hits: 1, ships: ["Yacht"] }), paper, '"Yacht"'],
  [salvoOf({ hits: 1 }), {}, 'report "salvo"'],
  [shots("A1 sunk"), paper, 'told in "salvo"'],
  [[], { grid: ["~"] }, '"grid" must be 10 strings'],
  [[], { past: "none" }, '"past" must be a list'],
  [[], { past: [[{ name: "Carrier", cells: ["A1"] }]] }, 'Fleet 1 of "past"'],
])("under the newer rules %j is an error", (history, changes, message) => {
  expect(() => choose(history, changes)).toThrow(message);
});
