import { type Knowledge, OPEN, UNSURE, WOUND } from "../knowledge/knowledge.ts";
import { sum, zeros } from "./belief.ts";

/** How much likelier a cell is beside one hit, and at the end of a line of them. */
const BESIDE_HITS = [1, 4, 10];
const SCALING_ROUNDS = 3;

/**
 * Odds from one pass over the board, whatever the fleet: more room and more hits in line make a cell likelier.
 * They add up to the ship cells that are left, so they are right on average though rough for any one cell.
 */
export function roughOdds({ rules, history, marks, wounds, afloat, unlocated }: Knowledge): number[] {
  const { rows, cols } = rules;
  const sizes = afloat.map((ship) => rules.ships[ship].size);
  const reach = sum(sizes) / sizes.length;
  // Only a ship that lies along a row or a column needs a run of cells as long as itself.
  const shortest = rules.diagonals
    ? 1
    : Math.min(...afloat.map((ship) => (rules.ships[ship].shape ? 1 : rules.ships[ship].size)));
  const weights = zeros(marks.length);

  const weighLine = (first: number, stride: number, length: number): void => {
    const markAt = (index: number): number | undefined =>
      index >= 0 && index < length ? marks[first + index * stride] : undefined;
    const hitsFrom = (index: number, way: number): number =>
      markAt(index + way) !== WOUND ? 0 : markAt(index + 2 * way) === WOUND ? 2 : 1;
    for (let start = 0, end = 0; start < length; start = ++end) {
      while (markAt(end) === OPEN || markAt(end) === WOUND || markAt(end) === UNSURE) end++;
      for (let index = start; index < end && end - start >= shortest; index++) {
        if (markAt(index) !== OPEN) continue;
        const room = Math.min(index - start + 1, end - index, reach);
        weights[first + index * stride] += room * BESIDE_HITS[Math.min(2, hitsFrom(index, -1) + hitsFrom(index, 1))];
      }
    }
  };
  for (let row = 0; row < rows; row++) weighLine(row * cols, 1, cols);
  for (let col = 0; col < cols && rules.orientation === "any"; col++) weighLine(col, cols, rows);

  const unsureHits = sum(history.map(({ result, salvo }) => (result === "unknown" ? (salvo?.hits ?? 0) : 0)));
  const cellsLeft =
    sum(sizes) + sum(unlocated.map(({ ship }) => rules.ships[ship]?.size ?? 0)) - wounds.length - unsureHits;
  let odds = weights;
  // What is cut off at 1 goes to the other cells in the next round.
  for (let round = 0; round < SCALING_ROUNDS; round++) {
    const scale = Math.max(1, cellsLeft) / (sum(odds) || 1);
    odds = odds.map((chance) => Math.min(1, chance * scale));
  }
  return odds;
}
