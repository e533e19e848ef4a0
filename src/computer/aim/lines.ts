import type { Rules } from "../../domain/rules/rules.ts";
import { type Knowledge, OPEN, UNSURE } from "../knowledge/knowledge.ts";
import { cellNumber, numberedCell } from "../knowledge/places.ts";
import { zeros } from "../odds/belief.ts";

/** This is above every score for hunting. */
const BESIDE_A_WOUND = 2;
/** What a cell gains beside a shot whose result is not known, times the share of that salvo that hit. */
const BESIDE_A_SUSPECT = 4;

type Step = readonly [down: number, across: number];

/** How a careful person plays: hunt on a lattice, try around a hit, then follow the line. One pass over the board. */
export function scoreByLines(known: Knowledge): number[] {
  const { rules, marks, wounds, afloat, unlocated } = known;
  const { rows, cols } = rules;
  const scores = zeros(marks.length);
  const gap = Math.min(...afloat.map((ship) => (rules.ships[ship].shape ? 2 : rules.ships[ship].size)));
  for (let row = 0; row < rows; row++) {
    for (let col = (gap - (row % gap)) % gap; col < cols; col += gap) scores[row * cols + col] = 1;
  }

  // A wrong guess at where a wreck lies only leaves a ship for the hunt to find again.
  const wrecked = new Set(unlocated.flatMap(({ places }) => places[0]?.cells ?? []));
  const live = new Set(wounds.filter((cell) => !wrecked.has(cell)));
  const cellFrom = (cell: number, [down, across]: Step, times: number): number => {
    const { row, col } = numberedCell(cell, rules);
    const [toRow, toCol] = [row + times * down, col + times * across];
    return toRow >= 0 && toRow < rows && toCol >= 0 && toCol < cols ? toRow * cols + toCol : -1;
  };
  const steps = stepsAlongShips(rules);
  for (const wound of live) {
    for (const step of steps) {
      const next = cellFrom(wound, step, 1);
      if (marks[next] !== OPEN) continue;
      let line = 1;
      while (live.has(cellFrom(wound, step, -line))) line++;
      scores[next] = Math.max(scores[next], BESIDE_A_WOUND * line);
    }
  }
  for (const [suspect, share] of suspectsOf(known)) {
    for (const next of steps.map((step) => cellFrom(suspect, step, 1)))
      if (marks[next] === OPEN) scores[next] += BESIDE_A_SUSPECT * share;
  }
  return scores;
}

/** The ways in which one cell of a ship can lead to the next. */
function stepsAlongShips({ ships, orientation, diagonals }: Rules): Step[] {
  const shapes = ships.flatMap(({ shape }) => (shape ? [shape] : []));
  const steps: Step[] = [[0, 1]];
  if (orientation === "any" || shapes.length > 0) steps.push([1, 0]);
  if (diagonals || shapes.some(hasLoneCell)) steps.push([1, 1], [1, -1]);
  return steps.flatMap(([down, across]): Step[] => [
    [down, across],
    [-down, -across],
  ]);
}

/** Whether some cell of a shape is joined to the rest by its corners alone. */
function hasLoneCell(shape: readonly string[]): boolean {
  const isShip = (row: number, col: number): boolean => (shape[row]?.[col] ?? ".") !== ".";
  const hasNeighbour = (row: number, col: number): boolean =>
    isShip(row - 1, col) || isShip(row + 1, col) || isShip(row, col - 1) || isShip(row, col + 1);
  return shape.some((line, row) => [...line].some((_, col) => isShip(row, col) && !hasNeighbour(row, col)));
}

/** The shots whose results are not known, each with the share of its salvo that hit a ship that may be afloat. */
function suspectsOf({ rules, history, marks, afloat }: Knowledge): [cell: number, share: number][] {
  const isAfloat = (name: string): boolean => afloat.some((ship) => rules.ships[ship].name === name);
  return history.flatMap(({ salvo }, last) => {
    if (!salvo) return [];
    const hits = rules.nameOnHit ? salvo.ships.filter(isAfloat).length : salvo.hits;
    const cells = history.slice(last + 1 - salvo.size, last + 1).map(({ at }) => cellNumber(at, rules));
    return cells.filter((cell) => marks[cell] === UNSURE).map((cell): [number, number] => [cell, hits / salvo.size]);
  });
}
