import { type Random, randomBelow, shuffled } from "../random.ts";
import { PRESETS } from "../rules/presets.ts";
import { type Rules, type ShipClass, sizesLongestFirst } from "../rules/rules.ts";
import { type Berth, cellNamesOf, fitsBoard, randomBerth } from "./berth.ts";
import { drawLayout } from "./draw-layout.ts";
import type { Fleet } from "./fleet.ts";
import { Occupancy } from "./occupancy.ts";
import { packFleet } from "./packing.ts";

const DRAW_STEPS = 5000;
/** Presets are always drawn, never stirred. The tightest, `sea-battle`, takes about 16,000 steps on average. */
const PRESET_DRAW_STEPS = 500_000;
const SUBSET_ATTEMPTS = 32;
const SHUFFLE_MOVES_PER_SHIP = 80;

/** A legal fleet, uniform over all layouts unless the board is too crowded for plain draws. */
export function randomFleet(rules: Rules, random: Random): Fleet {
  const ships = shipsToDeploy(rules, random);
  const drawn = drawLayout(
    sizesLongestFirst(ships),
    rules,
    random,
    hasPresetWaters(rules) ? PRESET_DRAW_STEPS : DRAW_STEPS,
  );
  return assignBerths(ships, drawn ?? stirredPacking(ships, rules, random), random);
}

/** Gives each ship one of the berths of its size. */
export function assignBerths(ships: readonly ShipClass[], berths: readonly Berth[], random: Random): Fleet {
  const free = shuffled(berths, random);
  return ships.map(({ name, size }) => ({ name, cells: cellNamesOf(takeBerth(free, size)) }));
}

function takeBerth(free: Berth[], size: number): Berth {
  const index = free.findIndex((berth) => berth.size === size);
  const berth = free[index];
  if (!berth) throw new RangeError("These rules leave no room for their fleet.");
  free.splice(index, 1);
  return berth;
}

/** All of them, or under `partialFleet` any but none. */
export function shipsToDeploy({ ships, partialFleet }: Rules, random: Random): readonly ShipClass[] {
  for (let attempt = 0; partialFleet && attempt < SUBSET_ATTEMPTS; attempt++) {
    const subset = ships.filter(() => random() < 0.5);
    if (subset.length > 0) return subset;
  }
  return ships;
}

function hasPresetWaters(rules: Rules): boolean {
  const waters = ({ rows, cols, orientation, touching, ships }: Rules): string =>
    [rows, cols, orientation, touching, ships.map(({ size }) => size)].join();
  return Object.values(PRESETS).some((preset) => waters(preset.rules) === waters(rules));
}

function stirredPacking(ships: readonly ShipClass[], rules: Rules, random: Random): Berth[] {
  const packed = packFleet(rules) ?? [];
  const mirror = randomMirror(rules, random);
  const berths = ships.map(({ size }) => mirror(takeBerth(packed, size)));
  const occupancy = new Occupancy(rules);
  for (const berth of berths) occupancy.toggle(berth);
  for (let round = 0; round < SHUFFLE_MOVES_PER_SHIP; round++) {
    berths.forEach((from, index) => {
      // Jumps mix an open board, and nudges a tight one.
      const to = random() < 0.5 ? randomBerth(from.size, rules, random) : nudged(from, random);
      occupancy.toggle(from);
      const berth = fitsBoard(to, rules) && occupancy.admits(to) ? to : from;
      occupancy.toggle(berth);
      berths[index] = berth;
    });
  }
  return berths;
}

function nudged({ row, col, size, vertical }: Berth, random: Random): Berth {
  return { row: row + randomBelow(3, random) - 1, col: col + randomBelow(3, random) - 1, size, vertical };
}

/** One of the board's symmetries, which reach layouts that no single move can. */
function randomMirror({ rows, cols, orientation }: Rules, random: Random): (berth: Berth) => Berth {
  const [flipRows, flipCols] = [random() < 0.5, random() < 0.5];
  const transpose = rows === cols && orientation === "any" && random() < 0.5;
  return ({ row, col, size, vertical }) => {
    const top = flipRows ? rows - row - (vertical ? size : 1) : row;
    const left = flipCols ? cols - col - (vertical ? 1 : size) : col;
    return transpose ? { row: left, col: top, size, vertical: !vertical } : { row: top, col: left, size, vertical };
  };
}
