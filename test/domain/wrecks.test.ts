import { expect, test } from "vitest";
import { wreckCells } from "../../src/computer/wrecks.ts";
import { PRESETS } from "../../src/domain/rules/presets.ts";

const ships = [
  { name: "Long", size: 3 },
  { name: "Short", size: 2 },
];

/** A shot is a hit at a cell, or "cell=ship" for a sinking. */
function cellsAfter(shots) {
  const reports = shots.split(" ").map((shot) => {
    const [at, ship = null] = shot.split("=");
    return { at, ship, result: ship ? "sunk" : "hit" };
  });
  const wrecks = wreckCells({ ...PRESETS.classic.rules, ships }, reports);
  return ships.map(({ name }) => wrecks.get(name)?.join(" ") ?? null);
}

test.each([
  ["A1 B1", [null, null]],
  ["A1 B1=Short", [null, "A1 B1"]],
  ["A1 C1 B1=Short", [null, null]],
  ["A1 C1 B1=Short D1 E1=Long", ["C1 D1 E1", "A1 B1"]],
])("a wreck is shown only where the shots %s prove it", (shots, cells) => {
  expect(cellsAfter(shots)).toEqual(cells);
});
