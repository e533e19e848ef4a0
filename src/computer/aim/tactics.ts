import { clash } from "../../domain/fleet/place.ts";
import type { Random } from "../../domain/random.ts";
import { hasShapes } from "../../domain/rules/traits.ts";
import { type Knowledge, OPEN } from "../knowledge/knowledge.ts";
import { addCover, type Belief, type PlaceOdds, scaledTo, sum, zeros } from "../odds/belief.ts";

/** How far the expert departs from the plain odds. Each set of figures was tuned for its kind of game. */
export interface Tactics {
  /** While a ship is wounded, what a shot that may find another ship is worth, compared with its odds. */
  readonly scouting: number;
  /** While a ship is wounded, what a shot off the lattice is worth. */
  readonly offLattice: number;
  /** Whether small ships count for more, since the game usually ends with the finding of one. */
  readonly smallShipsFirst: boolean;
  /** What a place's chance is divided by, given how busy its cells are. */
  readonly discountBusy: (traffic: number) => number;
}

export const FOR_SINGLE_SHOTS: Tactics = {
  scouting: 2.3,
  offLattice: 0.87,
  smallShipsFirst: true,
  discountBusy: Math.sqrt,
};

/** A salvo has shots to spare for a wounded ship, so most of it goes on hunting as if there were none. */
export const FOR_SALVOS: Tactics = {
  scouting: 2.7,
  offLattice: 0.62,
  smallShipsFirst: true,
  discountBusy: (traffic) => Math.sqrt(Math.sqrt(traffic)),
};

/** Where a sinking clears water, it pays to find any ship soon and to sink it before looking further. */
export const FOR_CLEARING: Tactics = { scouting: 0.5, offLattice: 0.87, smallShipsFirst: false, discountBusy: () => 1 };

/** A shot off the lattice leaves gaps for a ship to hide in, so it counts for less. */
const OFF_LATTICE = { twoCells: 0.62, longer: 0.87, nextLongest: 0.93 };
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
  tactics: Tactics,
  random: Random,
): number[] {
  const { marks, rules } = known;
  const hiding = unhit.filter(({ chances }) => sum(chances) > 0).sort((a, b) => a.size - b.size);
  const following = wounded.some((chance, cell) => chance > FAINT && marks[cell] === OPEN);
  const hunt = zeros(marks.length);
  const covers = hiding.map((ships) => addCover(zeros(marks.length), ships));
  const leanings = leaningsOf(known);
  hiding.forEach((ships, index) => {
    const weight = (tactics.smallShipsFirst ? hiding[0].size / ships.size : 1) * (following ? tactics.scouting : 1);
    addCover(hunt, favourRemote(ships, weight, covers[index], leanings, tactics));
  });

  const keepToLattice = (index: number, discount: number): void =>
    discountOffLattice(hunt, discount, hiding[index].size, covers[index], rules.cols, random);
  // A ship that is bent or lies diagonally can keep wholly to the gaps in a lattice.
  const areAllInLine = !rules.diagonals && !hasShapes(rules);
  const [smallest, next] = areAllInLine ? hiding.map(({ size }) => size) : [];
  if (smallest > 1) {
    const hunting = smallest === 2 ? OFF_LATTICE.twoCells : OFF_LATTICE.longer;
    keepToLattice(0, following ? Math.max(hunting, tactics.offLattice) : hunting);
  }
  if (smallest === 2 && next === 3) keepToLattice(1, OFF_LATTICE.nextLongest);
  for (let cell = 0; cell < hunt.length; cell++) hunt[cell] += wounded[cell];
  return hunt;
}

/** For each cell, how much likelier a ship over it is, going by how people in general place theirs. */
function leaningsOf({ rules, marks, located }: Knowledge): number[] {
  const { rows, cols } = rules;
  const leanings = zeros(marks.length).fill(1);
  // One-cell ships are as likely anywhere, so a habit of the shooter's own would only be exploited.
  if (rules.ships.every(({ size }) => size === 1)) return leanings;
  const wrecks = located.map(({ places }) => places[0]);
  const odds = wrecks.slice(1).reduce((product, wreck, index) => {
    const touches = wrecks.slice(0, index + 1).some((other) => clash(wreck, other, KEPT_APART));
    return product * (touches ? PACKING.touching : PACKING.apart);
  }, PACKING.prior);
  const pull = 1 + (PACKING_PULL * odds) / (1 + odds);
  for (const corner of [0, cols - 1, (rows - 1) * cols, rows * cols - 1]) leanings[corner] = IN_A_CORNER;
  for (const { around } of rules.touching ? wrecks : []) {
    for (const cell of around) leanings[cell] = Math.max(leanings[cell], pull);
  }
  return leanings;
}

/** A place among busy cells will be crossed in passing. One among quiet cells needs a shot of its own. */
function favourRemote(
  { size, places, chances }: PlaceOdds,
  weight: number,
  cover: readonly number[],
  leanings: readonly number[],
  { discountBusy }: Tactics,
): PlaceOdds {
  const weights = zeros(places.length);
  for (let index = 0; index < places.length; index++) {
    const { cells } = places[index];
    let traffic = 0;
    let leaning = 1;
    for (let part = 0; part < cells.length; part++) {
      const cell = cells[part];
      traffic += cover[cell];
      if (leanings[cell] > leaning) leaning = leanings[cell];
    }
    if (traffic > 0) weights[index] = (chances[index] * leaning) / discountBusy(traffic);
  }
  return { size, places, chances: scaledTo(weight * sum(chances), weights) };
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
