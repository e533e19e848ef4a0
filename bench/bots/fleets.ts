import { cellNamesOf, randomBerth } from "../../src/domain/berth.ts";
import { cellAt } from "../../src/domain/cell.ts";
import type { Fleet, Ship } from "../../src/domain/fleet.ts";
import { PRESETS } from "../../src/domain/presets.ts";
import type { Random } from "../../src/domain/random.ts";
import { randomFleet } from "../../src/domain/random-fleet.ts";

export const CLASSIC = PRESETS.classic.rules;

const EDGE_PULL = 4;

function isBorder(name: string): boolean {
  const { row, col } = cellAt(name);
  return row === 0 || col === 0 || row === CLASSIC.rows - 1 || col === CLASSIC.cols - 1;
}

function touch(a: Ship, b: Ship): boolean {
  const others = b.cells.map(cellAt);
  return a.cells.map(cellAt).some((x) => others.some((y) => Math.abs(x.row - y.row) + Math.abs(x.col - y.col) === 1));
}

/** Draws each ship until it is `welcome`, and starts again at an overlap. */
function draw(random: Random, welcome: (ship: Ship, placed: Fleet) => boolean): Fleet {
  const fleet: Ship[] = [];
  while (fleet.length < CLASSIC.ships.length) {
    const { name, size } = CLASSIC.ships[fleet.length];
    const ship = { name, cells: cellNamesOf(randomBerth(size, CLASSIC, random)) };
    if (!welcome(ship, fleet)) continue;
    if (fleet.some(({ cells }) => cells.some((cell) => ship.cells.includes(cell)))) fleet.length = 0;
    else fleet.push(ship);
  }
  return fleet;
}

/** The ways in which people place a classic fleet. */
export const FLEET_KINDS: Readonly<Record<string, (random: Random) => Fleet>> = {
  Uniform: (random) => randomFleet(CLASSIC, random),
  "Not touching": (random) => randomFleet({ ...CLASSIC, touching: false }, random),
  "Drawn to edges": (random) => draw(random, ({ cells }) => cells.every(isBorder) || random() < 1 / EDGE_PULL),
  "All on edges": (random) => draw(random, ({ cells }) => cells.every(isBorder)),
  Clustered: (random) =>
    draw(random, (ship, placed) => placed.length === 0 || placed.some((other) => touch(ship, other))),
};
