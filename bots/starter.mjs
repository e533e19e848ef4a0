// A Battleship bot to start from. It reads a request on each line, and prints an answer on one line.
//
// Measure it:  battleship arena starter.mjs
import { createInterface } from "node:readline";

/** How much to want an untried cell. Change this first. */
function score(grid, row, col) {
  const isHit = (r, c) => grid[r]?.[c] === "X";
  const besideAHit = isHit(row - 1, col) || isHit(row + 1, col) || isHit(row, col - 1) || isHit(row, col + 1);
  // A ship of two cells or more cannot hide from every other cell.
  const onTheCheckerboard = (row + col) % 2 === 0;
  return 10 * besideAHit + onTheCheckerboard + Math.random();
}

/** The grid has a string for each row: ~ untried, X hit, - miss, . known water, ? fired at but not told. */
function fire({ grid, count }) {
  const untried = [];
  for (const [row, line] of grid.entries()) {
    for (const [col, mark] of [...line].entries()) {
      if (mark === "~") untried.push({ at: String.fromCharCode(65 + col) + (row + 1), score: score(grid, row, col) });
    }
  }
  const best = untried.sort((a, b) => b.score - a.score).slice(0, count);
  return best.map(({ at }) => at).join(" ");
}

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  // Standard output is for answers alone. To debug, use console.error.
  console.log(request.type === "place" ? "random" : fire(request));
}
