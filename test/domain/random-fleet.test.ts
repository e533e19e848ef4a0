import fc from "fast-check";
import { expect, test } from "vitest";
import { cellAt } from "../../src/domain/board/cell.ts";
import { randomFleet } from "../../src/domain/fleet/random-fleet.ts";
import { PRESETS } from "../../src/domain/rules/presets.ts";
import { resolveSettings } from "../../src/domain/rules/settings.ts";
import { anyGame, SEEDED } from "../support/arbitraries.ts";
import { accepted, seeded, times } from "../support/examples.ts";
import { allLayouts, isLegal } from "../support/layouts.ts";

const rulesOf = (rules) => accepted(resolveSettings({ opponent: "none", rules })).rules;
const layoutOf = (fleet) => fleet.map(({ cells }) => cells).join("|");

test("a random fleet is legal under any accepted rules", () => {
  const property = fc.property(anyGame, fc.nat(), (input, seed) => {
    const { rules } = accepted(resolveSettings(input));
    const fleet = randomFleet(rules, seeded(seed));
    return fleet.length > 0 && isLegal(fleet, rules);
  });
  fc.assert(property, SEEDED);
});

test.each([
  { rows: 3, cols: 4, ships: [3, 2] },
  { rows: 4, cols: 4, ships: [3, 2, 1], touching: false },
  { rows: 2, cols: 5, ships: [3, 2], orientation: "horizontal" },
  {
    rows: 3,
    cols: 4,
    ships: [{ name: "Bent", shape: ["#.", "##"] }, 2],
    land: ["A1"],
    touching: false,
    touchCorners: true,
  },
  { rows: 3, cols: 3, ships: [3, 1], diagonals: true },
])("random fleets cover the layouts of %j evenly", (input) => {
  const rules = rulesOf(input);
  const counts = new Map(allLayouts(rules).map((layout) => [layout.join("|"), 0]));
  const [random, each] = [seeded(7), 100];
  for (let draw = 0; draw < counts.size * each; draw++) {
    const layout = layoutOf(randomFleet(rules, random));
    counts.set(layout, counts.get(layout) + 1);
  }
  const chiSquared = [...counts.values()].reduce((sum, count) => sum + (count - each) ** 2 / each, 0);
  expect(chiSquared).toBeLessThan(counts.size + 4 * Math.sqrt(2 * counts.size));
});

test.each([
  { ships: 25, touching: false },
  { rows: 2, cols: 2, ships: 2 },
  { ships: times(12, (index) => ({ name: `Bent ${index}`, shape: ["#.", "##"] })), touching: false },
  { ships: [5, 4, 4, 3, 3, 3, 2, 2, 2, 2], touching: false, land: ["A1", "B1", "E5", "F5", "J9"] },
  { rows: 26, cols: 26, ships: times(13, () => 26) },
  { rows: 26, cols: 26, ships: times(40, (index) => 1 + (index % 12)), touching: false },
  { rows: 9, cols: 9, ships: 25, touching: false, partialFleet: true },
])("crowded rules still give legal and varied fleets (%#)", (input) => {
  const rules = rulesOf(input);
  const fleets = times(8, (seed) => randomFleet(rules, seeded(seed)));
  expect(fleets.map((fleet) => isLegal(fleet, rules))).not.toContain(false);
  expect(new Set(fleets.map(layoutOf)).size).toBeGreaterThan(3);
});

test("even a generator that is stuck gives a legal fleet", () => {
  for (const { rules } of Object.values(PRESETS)) {
    for (const value of [0, 0.999_999])
      expect(
        isLegal(
          randomFleet(rules, () => value),
          rules,
        ),
      ).toBe(true);
  }
});

test("a partial fleet can be any non-empty subset", () => {
  const random = seeded(3);
  const subsets = times(600, () =>
    randomFleet(PRESETS.practice.rules, random)
      .map(({ name }) => name)
      .join(),
  );
  expect(new Set(subsets).size).toBe(31);
  expect(subsets).not.toContain("");
});

// Exact draws are too slow for a test. These are their mean and deviation, from `npm run bench uniform`.
test.each([
  ["german", 14.72, 2.9],
  ["brazilian", 10.54, 3.5],
])("the stirred fleets of %s have as many cells on the edge as exactly drawn ones", (preset, mean, deviation) => {
  const { rules } = PRESETS[preset];
  const [random, count] = [seeded(11), 400];
  const isOnEdge = (cell) => Object.values(cellAt(cell)).some((index) => index === 0 || index === rules.rows - 1);
  const cells = times(count, () => randomFleet(rules, random)).flatMap((fleet) => fleet.flatMap((ship) => ship.cells));
  expect(Math.abs(cells.filter(isOnEdge).length / count - mean)).toBeLessThan((4 * deviation) / Math.sqrt(count));
});
