import { canStand, countBerths } from "../domain/fleet/berth.ts";
import type { Rules } from "../domain/rules/rules.ts";
import { type Belief, blend, sum } from "./belief.ts";
import type { Budget } from "./budget.ts";
import { densityOf } from "./density.ts";
import { explain } from "./explanations.ts";
import { type Knowledge, OPEN } from "./knowledge.ts";
import { NO_TASTE, posteriorCost, posteriorOf, type Taste } from "./posterior.ts";
import { ALONG_EDGE, END_ON_EDGE } from "./spot.ts";
import { type Squadron, squadronsOf } from "./squadron.ts";

/** How much a player who likes the edges favours a spot inland, with its end on an edge, and along one. */
const EDGE_TASTE: Taste = [1, 2, 6];
/** How likely the opponent is to be such a player, before the first shot. */
const EDGE_PLAYER_PRIOR = 0.11;
/** Spots are gone through to list them, and again to score them. */
const SURVEY_PASSES = 2;

/** What the opponent is taken to be: one who places at random, or a person, who may like the edges. */
export type Suspicion = "none" | "edges";

/** The best belief that the budget pays for, or `null` if it pays for none. */
export function believe(known: Knowledge, suspicion: Suspicion, budget: Budget): Belief | null {
  const { rules, marks, wounds, afloat } = known;
  const sizes = [...new Set(afloat.map((ship) => rules.ships[ship].size))].sort((a, b) => a - b);
  if (!budget.spend(wounds.length * sum(sizes.map((size) => size * size)))) return null;
  // On a large board the hunt is for the smallest ships alone. The others turn up on the way.
  const openCells = marks.filter((mark) => mark === OPEN).length;
  const hunted = sizes.filter((size) => budget.spend(SURVEY_PASSES * (marks.length + openCells * (1 + size / 2))));
  if (hunted.length === 0) return null;
  const squadrons = squadronsOf(known, Math.max(...hunted));
  const posterior = hunted.length === sizes.length ? weigh(known, squadrons, suspicion, budget) : null;
  return posterior ?? densityOf(known, squadrons);
}

function weigh(known: Knowledge, squadrons: readonly Squadron[], suspicion: Suspicion, budget: Budget): Belief | null {
  const cost = posteriorCost(squadrons, known);
  if (!budget.spend(cost)) return null;
  // Ships of one cell give no hint of a taste until they are sunk, so favouring any cells would only be a habit to exploit.
  const suspicious = suspicion === "edges" && known.rules.ships.some(({ size }) => size > 1) && budget.spend(cost);
  const explanations = explain(known, squadrons, budget);
  if (!explanations) return null;
  const plain = posteriorOf(known, squadrons, explanations, NO_TASTE);
  if (!(plain.evidence > 0)) return null;
  if (!suspicious) return plain;

  const edgy = posteriorOf(known, squadrons, explanations, EDGE_TASTE);
  const evidence = (EDGE_PLAYER_PRIOR * edgy.evidence) / meanEdgeWeight(known.rules);
  return blend(plain, edgy, evidence / (evidence + (1 - EDGE_PLAYER_PRIOR) * plain.evidence));
}

/** What the edge weights multiply an average fleet's weight by, which puts the two players on one scale. */
function meanEdgeWeight(rules: Rules): number {
  const { rows, cols } = rules;
  const inner = { ...rules, rows: rows - 2, cols: cols - 2 };
  return rules.ships.reduce((product, { size }) => {
    const all = countBerths(size, rules);
    const inland = countBerths(size, inner);
    const alongRows = Math.max(0, cols - size + 1);
    const alongCols = canStand(size, rules) ? Math.max(0, rows - size + 1) : 0;
    const along = size === 1 ? all - inland : 2 * (alongRows + alongCols);
    const total = inland + along * EDGE_TASTE[ALONG_EDGE] + (all - inland - along) * EDGE_TASTE[END_ON_EDGE];
    return (product * total) / all;
  }, 1);
}
