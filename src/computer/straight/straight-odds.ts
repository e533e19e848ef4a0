// The fast method, for straight ships whose results are told shot by shot and whose sinkings are named.
import { hidesResults } from "../../domain/board/report.ts";
import type { Rules } from "../../domain/rules/rules.ts";
import { hasShapes } from "../../domain/rules/traits.ts";
import { type Knowledge, OPEN } from "../knowledge/knowledge.ts";
import { type PlaceList, placeListOf } from "../knowledge/places.ts";
import { type Belief, blend, type Likings, oddsOf, sum } from "../odds/belief.ts";
import { Budget, budgetForMove } from "../odds/budget.ts";
import { Crowding } from "./crowding.ts";
import { densityOf } from "./density.ts";
import { exactOdds } from "./exact-odds.ts";
import { explain } from "./explanations.ts";
import { type EdgeWeights, NO_PREFERENCE, posteriorCost, posteriorOf } from "./posterior.ts";
import { type ShipGroup, shipGroupsOf } from "./ship-groups.ts";

const STEPS_PER_MOVE = 18_000;
/** A hint has a request to itself, so it can think for longer than a move. */
const STEPS_PER_HINT = 100_000;

/** How much a player who likes the edges favours a place inland, with its end on an edge, and along one. */
const LIKES_EDGES: EdgeWeights = [1, 2, 6];
/** How likely the opponent is to be such a player, before the first shot. */
const EDGE_PLAYER_PRIOR = 0.11;
/** The places are gone through once to list them, and again to score them. */
const SURVEY_PASSES = 2;

interface StraightBelief extends Belief {
  /** The chance that the opponent likes the edges, if that was weighed. */
  readonly edgeChance?: number;
}

/** Whether the fast method can reason about these rules. */
export function isStraightGame(rules: Rules): boolean {
  return !rules.diagonals && !rules.touchCorners && !hidesResults(rules) && !hasShapes(rules);
}

/**
 * The best belief that a move's budget pays for, or `null` if it pays for none.
 * With `suspectsEdges` it allows for a person who likes the edges, and otherwise takes the fleet for a random one.
 */
export function straightBelief(known: Knowledge, suspectsEdges: boolean): StraightBelief | null {
  const { rules, marks, wounds, afloat } = known;
  const budget = budgetForMove(known, STEPS_PER_MOVE);
  const sizes = [...new Set(afloat.map((ship) => rules.ships[ship].size))].sort((a, b) => a - b);
  if (!budget.spend(wounds.length * sum(sizes.map((size) => size * size)))) return null;
  // On a large board the hunt is for the smallest ships alone. The others turn up on the way.
  const openCells = marks.filter((mark) => mark === OPEN).length;
  const hunted = sizes.filter((size) => budget.spend(SURVEY_PASSES * (marks.length + openCells * (1 + size / 2))));
  if (hunted.length === 0) return null;
  const groups = shipGroupsOf(known, Math.max(...hunted));
  const posterior = hunted.length === sizes.length ? weigh(known, groups, suspectsEdges, budget) : null;
  return posterior ?? densityOf(known, groups);
}

/** The same suspicion of a liking for the edges, as a liking for each place, which the general method can take. */
export function edgeLikings(known: Knowledge): Likings {
  const chance = straightBelief(known, true)?.edgeChance ?? EDGE_PLAYER_PRIOR;
  return (ship) => {
    const list = placeListOf(ship, known.rules);
    const pull = ship.size > 1 ? chance : 0;
    const mean = meanEdgeWeight(list);
    return list.all.map(({ edge }) => 1 - pull + (pull * LIKES_EDGES[edge]) / mean);
  };
}

/** Each cell's odds for a hint, which are exact where the layouts can be counted. `null` if even listing the places is too much. */
export function straightHintOdds(known: Knowledge): number[] | null {
  const { rules, marks, wounds, afloat } = known;
  const sizes = [...new Set(afloat.map((ship) => rules.ships[ship].size))];
  if (sum(sizes.map((size) => size * (wounds.length * size + marks.length))) > STEPS_PER_HINT) return null;
  const groups = shipGroupsOf(known);
  const exact = exactOdds(known, groups, STEPS_PER_HINT);
  if (exact) return exact;
  const budget = new Budget(STEPS_PER_HINT);
  const explanations = budget.spend(posteriorCost(groups, known)) && explain(known, groups, budget);
  if (!explanations) return oddsOf(densityOf(known, groups));
  const crowding = Crowding.cost(groups) <= STEPS_PER_HINT ? new Crowding(groups, known.rules) : undefined;
  const posterior = posteriorOf(known, groups, explanations, NO_PREFERENCE, crowding);
  return oddsOf(posterior.evidence > 0 ? posterior : densityOf(known, groups));
}

function weigh(
  known: Knowledge,
  groups: readonly ShipGroup[],
  suspectsEdges: boolean,
  budget: Budget,
): StraightBelief | null {
  const { rules } = known;
  const cost = posteriorCost(groups, known);
  if (!budget.spend(cost)) return null;
  // Ships of one cell show no liking until they are sunk, so favouring any cells would only be a habit to exploit.
  const weighsEdges = suspectsEdges && rules.ships.some(({ size }) => size > 1) && budget.spend(cost);
  const explanations = explain(known, groups, budget);
  if (!explanations) return null;
  const plain = posteriorOf(known, groups, explanations, NO_PREFERENCE);
  if (!(plain.evidence > 0)) return null;
  if (!weighsEdges) return plain;

  const onEdges = posteriorOf(known, groups, explanations, LIKES_EDGES);
  // Dividing by the weight of an average fleet puts the two kinds of player on one scale.
  const averageFleet = rules.ships.reduce((product, ship) => product * meanEdgeWeight(placeListOf(ship, rules)), 1);
  const evidence = (EDGE_PLAYER_PRIOR * onEdges.evidence) / averageFleet;
  const edgeChance = evidence / (evidence + (1 - EDGE_PLAYER_PRIOR) * plain.evidence);
  const { wounded, unhit } = blend(plain, onEdges, edgeChance);
  return { wounded, unhit, edgeChance };
}

const meanEdgeWeights = new WeakMap<PlaceList, number>();

function meanEdgeWeight(list: PlaceList): number {
  let mean = meanEdgeWeights.get(list);
  if (mean === undefined) {
    mean = sum(list.all.map(({ edge }) => LIKES_EDGES[edge])) / list.length;
    meanEdgeWeights.set(list, mean);
  }
  return mean;
}
