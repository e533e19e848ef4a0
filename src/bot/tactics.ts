import type { Random } from "../domain/random.ts";
import { type Belief, coverOf, type Hidden, scaledTo, sum } from "./belief.ts";
import { type Knowledge, OPEN } from "./knowledge.ts";
import { zeros } from "./spot.ts";

/** A shot off the lattice leaves gaps for a ship to hide in, so it counts for less. */
const OFF_LATTICE = { twoCells: 0.62, longer: 0.87, nextLongest: 0.93, whileFollowing: 0.87 };
/** While a ship is wounded, a shot that also scouts for the others is worth more than its odds. */
const SCOUTING = 2.3;
/** Below this chance, a wound is not worth following. */
const FAINT = 0.05;

/** Scores each cell for the whole game and not just for the next hit. */
export function scoreForTheLongRun(known: Knowledge, { wounded, hidden }: Belief, random: Random): number[] {
  const { marks, rules } = known;
  const hiding = hidden.filter(({ chances }) => sum(chances) > 0).sort((a, b) => a.size - b.size);
  const following = wounded.some((chance, cell) => chance > FAINT && marks[cell] === OPEN);
  const hunt = zeros(marks.length);
  const covers = hiding.map((ships) => coverOf(ships, marks.length));
  hiding.forEach((ships, index) => {
    // The game ends with the last ship found, which is usually the smallest.
    const weight = (hiding[0].size / ships.size) * (following ? SCOUTING : 1);
    const cover = coverOf(favourRemote(ships, covers[index]), marks.length);
    for (let cell = 0; cell < hunt.length; cell++) hunt[cell] += weight * cover[cell];
  });

  const keepToLattice = (index: number, discount: number): void =>
    discountOffLattice(hunt, discount, hiding[index].size, covers[index], rules.cols, random);
  const [smallest, next] = hiding.map(({ size }) => size);
  if (smallest > 1) {
    keepToLattice(
      0,
      following ? OFF_LATTICE.whileFollowing : smallest === 2 ? OFF_LATTICE.twoCells : OFF_LATTICE.longer,
    );
  }
  if (smallest === 2 && next === 3) keepToLattice(1, OFF_LATTICE.nextLongest);
  return hunt.map((score, cell) => score + wounded[cell]);
}

/** A spot among busy cells will be crossed in passing. One among quiet cells needs a shot of its own. */
function favourRemote({ size, spots, chances }: Hidden, cover: readonly number[]): Hidden {
  const weights = spots.map(({ start, end, stride }, index) => {
    let traffic = 0;
    for (let cell = start; cell <= end; cell += stride) traffic += cover[cell];
    return traffic > 0 ? chances[index] / Math.sqrt(traffic) : 0;
  });
  return { size, spots, chances: scaledTo(sum(chances), weights) };
}

/**
 * Diagonals as far apart as a ship is long cross each of its spots exactly once.
 * The best such lattice packs the ship's chances into the fewest cells.
 */
function discountOffLattice(
  scores: number[],
  discount: number,
  size: number,
  cover: readonly number[],
  cols: number,
  random: Random,
): void {
  const rising = (cell: number): number => (((cell / cols) | 0) + (cell % cols)) % size;
  const falling = (cell: number): number => size + ((((cell / cols) | 0) + cols - (cell % cols)) % size);
  const merits = zeros(2 * size);
  for (let cell = 0; cell < cover.length; cell++) {
    merits[rising(cell)] += cover[cell] ** 2;
    merits[falling(cell)] += cover[cell] ** 2;
  }
  const tieBroken = merits.map((merit) => merit * (1 + 1e-9 * random()));
  const best = tieBroken.indexOf(Math.max(...tieBroken));
  const latticeOf = best < size ? rising : falling;
  for (let cell = 0; cell < scores.length; cell++) if (latticeOf(cell) !== best) scores[cell] *= discount;
}
