import { expect, test } from "vitest";
import { hintFor } from "../../src/computer/hint.ts";
import { placeListOf } from "../../src/computer/knowledge/places.ts";
import { launch, playMove } from "../../src/domain/board/board.ts";
import { untriedCells } from "../../src/domain/board/grid.ts";
import { randomFleet } from "../../src/domain/fleet/random-fleet.ts";
import { PRESETS } from "../../src/domain/rules/presets.ts";
import { seeded, times } from "../support/examples.ts";
import { rulesOf } from "./support.ts";

/** Each is a bar of four whose number, in binary, is drawn above and below it. */
const SHAPES = times(40, (ship) => {
  const marks = (ship + 1).toString(2).padStart(6, "0").replaceAll("0", ".").replaceAll("1", "#");
  return { name: `Shape ${ship}`, shape: [`${marks.slice(0, 3)}.`, "####", `.${marks.slice(3)}`] };
});
const manyShapes = (rows) => rulesOf({ rows, cols: 26, sinkings: "unnamed", ships: SHAPES });

test("a game of forty shapes keeps its lists of places through a hint with every ship but one sunk", () => {
  const rules = manyShapes(26);
  const start = launch(randomFleet(rules, seeded(1)), rules);
  const spared = start.fleet[0].cells;
  const { reports, board } = playMove(
    start,
    untriedCells(start.grid).filter((at) => !spared.includes(at)),
    rules,
  );
  const lists = rules.ships.map((ship) => placeListOf(ship, rules));
  expect(spared).toContain(hintFor(rules, reports, seeded(1), board.grid).at);
  expect(rules.ships.every((ship, index) => placeListOf(ship, rules) === lists[index])).toBe(true);
});

test("the presets' lists are kept together, and large games push out the oldest", () => {
  const listsOf = (games) => games.map((rules) => placeListOf(rules.ships[0], rules));
  const large = [25, 24].map(manyShapes);
  const presets = Object.values(PRESETS).map(({ rules }) => rules);
  const before = listsOf(presets);
  expect(listsOf(presets).filter((list, index) => list !== before[index])).toEqual([]);
  listsOf(large);
  expect(listsOf(presets)[0]).not.toBe(before[0]);
});
