import { describe, expect, test } from "vitest";
import { hintFor } from "../../src/computer/hint.ts";
import { chooseShots } from "../../src/computer/index.ts";
import { parSteps } from "../../src/computer/par.ts";
import { randomFleet } from "../../src/domain/fleet/random-fleet.ts";
import { PRESETS } from "../../src/domain/rules/presets.ts";
import { LEVELS } from "../../src/domain/rules/rules.ts";
import { codeBlock } from "../support/docs.ts";
import { seeded, times } from "../support/examples.ts";
import { meanOf, movesToSink, positions, rulesOf, shots } from "./support.ts";

const JET = { name: "Jet", shape: [".@.", "###"] };

const choices = (level, rules, history) =>
  [
    ...new Set(
      times(30, (seed) => chooseShots({ rules: rulesOf(rules), history, level, count: 1, random: seeded(seed) })[0]),
    ),
  ].sort();

describe.each(["medium", "hard", "expert"])("%s", (level) => {
  test.each([
    ["follows a diagonal", { diagonals: true, ships: [3] }, "A1 hit, B2 hit", ["C3"]],
    ["goes round land", { land: ["B1"], ships: [2] }, "A1 hit", ["A2"]],
    [
      "tries the corners of a shape joined by them",
      { ships: [{ name: "V", shape: ["#.", ".#"] }] },
      "A1 hit, B1 miss, A2 miss",
      ["B2"],
    ],
    [
      "leaves an unnamed wreck alone",
      { ships: [2, 3], sinkings: "unnamed" },
      "A1 hit, B1 sunk, J9 hit, J10 hit",
      ["J8"],
    ],
  ])("%s", (_, rules, history, expected) => expect(choices(level, rules, shots(history))).toEqual(expected));
});

describe.each(["hard", "expert"])("%s", (level) => {
  test("fires at a head once it is sure of it, and not at the rest of the ship", () => {
    expect(choices(level, { ships: [JET] }, shots("A10 hit, C10 hit"))).toEqual(["B9"]);
  });

  test("works out from totals which shot hit", () => {
    const rules = { ships: [2], turn: "salvo", salvoSize: 2, report: "salvo" };
    const salvo = (cells, hits) => {
      const [first, last] = cells.split(" ").map((at) => ({ at, result: hits ? "unknown" : "miss" }));
      return [first, { ...last, salvo: { size: 2, hits } }];
    };
    const history = [...salvo("A1 J10", 1), ...salvo("J9 I10", 0), ...salvo("A2 E5", 0)];
    expect(choices(level, rules, history)).toEqual(["B1"]);
  });
});

test.each(LEVELS)("without a grid, %s keeps out of water that a hit on a head may have cleared", (level) => {
  const rules = rulesOf({ touching: false, ships: [JET, 2] });
  const move = chooseShots({ rules, history: shots("E5 sunk Jet"), level, count: 70, random: seeded(1) });
  expect(move.filter((cell) => /^[D-F][3-7]$|^[CG][4-6]$/.test(cell))).toEqual([]);
});

test("the expert's opening salvo has no two shots that the largest ship could share", () => {
  for (let seed = 0; seed < 10; seed++) {
    const cells = chooseShots({
      rules: PRESETS["three-shots"].rules,
      history: [],
      level: "expert",
      count: 3,
      random: seeded(seed),
    });
    const isNear = (a, b) =>
      a[0] === b[0]
        ? Math.abs(a.slice(1) - b.slice(1)) < 4
        : a.slice(1) === b.slice(1) && Math.abs(a.charCodeAt(0) - b.charCodeAt(0)) < 4;
    expect(cells.filter((a, index) => cells.slice(0, index).some((b) => isNear(a, b)))).toEqual([]);
  }
});

test.each([
  ["planes", 30, 15],
  ["paper-salvo", 10, 11],
  ["german", 8, 52],
])("on %s the levels are far apart", (preset, games, expertAtMost) => {
  const [easy, medium, hard, expert] = LEVELS.map((level) =>
    meanOf(times(games, (seed) => movesToSink(PRESETS[preset].rules, level, seeded(seed)))),
  );
  expect([easy > medium + 1, medium > hard + 1, expert < expertAtMost]).toEqual([true, true, true]);
});

test.each([
  [
    "more places than the sampler takes on",
    { ships: times(12, (ship) => ({ name: `S${ship}`, shape: ["#".repeat(2 + ship), "#".padEnd(2 + ship, ".")] })) },
  ],
  [
    "more clues than its budget meets",
    { ships: times(40, () => 3), diagonals: true, sinkings: "unnamed", report: "salvo" },
  ],
])("with %s, the expert still finishes and hints are still chances", (_, changes) => {
  const rules = rulesOf({ rows: 26, cols: 26, turn: "salvo", salvoSize: 40, ...changes });
  const game = [...positions(rules, "expert", seeded(1))];
  const odds = hintFor(rules, game[game.length >> 1].history, seeded(1)).odds.flat();
  expect([odds.every((chance) => chance >= 0 && chance <= 1), Math.max(...odds) > 0.1]).toEqual([true, true]);
});

test("par is the median of nine tries, and never more than the shot limit", () => {
  const limited = PRESETS["ten-turns"].rules;
  const fleet = randomFleet(limited, seeded(1));
  const parUnder = (rules) => {
    const steps = parSteps(rules, fleet, seeded(2));
    for (let step = steps.next(); ; step = steps.next()) if (step.done) return step.value;
  };
  const random = seeded(2);
  const tries = times(9, () => movesToSink(limited, "expert", random, fleet)).sort((a, b) => a - b);
  expect([parUnder({ ...limited, shotLimit: null }), parUnder(limited)]).toEqual([tries[4], 10]);
});

test.each([
  ["history", [["E4", "D5", "F5", "E6"]]],
  ["past", [["A1", "B1", "C1", "D1", "E1", "A3", "B3", "C3", "D3", "A5", "B5", "C5", "A7", "B7", "C7", "A9", "B9"]]],
])("the example with %s in docs/computer.md runs", (marker, [allowed]) => {
  const code = codeBlock("docs/computer.md", "js", marker === "past" ? "past" : "import").replace(/^import .*$/gm, "");
  const printed = [];
  const log = (move) => printed.push(...move);
  new Function("chooseShots", "PRESETS", "console", code)(chooseShots, PRESETS, { log });
  expect([printed.length, allowed.includes(printed[0])]).toEqual([1, true]);
});
