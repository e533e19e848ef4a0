import type { Report } from "../domain/board/board.ts";
import { cellAt } from "../domain/board/cell.ts";
import type { Rules } from "../domain/rules/rules.ts";
import { forEachAround, placeOf, type Spot, spotsThrough } from "./spot.ts";

export const OPEN = 0;
/** A hit that no located wreck accounts for. */
export const WOUND = 1;
/** A miss, cleared water or a located wreck. */
const SPENT = 2;
/** Untried, so a legal target, but known to be water. */
export const BARREN = 3;

export const NOBODY = -1;

/** A sunken ship. Where ships may touch, it can lie in more than one way. */
export interface Wreck {
  readonly ship: number;
  readonly spots: readonly Spot[];
}

/** What a shooter can tell from its own shots. Cells are numbered row by row, and ships in the rules' order. */
export interface Knowledge {
  readonly rules: Rules;
  readonly marks: readonly number[];
  /** The ship that a hit was said to belong to, or `NOBODY`. */
  readonly owners: readonly number[];
  readonly wounds: readonly number[];
  readonly afloat: readonly number[];
  readonly located: readonly Spot[];
  readonly unlocated: readonly Wreck[];
}

export function knowledgeOf(rules: Rules, history: readonly Report[]): Knowledge {
  const marks = new Array<number>(rules.rows * rules.cols).fill(OPEN);
  const owners = new Array<number>(marks.length).fill(NOBODY);
  const shipCalled = new Map(rules.ships.map(({ name }, ship) => [name, ship]));
  const afloat = new Set(shipCalled.values());
  const located: Spot[] = [];
  let unlocated: Wreck[] = [];

  for (const { at, result, ship: name } of history) {
    const { row, col } = cellAt(at);
    const cell = row * rules.cols + col;
    // A repeated shot is reported as a miss, whatever lies there.
    if (marks[cell] !== OPEN) continue;
    marks[cell] = result === "miss" ? SPENT : WOUND;
    const ship = name === null ? undefined : shipCalled.get(name);
    if (ship === undefined) continue;
    owners[cell] = ship;
    if (result !== "sunk") continue;
    afloat.delete(ship);
    const isHull = (part: number): boolean =>
      marks[part] === WOUND && (owners[part] === ship || owners[part] === NOBODY);
    unlocated.push({ ship, spots: spotsThrough(cell, rules.ships[ship].size, rules, isHull) });
    unlocated = locateWrecks(unlocated, marks, rules, located);
  }

  const wounds: number[] = [];
  for (let cell = 0; cell < marks.length; cell++) if (marks[cell] === WOUND) wounds.push(cell);
  if (!rules.touching) markBarren(wounds, marks, rules);
  return { rules, marks, owners, wounds, afloat: [...afloat], located, unlocated };
}

/** Settles each wreck that has one spot left, which may settle others, and returns the rest. */
function locateWrecks(wrecks: Wreck[], marks: number[], rules: Rules, located: Spot[]): Wreck[] {
  const certain = wrecks.find(({ spots }) => spots.length === 1);
  if (!certain) return wrecks;
  const [spot] = certain.spots;
  located.push(spot);
  for (let cell = spot.start; cell <= spot.end; cell += spot.stride) marks[cell] = SPENT;
  if (!rules.touching) {
    forEachAround(spot, rules, (cell) => {
      marks[cell] = SPENT;
    });
  }
  const others = wrecks
    .filter((wreck) => wreck !== certain)
    .map(({ ship, spots }) => ({ ship, spots: spots.filter((other) => isAllWounds(other, marks)) }));
  return locateWrecks(others, marks, rules, located);
}

function isAllWounds({ start, end, stride }: Spot, marks: readonly number[]): boolean {
  for (let cell = start; cell <= end; cell += stride) if (marks[cell] !== WOUND) return false;
  return true;
}

/** Where ships keep apart, what touches a wound is water unless the same ship could lie there. */
function markBarren(wounds: readonly number[], marks: number[], rules: Rules): void {
  for (const wound of wounds) {
    const { row, col } = placeOf(wound, rules);
    forEachAround({ row, col, size: 1, vertical: false }, rules, (cell) => {
      const other = placeOf(cell, rules);
      const inLine = other.row === row || (rules.orientation === "any" && other.col === col);
      if (!inLine && marks[cell] === OPEN) marks[cell] = BARREN;
    });
  }
}

export function isUntried(mark: number): boolean {
  return mark === OPEN || mark === BARREN;
}
