// Where only a salvo's totals are told, the hard part is to learn where the ships are. So the expert builds a salvo
// whose number of hits on each ship is as hard to predict as it can be.
import type { GeneralBelief, GroupOdds } from "../general/general-odds.ts";
import { type Knowledge, OPEN } from "../knowledge/knowledge.ts";
import { sum, surprise, zeros } from "../odds/belief.ts";
import { oddsOfDamage } from "./heads.ts";
import type { Scorer } from "./salvo.ts";

/** What one nat of information about a ship is worth, times its size, where a hit is worth 1. Small ships are found last. */
const INFORMATION = 2;

export function forTotals(belief: GeneralBelief, { marks }: Knowledge): Scorer {
  const damage = oddsOfDamage(belief);
  const isChosen = new Uint8Array(marks.length);
  return (chosen) => {
    for (const cell of chosen) isChosen[cell] = 1;
    const scores = [...damage];
    for (const group of belief.groups) addInformation(scores, group, isChosen, marks);
    return scores;
  };
}

/** Adds to each open cell what firing at it too would add to the entropy of the salvo's hits on a ship of the group. */
function addInformation(
  scores: number[],
  { hit, unhit }: GroupOdds,
  isChosen: Uint8Array,
  marks: readonly number[],
): void {
  const ships = sum(hit.chances) + sum(unhit.chances);
  const counts = hit.size + 1;
  /** The chance of each number of hits from the cells chosen so far, and of each together with a ship at each cell. */
  const chanceOf = zeros(counts);
  const chanceWith = zeros(counts * marks.length);
  let most = 0;
  for (const { places, chances } of [hit, unhit]) {
    for (let index = 0; index < places.length; index++) {
      const { cells } = places[index];
      const chance = chances[index] / ships;
      let hits = 0;
      for (let part = 0; part < cells.length; part++) hits += isChosen[cells[part]];
      for (let part = 0; part < cells.length; part++) chanceWith[cells[part] * counts + hits] += chance;
      chanceOf[hits] += chance;
      if (hits > most) most = hits;
    }
  }

  const before = sum(chanceOf.map(surprise));
  for (let cell = 0; cell < marks.length; cell++) {
    if (marks[cell] !== OPEN) continue;
    let after = 0;
    let raised = 0;
    for (let hits = 0; hits <= most; hits++) {
      const rising = chanceWith[cell * counts + hits];
      after += surprise(chanceOf[hits] - rising + raised);
      raised = rising;
    }
    scores[cell] += ((INFORMATION * ships) / hit.size) * (after + surprise(raised) - before);
  }
}
