// The package's own code passes these functions only what it has checked. Other programs get them with a check first.
import * as cells from "./board/cell.ts";
import * as grids from "./board/grid.ts";
import * as fleets from "./fleet/fleet.ts";
import * as draws from "./fleet/random-fleet.ts";
import { quote } from "./format/text.ts";
import { isRecord, isWithin } from "./input/guards.ts";
import type { Random } from "./random.ts";
import type { Result } from "./result.ts";
import { describeFault, findConflict } from "./rules/check-rules.ts";
import { parseRules } from "./rules/parse-rules.ts";
import { PRESETS } from "./rules/presets.ts";
import type { StoredRules } from "./rules/rules.ts";
import { MAX_SIDE, type Rules } from "./rules/rules.ts";

/** Rules that a later server adds are ignored, and flags that are left out are as in `classic`. */
export function checkedRules(input: StoredRules): Rules {
  const given: Record<string, unknown> = isRecord(input) ? input : {};
  const missing = ["rows", "cols", "ships"].find((rule) => given[rule] === undefined);
  if (missing) throw new TypeError(`The rules need "${missing}", and ${quote(input)} has none.`);
  const base = PRESETS.classic.rules;
  const known = Object.fromEntries(Object.keys(base).map((rule) => [rule, given[rule]]));
  const rules = parseRules(known, base);
  if (!rules.ok) throw new RangeError(rules.detail);
  const conflict = findConflict(rules.value);
  if (conflict) throw new RangeError(describeFault(conflict, rules.value));
  return rules.value;
}

export function checkedRandom(random: Random): Random {
  if (typeof random !== "function") throw new TypeError(`"random" must be a function, not ${quote(random)}.`);
  return () => {
    const draw = random();
    if (draw >= 0 && draw < 1) return draw;
    throw new RangeError(`"random" must give numbers from 0 up to 1, not ${quote(draw)}.`);
  };
}

/** @example formatCell({ row: 6, col: 1 }); // "B7" */
export function formatCell(cell: cells.Cell): string {
  if (isWithin(cell?.row, 0, MAX_SIDE - 1) && isWithin(cell.col, 0, MAX_SIDE - 1)) return cells.formatCell(cell);
  throw new RangeError(`${quote(cell)} is not a cell. It needs a "row" and a "col" from 0 to ${MAX_SIDE - 1}.`);
}

/**
 * Reads a cell as a person or a program writes it.
 * @example parseCell(" b 7 ", { rows: 10, cols: 10 }); // { ok: true, value: { row: 6, col: 1 } }
 */
export function parseCell(input: unknown, size: cells.Size): Result<cells.Cell> {
  if (isWithin(size?.rows, 1, MAX_SIDE) && isWithin(size.cols, 1, MAX_SIDE)) return cells.parseCell(input, size);
  throw new RangeError(`${quote(size)} is not a board's size. It needs "rows" and "cols" up to ${MAX_SIDE}.`);
}

/**
 * Reads a fleet and checks it against the rules. A refusal names the ships at fault.
 * @example parseFleet({ "Patrol Boat": "J9 down", Destroyer: ["C4", "C6"] }, rules);
 */
export function parseFleet(input: unknown, rules: StoredRules): Result<fleets.FleetChoice> {
  return fleets.parseFleet(input, checkedRules(rules));
}

/**
 * A legal fleet, uniform over all layouts unless the board is too crowded for plain draws.
 * @example randomFleet(PRESETS.classic.rules, Math.random); // [{ name: "Carrier", cells: ["C2", …] }, …]
 */
export function randomFleet(rules: StoredRules, random: Random): fleets.Fleet {
  return draws.randomFleet(checkedRules(rules), checkedRandom(random));
}

/** @example untriedCells(["X~", "-~"]); // ["B1", "B2"] */
export function untriedCells(grid: grids.Grid): string[] {
  const isGrid = Array.isArray(grid) && grid.every((line) => typeof line === "string" && line.length <= MAX_SIDE);
  if (isGrid) return grids.untriedCells(grid);
  throw new TypeError(`${quote(grid)} is not a board's grid, which has a string for each row.`);
}
