import { clash } from "../../domain/fleet/place.ts";
import type { Random } from "../../domain/random.ts";
import { type Knowledge, OPEN } from "../knowledge/knowledge.ts";
import { addCover, type Belief, type PlaceOdds, scaledTo, sum, zeros } from "../odds/belief.ts";

/** A shot off the lattice leaves gaps for a ship to hide in, so it counts for less. */
const OFF_LATTICE = { twoCells: 0.62, longer: 0.87, nextLongest: 0.93, whileFollowing: 0.87 };
/** While a ship is wounded, a shot that also scouts for the others is worth more than its odds. */
const SCOUTING = 2.3;
/** Below this chance, a wound is not worth following. */
const FAINT = 0.05;

/** People like corners. Their full liking would cost too many shots against fleets placed at random. */
const IN_A_CORNER = 1.15;
/** The odds that a player packs their ships together: at first, and what each wreck that does or does not touch another makes of them. */
const PACKING = { prior: 0.02, touching: 5, apart: 0.45 };
/** How much such a player favours a place beside another ship. */
const PACKING_PULL = 0.2;
const KEPT_APART = { touching: false, touchCorners: false };

/** Scores each cell for the whole game and not just for the next hit. */
export function scoreForTheLongRun(
  known: Knowledge,
  { wounded, unhit }: Belief,
  random: Random,
  scouting = SCOUTING,
): number[] {
  const { marks, rules } = known;
  const hiding = unhit.filter(({ chances }) => sum(chances) > 0).sort((a, b) => a.size - b.size);
  const following = wounded.some((chance, cell) => chance > FAINT && marks[cell] === OPEN);
  const hunt = zeros(marks.length);
  const covers = hiding.map((ships) => addCover(zeros(marks.length), ships));
  const habits = habitsOf(known);
  hiding.forEach((ships, index) => {
    // The game ends with the last ship found, which is usually the smallest.
    const weight = (hiding[0].size / ships.size) * (following ? scouting : 1);
    const cover = addCover(zeros(marks.length), favourRemote(ships, covers[index], habits));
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

/** For each cell, how much likelier people's habits make a ship that lies over it. */
function habitsOf({ rules, marks, located }: Knowledge): number[] {
  const { rows, cols } = rules;
  const habits = zeros(marks.length).fill(1);
  // One-cell ships are as likely anywhere, so a habit of the shooter's own would only be exploited.
  if (rules.ships.every(({ size }) => size === 1)) return habits;
  const wrecks = located.map(({ places }) => places[0]);
  const odds = wrecks.slice(1).reduce((product, wreck, index) => {
    const touches = wrecks.slice(0, index + 1).some((other) => clash(wreck, other, KEPT_APART));
    return product * (touches ? PACKING.touching : PACKING.apart);
  }, PACKING.prior);
  const pull = 1 + (PACKING_PULL * odds) / (1 + odds);
  for (const corner of [0, cols - 1, (rows - 1) * cols, rows * cols - 1]) habits[corner] = IN_A_CORNER;
  for (const { around } of rules.touching ? wrecks : []) {
    for (const cell of around) habits[cell] = Math.max(habits[cell], pull);
  }
  return habits;
}

/** A place among busy cells will be crossed in passing. One among quiet cells needs a shot of its own. */
function favourRemote(
  { size, places, chances }: PlaceOdds,
  cover: readonly number[],
  habits: readonly number[],
): PlaceOdds {
  const weights = places.map(({ cells }, index) => {
    let traffic = 0;
    let habit = 1;
    for (let part = 0; part < cells.length; part++) {
      const cell = cells[part];
      traffic += cover[cell];
      if (habits[cell] > habit) habit = habits[cell];
    }
    return traffic > 0 ? (chances[index] * habit) / Math.sqrt(traffic) : 0;
  });
  return { size, places, chances: scaledTo(sum(chances), weights) };
}

/**
 * Diagonals as far apart as a ship is long cross each of its places exactly once.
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
  // The lattices of rising diagonals are numbered first, and then those of falling ones.
  const rising = (row: number, col: number): number => (row + col) % size;
  const falling = (row: number, col: number): number => size + ((row + cols - col) % size);
  const merits = zeros(2 * size);
  for (let row = 0, cell = 0; cell < cover.length; row++) {
    for (let col = 0; col < cols; col++, cell++) {
      if (cover[cell] === 0) continue;
      merits[rising(row, col)] += cover[cell] * cover[cell];
      merits[falling(row, col)] += cover[cell] * cover[cell];
    }
  }
  const tieBroken = merits.map((merit) => merit * (1 + 1e-9 * random()));
  const best = tieBroken.indexOf(Math.max(...tieBroken));
  const latticeOf = best < size ? rising : falling;
  for (let row = 0, cell = 0; cell < scores.length; row++) {
    for (let col = 0; col < cols; col++, cell++)
      if (scores[cell] > 0 && latticeOf(row, col) !== best) scores[cell] *= discount;
  }
}
