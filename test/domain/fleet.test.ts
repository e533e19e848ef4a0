import { expect, test } from "vitest";
import { cellNamesOf, countBerths, nthBerth } from "../../src/domain/fleet/berth.ts";
import { commitmentText, parseFleet } from "../../src/domain/fleet/fleet.ts";
import { PRESETS } from "../../src/domain/rules/presets.ts";
import { accepted, FLEET, FLEET_CELLS, times } from "../support/examples.ts";
import { placesFor } from "../support/layouts.ts";

const { rules } = PRESETS.classic;

test.each([
  [5, 120],
  [4, 140],
  [3, 160],
  [2, 180],
  [1, 100],
  [11, 0],
])("a ship of size %i has %i places", (size, count) => {
  expect(countBerths(size, rules)).toBe(count);
});

test.each(["any", "horizontal"])("berths are numbered once each on an oblong board (%s)", (orientation) => {
  const oblong = { ...rules, rows: 4, cols: 7, orientation };
  for (const size of [1, 3, 5]) {
    const numbered = times(countBerths(size, oblong), (index) => cellNamesOf(nthBerth(index, size, oblong)));
    expect(numbered.sort()).toEqual(placesFor(size, oblong).sort());
  }
});

test("every notation gives the same fleet, in the rules' order", () => {
  const typed = {
    patrol_boat: { at: "i10", direction: "H" },
    SUBMARINE: { at: [6, 4] },
    Destroyer: { at: { row: 3, col: 2 }, direction: "Horizontal" },
    "battle-ship": { row: 1, col: 0 },
    " Carrier ": [0, 4],
  };
  const fleet = accepted(parseFleet(typed, rules));
  expect(fleet).toEqual(rules.ships.map(({ name }, index) => ({ name, cells: FLEET_CELLS[index] })));
  expect(commitmentText("SALT", fleet.slice(0, 2))).toBe("SALT|E1,F1,G1,H1,I1|A2,B2,C2,D2");
  expect(commitmentText("SALT", [])).toBe("SALT");
});

test("direction is moot for a one-cell ship", () => {
  const boat = { ...rules, orientation: "horizontal", ships: [{ name: "Boat", size: 1 }] };
  expect(accepted(parseFleet({ Boat: { at: "J10", direction: "v" } }, boat))).toEqual([
    { name: "Boat", cells: ["J10"] },
  ]);
});

test.each([
  [{ Canoe: "A9" }, {}, 'no ship called "Canoe"'],
  [{ carrier: "A9" }, {}, "Carrier is placed twice"],
  [{ Carrier: "G1" }, {}, "Carrier: 5 cells from G1 run off the board"],
  [{ Destroyer: "44" }, {}, "Destroyer: "],
  [{ Submarine: { at: "D3", direction: "v" } }, {}, "Submarine overlaps Destroyer"],
  [{}, { touching: false }, "Battleship touches Carrier"],
  [{ Destroyer: { at: "C4", direction: "up" } }, {}, 'Destroyer: "up" is not a direction'],
  [{ Destroyer: { at: "C4", dir: "v" } }, {}, 'Destroyer: "dir" is not a field'],
  [{ Destroyer: { at: "C4", direction: "v" } }, { orientation: "horizontal" }, "Destroyer: these rules allow only"],
])("%j is refused by name", (change, overrides, detail) => {
  expect(parseFleet({ ...FLEET, ...change }, { ...rules, ...overrides })).toMatchObject({
    code: "invalid_fleet",
    detail: expect.stringContaining(detail),
  });
});

test("missing ships are named, unless the rules allow a partial fleet", () => {
  expect(parseFleet({ Carrier: "A1" }, rules).detail).toBe(
    "The fleet lacks Battleship, Destroyer, Submarine, Patrol Boat.",
  );
  expect(accepted(parseFleet({ Carrier: "A1" }, PRESETS.practice.rules))).toHaveLength(1);
});
