import { expect, test } from "vitest";
import { withWrecks } from "../../src/web/element/replay.ts";

const SHIPS = [
  { name: "Long", size: 3, cells: null },
  { name: "Short", size: 2, cells: null },
];
/** A shot is a hit at a cell, or "cell=ship" for a sinking. */
const cellsAfter = (shots) =>
  withWrecks(
    SHIPS,
    shots.split(" ").map((shot) => {
      const [at, ship = null] = shot.split("=");
      return { at, ship, result: ship ? "sunk" : "hit" };
    }),
  ).map(({ cells }) => cells?.join(" ") ?? null);

test.each([
  ["A1 B1", [null, null]],
  ["A1 B1=Short", [null, "A1 B1"]],
  ["A1 C1 B1=Short", [null, null]],
  ["A1 C1 B1=Short D1 E1=Long", ["C1 D1 E1", "A1 B1"]],
])("a wreck is shown only where the shots %s prove it", (shots, cells) => {
  expect(cellsAfter(shots)).toEqual(cells);
});
