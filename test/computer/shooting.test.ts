import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { chooseShots } from "../../src/computer/index.ts";
import { PRESETS } from "../../src/domain/rules/presets.ts";
import { LEVELS } from "../../src/domain/rules/rules.ts";
import { resolveSettings } from "../../src/domain/rules/settings.ts";
import { anyGame, SEEDED } from "../support/arbitraries.ts";
import { accepted, seeded, times } from "../support/examples.ts";
import { movesToSink, rulesOf, shots } from "./support.ts";

describe.each(LEVELS)("%s", (level) => {
  test("plays any legal rules to the end with legal moves", () => {
    const property = fc.property(
      anyGame,
      fc.nat(),
      (input, seed) =>
        movesToSink(accepted(resolveSettings(input)).rules, level, seeded(seed), undefined, { choose: chooseShots }) >
        0,
    );
    fc.assert(property, SEEDED);
  });

  test.each(["streak", "salvo"])("plays %s on 26×26 with 40 ships", (turn) => {
    const rules = rulesOf({
      rows: 26,
      cols: 26,
      turn,
      ships: times(40, (ship) => 1 + (ship % 12)),
      touching: turn === "salvo",
    });
    expect(movesToSink(rules, level, seeded(1))).toBeLessThanOrEqual(676);
  });

  test("gives what is left when asked for more, and makes do with a history that no fleet fits", () => {
    const rules = rulesOf({ rows: 2, cols: 2, ships: [2] });
    const history = shots("A1 hit, B2 hit");
    expect(chooseShots({ rules, history, level, count: 5, random: seeded(1) }).sort()).toEqual(["A2", "B1"]);
  });
});

describe.each(["medium", "hard", "expert"])("%s uses what the rules tell it", (level) => {
  const choices = (rules, history, count = 1) =>
    [
      ...new Set(
        times(40, (seed) =>
          chooseShots({ rules: rulesOf(rules), history: shots(history), level, count, random: seeded(seed) }),
        ).flat(),
      ),
    ].sort();

  test.each([
    ["follows a line", {}, "A5 hit, B5 hit", ["C5"]],
    ["knows that ships lie horizontally", { orientation: "horizontal" }, "A5 hit", ["B5"]],
    ["is not fooled by a repeated shot", { ships: [2] }, "A1 hit, A1 miss, B1 miss", ["A2"]],
    ["goes back to a hit that a sinking does not explain", { ships: [2, 2] }, "A1 hit, B1 hit, C1 sunk Ship 1", ["A2"]],
  ])("%s", (_, rules, history, expected) => expect(choices(rules, history)).toEqual(expected));

  test("leaves the corners of a hit alone where ships keep apart", () => {
    expect(choices({ rows: 3, cols: 3, ships: [2], touching: false }, "B2 hit", 4)).toEqual(["A2", "B1", "B3", "C2"]);
  });
});

test.each(["hard", "expert"])("%s tells neighbours apart by name", (level) => {
  const history = shots("A1 hit Carrier, B1 hit Destroyer");
  const salvo = chooseShots({ rules: rulesOf({ nameOnHit: true }), history, level, count: 4, random: seeded(1) });
  expect(salvo.sort()).toEqual(["A2", "A3", "A4", "A5"]);
});

test("the levels are far apart in strength", () => {
  const meanShots = (level) =>
    times(200, (seed) => movesToSink(PRESETS.classic.rules, level, seeded(seed))).reduce((a, b) => a + b) / 200;
  const [easy, medium, hard, expert] = LEVELS.map(meanShots);
  expect(easy).toBeGreaterThan(93);
  expect(medium).toBeGreaterThan(49);
  expect(medium).toBeLessThan(55);
  expect(Math.max(hard, expert)).toBeLessThan(46.5);
});

test("the expert catches on to a fleet along the edges, and hard does not", () => {
  const cells = ["A1 B1 C1 D1 E1", "J2 J3 J4 J5", "F10 G10 H10", "A6 A7 A8", "J8 J9"];
  const { rules } = PRESETS.classic;
  const fleet = rules.ships.map(({ name }, ship) => ({ name, cells: cells[ship].split(" ") }));
  const total = (level) => times(30, (seed) => movesToSink(rules, level, seeded(seed), fleet)).reduce((a, b) => a + b);
  expect(total("expert")).toBeLessThan(0.85 * total("hard"));
});

test("an unknown level is named", () => {
  const situation = { rules: PRESETS.classic.rules, history: [], level: "nice", count: 1, random: seeded(1) };
  expect(() => chooseShots(situation)).toThrow("easy, medium, hard, expert");
});
