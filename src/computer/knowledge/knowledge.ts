import { CLEARED, type Grid } from "../../domain/board/grid.ts";
import type { Report } from "../../domain/board/report.ts";
import { formOf } from "../../domain/fleet/pose.ts";
import type { Rules } from "../../domain/rules/rules.ts";
import { hasShapes } from "../../domain/rules/traits.ts";
import {
  cellNumber,
  cellsTouching,
  formsOf,
  NO_HEAD,
  type NumberedPlace,
  numberedCell,
  placeListOf,
} from "./places.ts";

/** Untried, and it may hold a ship that is afloat. */
export const OPEN = 0;
/** A hit that no located wreck accounts for. */
export const WOUND = 1;
/** A miss, land, cleared water or a hit on a located wreck. */
const SETTLED = 2;
/** Untried, so a legal target, but known to hold no ship that is afloat. */
export const USELESS = 3;
/** Fired at in a salvo whose totals do not say whether this shot hit. */
export const UNSURE = 4;

export const NO_SHIP = -1;

/** A wreck is not looked for among more places than this, and one that could lie in more than the second is let be. */
const MOST_PLACES_TRIED = 400;
const MOST_PLACES_FOLLOWED = 64;

/** A sunken ship, which is `NO_SHIP` if its name was not told, and every place where it could lie, if those are few. */
export interface Wreck {
  readonly ship: number;
  readonly places: readonly NumberedPlace[];
}

/** What follows plainly from a shooter's own shots. Ships are numbered in the rules' order. */
export interface Knowledge {
  readonly rules: Rules;
  readonly history: readonly Report[];
  readonly grid: Grid | undefined;
  readonly marks: readonly number[];
  /** For each cell, the ship that a hit on it was said to belong to, or `NO_SHIP`. */
  readonly owners: readonly number[];
  readonly wounds: readonly number[];
  /** The ships that are not known to be sunk. */
  readonly afloat: readonly number[];
  /** The wrecks that have one place, and those that still have several. */
  readonly located: readonly Wreck[];
  readonly unlocated: readonly Wreck[];
}

/** The same while it is being worked out. */
interface Notes {
  readonly rules: Rules;
  readonly marks: number[];
  readonly owners: number[];
  readonly afloat: Set<number>;
  readonly located: Wreck[];
  unlocated: Wreck[];
}

/** `grid` is the board as it was told. It adds the water that was cleared around a wreck whose place is not known. */
export function knowledgeOf(rules: Rules, history: readonly Report[], grid?: Grid): Knowledge {
  const marks = new Array<number>(rules.rows * rules.cols).fill(OPEN);
  const owners = new Array<number>(marks.length).fill(NO_SHIP);
  const shipCalled = new Map<string | null, number>(rules.ships.map(({ name }, ship) => [name, ship]));
  const notes: Notes = { rules, marks, owners, afloat: new Set(shipCalled.values()), located: [], unlocated: [] };
  for (const name of rules.land) marks[cellNumber(name, rules)] = SETTLED;

  for (let shot = 0; shot < history.length; shot++) {
    const { at, result, ship: name, salvo } = history[shot];
    const cell = cellNumber(at, rules);
    if (marks[cell] === USELESS) marks[cell] = SETTLED;
    // A repeated shot is reported as a miss, whatever lies there, so only the first at each cell counts.
    if (marks[cell] === OPEN) {
      marks[cell] = result === "miss" ? SETTLED : result === "unknown" ? UNSURE : WOUND;
      if (name !== null) owners[cell] = shipCalled.get(name) ?? NO_SHIP;
      if (result === "sunk") addWreck(notes, owners[cell], [cell]);
    }
    if (!salvo) continue;
    const cells = history.slice(shot + 1 - salvo.size, shot + 1).map((each) => cellNumber(each.at, rules));
    for (const sunk of salvo.sunk) addWreck(notes, shipCalled.get(sunk) ?? NO_SHIP, cells);
  }
  // A hit on a head leaves the rest of the wreck untried, so later misses can show where it lies.
  if (notes.unlocated.length > 0) locateWrecks(notes);
  if (grid && clearsWater(rules)) markClearedWater(marks, grid, rules);

  const wounds: number[] = [];
  for (let cell = 0; cell < marks.length; cell++) if (marks[cell] === WOUND) wounds.push(cell);
  if (!rules.touching && !hasShapes(rules)) markBesideWounds(wounds, marks, rules);
  const { located, unlocated } = notes;
  return { rules, history, grid, marks, owners, wounds, afloat: [...notes.afloat], located, unlocated };
}

