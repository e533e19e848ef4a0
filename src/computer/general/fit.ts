import { sum } from "../odds/belief.ts";
import type { Candidate, Problem } from "./clues.ts";

const ROUNDS = 3;
/** A clue's weight moves only part of the way in a round, because clues that share a ship move together. */
const DAMPING = 0.75;

/** Each candidate's chance if its ship lay alone, as a function of the candidate. */
export type LoneChance = (candidate: Candidate) => number;

export function fitCost({ groups }: Problem): number {
  return (
    2 *
    ROUNDS *
    sum(groups.map(({ tied }) => tied.reduce((steps, { clues }) => steps + clues.length * (2 + clues.length), 0)))
  );
}

/**
 * Gives each clue a weight by which it attracts ships, so that on average it gets about the count that it needs.
 * The result is a rough estimate that never fails. It also guides the sampler, which it cannot bias: every layout that
 * meets the clues has the same product of their weights.
 */
export function fitClues({ groups, clues }: Problem): LoneChance {
  const pulls = clues.map(() => 1);
  const weightOf = ({ liking, clues: own }: Candidate): number => {
    let weight = liking;
    for (let index = 0; index < own.length; index++) weight *= pulls[own[index]];
    return weight;
  };
  const totalOf = (candidates: readonly Candidate[]): number =>
    candidates.reduce((total, candidate) => total + weightOf(candidate), 0);
  const freeTotals = groups.map(({ free }) => totalOf(free));
  const addUp = (): number[] => groups.map(({ tied }, group) => freeTotals[group] + totalOf(tied));

  let totals = addUp();
  for (let round = 0; round < ROUNDS; round++) {
    clues.forEach(({ need, candidates }, clue) => {
      const before = candidates.map(weightOf);
      let expected = 0;
      candidates.forEach(({ group, clues: own }, index) => {
        expected += (countOf(clue, own) * groups[group].count * before[index]) / totals[group];
      });
      if (!(expected > 0)) return;
      pulls[clue] *= (need / expected) ** DAMPING;
      candidates.forEach((candidate, index) => {
        totals[candidate.group] += weightOf(candidate) - before[index];
      });
    });
    totals = addUp();
  }
  return (candidate) => weightOf(candidate) / totals[candidate.group];
}

export function countOf(clue: number, clues: readonly number[]): number {
  let count = 0;
  for (let index = 0; index < clues.length; index++) if (clues[index] === clue) count++;
  return count;
}
