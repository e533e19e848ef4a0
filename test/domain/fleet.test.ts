import fc from "fast-check";
import { expect, test } from "vitest";
import { formatCell } from "../../src/domain/board/cell.ts";
import { commitmentText, parseFleet } from "../../src/domain/fleet/fleet.ts";
import { cellNamesOf, clash, headOf, placesOf } from "../../src/domain/fleet/place.ts";
import { pick } from "../../src/domain/random.ts";
import { PRESETS } from "../../src/domain/rules/presets.ts";
import { resolveSettings } from "../../src/domain/rules/settings.ts";
import { anyVariant, SEEDED } from "../support/arbitraries.ts";
import { accepted, FLEET, FLEET_CELLS, seeded } from "../support/examples.ts";
import { headsFor, tooClose } from "../support/layouts.ts";

const { rules } = PRESETS.classic;

test.each([
  [5, 120],
  [4, 140],
  [3, 160],
  [2, 180],
  [1, 100],
  [11, 0],
])("a ship of size %i has %i places", (size, count) => {
  expect(placesOf({ size }, rules)).toHaveLength(count);
});

test("under any rules each place is listed once with its head, and two clash just where their cells are too close", () => {
  const property = fc.property(anyVariant, fc.nat(), (input, seed) => {
    const { rules } = accepted(resolveSettings(input));
    const lists = rules.ships.map((ship) => placesOf(ship, rules));
    for (const [index, places] of lists.entries()) {
      const listed = places.map((place) => [
        cellNamesOf(place).join(),
        headOf(place) ? formatCell(headOf(place)) : undefined,
      ]);
      expect(listed.sort()).toEqual([...headsFor(rules.ships[index], rules)].sort());
    }
    const random = seeded(seed);
    for (let pair = 0; pair < 10; pair++) {
      const [a, b] = [pick(lists[0], random), pick(lists.at(-1), random)];
      expect(clash(a, b, rules)).toBe(cellNamesOf(a).some((x) => cellNamesOf(b).some((y) => tooClose(x, y, rules))));
    }
  });
  fc.assert(property, SEEDED);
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

const BENT = { rows: 5, cols: 5, ships: [{ name: "Bent", shape: ["#.", "##"] }, 3], land: ["E5"], diagonals: true };

test.each([
  [{ Bent: "b2 a1 b1", "Ship 2": "C5-E3" }, ["A1 B1 B2", "E3 D4 C5"]],
  [{ Bent: "A1", "Ship 2": "A5" }, "Bent: it has a shape, so give all 3 of its cells."],
  [{ Bent: "A1 B1 C1", "Ship 2": "A5" }, "Bent: A1, B1, C1 do not make its shape, #. / ##, turned or mirrored."],
  [{ Bent: "A1 B1 B2", "Ship 2": "C3 E5" }, "Ship 2: E5 is land."],
  [{ Bent: "A1 B1 B2", "Ship 2": "C3 D5" }, "Ship 2: C3, D5 are not in one row, column or diagonal."],
])("shapes, diagonals and land: %j gives %j", (input, expected) => {
  const fleet = parseFleet(input, accepted(resolveSettings({ rules: BENT })).rules);
  expect(fleet.ok ? fleet.value.map(({ cells }) => cells.join(" ")) : fleet.detail).toEqual(expected);
});

test.each([[[0, 0, 3, "across"]], ["0 0 H"]])(
  "%j could be either way round, and its refusal shows a form that works",
  (place) => {
    const { detail } = parseFleet({ ...FLEET, Destroyer: place }, rules);
    const [, form] = /looks like "(.*?)"/.exec(detail);
    expect(parseFleet({ ...FLEET, Destroyer: form }, rules).ok).toBe(true);
  },
);
