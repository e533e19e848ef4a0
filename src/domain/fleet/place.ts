import { type Cell, cellAt, formatCell, inReadingOrder } from "../board/cell.ts";
import { MAX_SIDE, type Rules, type ShipClass } from "../rules/rules.ts";
import { formOf, type Pose, posesOf, spacingOf } from "./pose.ts";

/** Where a ship lies: a pose, with the top left of its box at this row and column. */
export interface Place extends Cell {
  readonly pose: Pose;
}

/** Most games share a few boards and ships, so their lists are kept. This bounds the memory that they take. */
const MAX_PLACES_KEPT = 50_000;
const kept = { lists: new Map<string, readonly Place[]>(), places: 0 };

/**
 * Every place that a ship can take on the empty board. Placing, drawing, checking and the computer all use this list.
 * Seeded games depend on its order: pose by pose, each row by row, or column by column if it is taller than wide.
 */
export function placesOf(ship: ShipClass, rules: Rules): readonly Place[] {
  const name = `${formOf(ship)} ${rules.rows} ${rules.cols} ${rules.orientation} ${rules.diagonals} ${rules.land}`;
  let places = kept.lists.get(name);
  if (!places) {
    places = listPlaces(ship, rules);
    if (kept.places > MAX_PLACES_KEPT) Object.assign(kept, { lists: new Map(), places: 0 });
    kept.lists.set(name, places);
    kept.places += places.length + name.length;
  }
  return places;
}

function listPlaces(ship: ShipClass, rules: Rules): Place[] {
  const isOnWater = waterTest(rules);
  const places: Place[] = [];
  for (const pose of posesOf(ship, rules)) {
    const [rows, cols] = [rules.rows - pose.height + 1, rules.cols - pose.width + 1];
    const isTall = pose.height > pose.width;
    for (let line = 0; line < (isTall ? cols : rows); line++) {
      for (let step = 0; step < (isTall ? rows : cols); step++) {
        const place = isTall ? { row: step, col: line, pose } : { row: line, col: step, pose };
        if (isOnWater(place)) places.push(place);
      }
    }
  }
  return places;
}

/** Gives a test of whether a place is wholly on the board and off the land. */
export function waterTest({ rows, cols, land }: Rules): (place: Place) => boolean {
  const landMasks = new Int32Array(rows + 2);
  for (const { row, col } of land.map(cellAt)) landMasks[row + 1] |= 2 << col;
  return ({ row, col, pose }) =>
    row >= 0 &&
    col >= 0 &&
    row + pose.height <= rows &&
    col + pose.width <= cols &&
    (land.length === 0 || pose.masks[0].every((mask, down) => (landMasks[row + down] & (mask << col)) === 0));
}

/** The place that covers just these cells, given in any order, if the rules let this ship lie there. */
export function placeOf(names: readonly string[], ship: ShipClass, rules: Rules): Place | null {
  if (names.length !== ship.size || ship.size > MAX_SIDE) return null;
  const cells = inReadingOrder(names.map(cellAt));
  const [row, col] = [cells[0].row, Math.min(...cells.map((cell) => cell.col))];
  const pose = posesOf(ship, rules).find((each) =>
    each.cells.every((cell, index) => row + cell.row === cells[index].row && col + cell.col === cells[index].col),
  );
  return pose && waterTest(rules)({ row, col, pose }) ? { row, col, pose } : null;
}

/** In reading order. */
export function cellsOf({ row, col, pose }: Place): Cell[] {
  return pose.cells.map((cell) => ({ row: row + cell.row, col: col + cell.col }));
}

export function cellNamesOf(place: Place): string[] {
  return cellsOf(place).map(formatCell);
}

export function headOf({ row, col, pose: { head } }: Place): Cell | null {
  return head && { row: row + head.row, col: col + head.col };
}

/** Whether two ships would overlap, or lie closer than the rules allow. */
export function clash(a: Place, b: Place, rules: Pick<Rules, "touching" | "touchCorners">): boolean {
  const own = b.pose.masks[0];
  return a.pose.masks[spacingOf(rules)].some(
    (mask, down) => ((mask << a.col) & ((own[a.row + down - b.row] ?? 0) << b.col)) !== 0,
  );
}
