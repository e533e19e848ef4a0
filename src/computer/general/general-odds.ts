// The general method, which reasons about any rules. `clues.ts` states the problem, `fit.ts` solves it roughly,
// `sampler.ts` places the ships that the clues call for, and `free-ships.ts` spreads the others over the room left.
import type { Knowledge } from "../knowledge/knowledge.ts";
import { formsOf, type NumberedPlace, placeListOf } from "../knowledge/places.ts";
import { addCover, type Belief, type Likings, type PlaceOdds, sum, zeros } from "../odds/belief.ts";
import { Budget, budgetForMove, stepsOn } from "../odds/budget.ts";
import { ClashBits } from "./clash-bits.ts";
import { type Candidate, type Problem, problemOf } from "./clues.ts";
import { fitClues, fitCost, type LoneChance } from "./fit.ts";
import { crowdingCost, spreadFreeShips } from "./free-ships.ts";
import { Layouts } from "./sampler.ts";

/** How hard to think: the budget of steps, and the most layouts to keep side by side. */
interface Effort {
  readonly steps: number;
  readonly width: number;
}

const MOVE: Effort = { steps: 700_000, width: 100 };
const HINT: Effort = { steps: 800_000, width: 2000 };
/** What it takes to make a place a candidate and to give it its chance, besides a step for each of its cells. */
const STEPS_PER_PLACE = 50;
/** Where the table of clashes would take more than this, each ship is considered alone. */
const MAX_CLASH_STEPS = 2_100_000;
/** A sample that is narrower than this is worse than the rough fit. */
const MIN_WIDTH = 8;

/** One group's chances, for the places that have been hit and those that have not. */
export interface GroupOdds {
  readonly hit: PlaceOdds;
  readonly unhit: PlaceOdds;
}

export interface GeneralBelief extends Belief {
  readonly groups: readonly GroupOdds[];
}

/** The best belief that a move's budget pays for, or `null` if it pays for none. */
export function generalBelief(known: Knowledge, likings?: Likings): GeneralBelief | null {
  return believe(known, budgetForMove(known, MOVE.steps), MOVE.width, likings);
}

/** The same for a hint, which has a request to itself. */
export function generalHintBelief(known: Knowledge): GeneralBelief | null {
  return believe(known, new Budget(stepsOn(known.rules, HINT.steps)), HINT.width);
}

function believe(known: Knowledge, budget: Budget, width: number, likings?: Likings): GeneralBelief | null {
  const { rules } = known;
  if (!budget.spend(listingCost(known, budget.left))) return null;
  const problem = problemOf(known, likings);
  if (!budget.spend(fitCost(problem))) return null;
  const chanceOf = fitClues(problem);
  const expectedAt =
    (ClashBits.cost(rules) <= stepsOn(rules, MAX_CLASH_STEPS) &&
      countLayouts(problem, ClashBits.of(rules), chanceOf, width, budget)) ||
    ((candidate: Candidate): number => problem.groups[candidate.group].count * chanceOf(candidate));

  const groups = problem.groups.map(({ ship: { size }, tied, free }): GroupOdds => {
    const [hit, unhit] = [0, 1].map(() => ({ size, places: [] as NumberedPlace[], chances: [] as number[] }));
    for (const candidate of tied.concat(free)) {
      const chance = expectedAt(candidate);
      if (!(chance > 0)) continue;
      const { places, chances } = candidate.isHit ? hit : unhit;
      places.push(candidate.place);
      chances.push(chance);
    }
    return { hit, unhit };
  });
  return beliefFrom(groups, known);
}

export function beliefFrom(groups: readonly GroupOdds[], { marks }: Knowledge): GeneralBelief {
  const wounded = groups.reduce((totals, { hit }) => addCover(totals, hit), zeros(marks.length));
  return { groups, wounded, unhit: groups.map(({ unhit }) => unhit) };
}

/** It stops counting past `most`, since even to count the places of many shapes takes a while. */
function listingCost({ rules, history }: Knowledge, most: number): number {
  const named = new Set(history.flatMap(({ ship, salvo }) => (salvo ? [...salvo.ships, ...salvo.sunk] : (ship ?? []))));
  let steps = 0;
  for (const ship of formsOf(rules)) {
    if (steps <= most) steps += placeListOf(ship, rules).length * (STEPS_PER_PLACE + 4 * ship.size);
  }
  // A ship that has been named is set apart from those of its form, and so is listed again.
  for (const ship of rules.ships) {
    if (steps <= most && named.has(ship.name))
      steps += placeListOf(ship, rules).length * ship.size * (rules.report === "salvo" ? 6 : 1);
  }
  return steps;
}

/** The number of ships expected at each candidate, or `null` if the budget finds no layout. */
function countLayouts(
  problem: Problem,
  bits: ClashBits,
  chanceOf: LoneChance,
  mostLayouts: number,
  budget: Budget,
): ((candidate: Candidate) => number) | null {
  const { groups, clues } = problem;
  const allowsForPairs = crowdingCost(problem, bits) < budget.left / 2 && budget.spend(crowdingCost(problem, bits));
  const layouts = new Layouts(problem, bits, chanceOf);
  const stepsToSpread = 2 * sum(groups.map(({ free }) => free.length)) + groups.length ** 2;
  const stepsToMeet = sum(clues.map(({ need, candidates }) => need * (2 * candidates.length + layouts.stride)));
  const width = Math.min(mostLayouts, Math.floor(budget.left / (stepsToMeet + stepsToSpread)));
  if (width < MIN_WIDTH || !layouts.meetClues(width, budget)) return null;
  placeCrampedShips(problem, layouts, width, budget);

  const free = spreadFreeShips(problem, layouts, bits, chanceOf, allowsForPairs);
  if (!(sum(free.shares) > 0)) return null;
  const { shares, chances } = free;
  for (let layout = 0; layout < shares.length; layout++) {
    for (let ship = layouts.placed[layout]; ship; ship = ship.earlier)
      chances[ship.candidate.group][ship.candidate.place.index] += shares[layout];
  }
  return ({ group, place }) => chances[group][place.index];
}

/**
 * The allowance for pairs is at its worst for ships with little room, so those are placed in every way while that is
 * cheap. It is worth more effort when it leaves one ship free, since the odds are then exact.
 */
function placeCrampedShips({ groups }: Problem, layouts: Layouts, width: number, budget: Budget): void {
  const crampedFirst = [...groups.keys()].sort((a, b) => groups[a].free.length - groups[b].free.length);
  let free = layouts.mostShipsLeft();
  for (const group of crampedFirst) {
    while (free > 1 && layouts.placeFreeShip(group, free === 2 ? width : width / 4, budget))
      free = layouts.mostShipsLeft();
  }
}