export function isUntried(mark: number): boolean {
  return mark === OPEN || mark === USELESS;
}

/** Whether a sinking marks the water around the wreck, so that it can no longer be fired at. */
export function clearsWater({ touching, sinkings, report }: Rules): boolean {
  return !touching && sinkings !== "silent" && report === "shot";
}

/** Untried cells that a sinking may have cleared. Only a shooter that was given no grid can be in doubt. */
export function perhapsCleared({ rules, grid, unlocated }: Knowledge): number[] {
  if (grid || !clearsWater(rules)) return [];
  return unlocated.flatMap(({ places }) =>
    places.flatMap(({ around, cells }) => around.filter((cell) => !cells.includes(cell))),
  );
}

/** Notes a ship that was sunk by a shot at one of the cells `firedAt`. */
function addWreck(notes: Notes, ship: number, firedAt: readonly number[]): void {
  const { rules, marks, owners, afloat } = notes;
  const kinds = ship === NO_SHIP ? formsOf(rules) : [rules.ships[ship]];
  const tries = firedAt.length * kinds.reduce((total, { size, shape }) => total + size * (shape ? 8 : 2), 0);
  const isHit = (cell: number): boolean =>
    marks[cell] === UNSURE || (marks[cell] === WOUND && (owners[cell] === ship || owners[cell] === NO_SHIP));
  const places: NumberedPlace[] = [];
  for (const kind of tries <= MOST_PLACES_TRIED ? kinds : []) {
    for (const cell of firedAt) {
      for (const place of placeListOf(kind, rules).through(cell)) {
        const sinks = place.head === NO_HEAD ? place.cells.every(isHit) : place.head === cell;
        if (sinks && !places.includes(place)) places.push(place);
      }
    }
  }
  afloat.delete(ship);
  notes.unlocated.push({ ship, places: places.length <= MOST_PLACES_FOLLOWED ? places : [] });
  locateWrecks(notes);
}

/** Drops the places that wrecks can no longer have, and settles each wreck with one left, which may settle others. */
function locateWrecks(notes: Notes): void {
  const { rules, marks, afloat, located } = notes;
  const isPossible = ({ cells }: NumberedPlace): boolean =>
    cells.every((cell) => marks[cell] !== SETTLED && marks[cell] !== USELESS);
  const isApart = ({ around, cells }: NumberedPlace): boolean =>
    around.every((cell) => marks[cell] !== WOUND || cells.includes(cell));
  for (;;) {
    notes.unlocated = notes.unlocated.map(({ ship, places }) => ({
      ship,
      places: places.filter((place) => isPossible(place) && (rules.touching || isApart(place))),
    }));
    const certain = notes.unlocated.findIndex(({ places }) => places.length === 1);
    if (certain < 0) return;
    const [wreck] = notes.unlocated.splice(certain, 1);
    const [place] = wreck.places;
    located.push(wreck);
    if (wreck.ship === NO_SHIP)
      afloat.delete([...afloat].find((ship) => formOf(rules.ships[ship]) === place.pose.form) ?? NO_SHIP);
    const isCleared = clearsWater(rules);
    for (const cell of rules.touching ? place.cells : place.around) {
      const staysUntried = isUntried(marks[cell]) && (!isCleared || place.cells.includes(cell));
      marks[cell] = staysUntried ? USELESS : SETTLED;
    }
  }
}

function markClearedWater(marks: number[], grid: Grid, { cols }: Rules): void {
  for (let cell = 0; cell < marks.length; cell++) {
    if (grid[(cell / cols) | 0][cell % cols] === CLEARED) marks[cell] = SETTLED;
  }
}

/** Where straight ships keep apart, what touches a wound is water unless the same ship could lie there. */
function markBesideWounds(wounds: readonly number[], marks: number[], rules: Rules): void {
  for (const wound of wounds) {
    const { row, col } = numberedCell(wound, rules);
    for (const cell of cellsTouching(wound, rules)) {
      const other = numberedCell(cell, rules);
      const inLine = other.row === row || (rules.orientation === "any" && other.col === col);
      if (!inLine && marks[cell] === OPEN) marks[cell] = USELESS;
    }
  }
}

/** Whether ships that keep apart fill so much of the board, with their margins, that each narrows where the others lie. */
export function isCrowded({ rows, cols, touching, ships }: Rules): boolean {
  return !touching && ships.reduce((area, { size }) => area + 2 * (size + 1), 0) > 0.6 * (rows + 1) * (cols + 1);
}
