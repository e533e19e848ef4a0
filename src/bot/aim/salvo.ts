// The best cells one by one tend to lie on the same ship, so each shot of a salvo allows for those chosen before it.
import type { Random } from "../../domain/random.ts";
import { beliefFrom, type GeneralBelief } from "../general/general-odds.ts";
import type { Knowledge } from "../knowledge/knowledge.ts";
import { hasHead, numberedCell } from "../knowledge/places.ts";
import { type Belief, oddsOf, type PlaceOdds } from "../odds/belief.ts";
import { scoreForHeads } from "./heads.ts";
import { scoreForTheLongRun } from "./tactics.ts";

/** Gives the cells' scores for the next shot of a move. It is called once for each, with the cells chosen so far. */
export type Scorer = (chosen: readonly number[]) => readonly number[];

const SECOND_SHOT = { unhit: 0.1, wounded: 0.5 };

export function together(start: GeneralBelief, known: Knowledge, count: number, random: Random): Scorer {
  const odds = oddsOf(start);
  let belief = start;
  return (chosen) => {
    const cell = chosen.at(-1);
    if (cell !== undefined && count > 1) {
      const wounded = SECOND_SHOT.wounded + (1 - SECOND_SHOT.wounded) * odds[cell] ** 2;
      const groups = belief.groups.map(({ hit, unhit }) => ({
        hit: discounted(hit, cell, wounded),
        unhit: discounted(unhit, cell, SECOND_SHOT.unhit),
      }));
      belief = beliefFrom(groups, known);
    }
    return known.rules.ships.some(hasHead) ? scoreForHeads(belief) : scoreForTheLongRun(known, belief, random);
  };
}

function discounted({ size, places, chances }: PlaceOdds, cell: number, share: number): PlaceOdds {
  return {
    size,
    places,
    chances: chances.map((chance, index) => (places[index].cells.includes(cell) ? chance * share : chance)),
  };
}

/** A simple way to spread a salvo: a ship that one shot is about to find is no use to the next in its row or column. */
export function spreadingOut(scores: number[], { wounded }: Belief, { rules, afloat }: Knowledge): Scorer {
  return (chosen) => {
    if (chosen.length === 0) return scores;
    const cell = chosen[chosen.length - 1];
    const reach = Math.max(...afloat.map((ship) => rules.ships[ship].size));
    const { row, col } = numberedCell(cell, rules);
    const discount = (other: number, distance: number): void => {
      const shared = (1 - distance / reach) * (rules.orientation === "any" ? 0.5 : 1);
      scores[other] -= (scores[other] - wounded[other]) * shared;
    };
    for (let distance = 1; distance < reach; distance++) {
      if (col >= distance) discount(cell - distance, distance);
      if (col + distance < rules.cols) discount(cell + distance, distance);
      if (rules.orientation === "horizontal") continue;
      if (row >= distance) discount(cell - distance * rules.cols, distance);
      if (row + distance < rules.rows) discount(cell + distance * rules.cols, distance);
    }
    return scores;
  };
}
