import { type Knowledge, OPEN } from "./knowledge.ts";
import { placeOf, zeros } from "./spot.ts";

/** Above every score for hunting. */
const BESIDE_A_WOUND = 2;

/** How a careful person plays: hunt on a lattice, try around a hit, then follow the line. One pass over the board. */
export function scoreByLines({ rules, marks, wounds, afloat, unlocated }: Knowledge): number[] {
  const { rows, cols } = rules;
  const scores = zeros(marks.length);
  const smallest = Math.min(...afloat.map((ship) => rules.ships[ship].size));
  for (let row = 0; row < rows; row++) {
    for (let col = (smallest - (row % smallest)) % smallest; col < cols; col += smallest) scores[row * cols + col] = 1;
  }

  const live = new Set(wounds);
  // A wrong guess at where a wreck lies only leaves a ship for the hunt to find again.
  for (const [spot] of unlocated.map(({ spots }) => spots).filter((spots) => spots.length > 0)) {
    for (let cell = spot.start; cell <= spot.end; cell += spot.stride) live.delete(cell);
  }

  const follow = (wound: number, step: number, ahead: number, behind: number): void => {
    const next = wound + step;
    if (ahead === 0 || marks[next] !== OPEN) return;
    let line = 1;
    while (line <= behind && live.has(wound - line * step)) line++;
    scores[next] = Math.max(scores[next], BESIDE_A_WOUND * line);
  };
  for (const wound of live) {
    const { row, col } = placeOf(wound, rules);
    follow(wound, 1, cols - 1 - col, col);
    follow(wound, -1, col, cols - 1 - col);
    if (rules.orientation === "horizontal") continue;
    follow(wound, cols, rows - 1 - row, row);
    follow(wound, -cols, row, rows - 1 - row);
  }
  return scores;
}
