import type { Random } from "../domain/random.ts";
import { type Belief, coverOf, type Hidden } from "./belief.ts";
import { type Chart, OPEN } from "./chart.ts";
import { zeros } from "./spot.ts";

/** A shot off the lattice leaves gaps that the smallest ship can hide in, and counts this much less. */
const OFF_LATTICE = { smallest: 1 / 1.6, larger: 1 / 1.15, besideWound: 1 / 1.2 };
/** While a ship is wounded, a shot that also scouts for the others is worth more than its odds. */
const SCOUTING = 2;
/** Below this chance, a wound is not worth following. */
const FAINT = 0.05;

/** Scores each cell for the whole game and not just for the next hit. */
export function scoreForTheLongRun(chart: Chart, { wounded, hidden }: Belief, random: Random): number[] {
  const cellCount = chart.marks.length;
  const hiding = hidden.filter(({ chances }) => chances.some((chance) => chance > 0)).sort((a, b) => a.size - b.size);
  if (hiding.length === 0) return [...wounded];

  // The game ends with the last ship found, which is usually the smallest.
  const [smallest] = hiding;
  const covers = hiding.map((ships) => coverOf(ships, cellCount));
  const hunt = zeros(cellCount);
  hiding.forEach(({ size }, index) => {
    for (let cell = 0; cell < cellCount; cell++) hunt[cell] += (covers[index][cell] * smallest.size) / size;
  });

  const following = wounded.some((chance, cell) => chance > FAINT && chart.marks[cell] === OPEN);
  const discount = following
    ? OFF_LATTICE.besideWound
    : smallest.size === 2
      ? OFF_LATTICE.smallest
      : OFF_LATTICE.larger;
  const isOnLattice = bestLattice(smallest, covers[0], chart.rules.cols, random);
  const weight = following ? SCOUTING : 1;
  return hunt.map((score, cell) => wounded[cell] + weight * score * (isOnLattice(cell) ? 1 : discount));
}

/**
 * Diagonals as far apart as a ship is long cross each of its spots exactly once.
 * The best such set packs the ship's chances into the fewest cells.
 */
function bestLattice(
  { size }: Hidden,
  cover: readonly number[],
  cols: number,
  random: Random,
): (cell: number) => boolean {
  const rising = (cell: number): number => (Math.floor(cell / cols) + (cell % cols)) % size;
  const falling = (cell: number): number => size + ((Math.floor(cell / cols) + cols - (cell % cols)) % size);
  const merits = zeros(2 * size);
  cover.forEach((chance, cell) => {
    merits[rising(cell)] += chance * chance;
    merits[falling(cell)] += chance * chance;
  });
  const jittered = merits.map((merit) => merit * (1 + 1e-9 * random()));
  const best = jittered.indexOf(Math.max(...jittered));
  return (cell) => rising(cell) === best || falling(cell) === best;
}
