// A ship with a head is sunk by one shot, so a hit anywhere else on it is worth only what it tells.
import type { GeneralBelief } from "../general/general-odds.ts";
import { NO_HEAD } from "../knowledge/places.ts";
import { addToCells, oddsOf, surprise, zeros } from "../odds/belief.ts";

/** What one nat of information is worth, where a hit on a head is worth 1. */
const INFORMATION = 0.7;

/** For each cell, the chance that it has to be hit: that it is a head, or part of a ship that has none. */
export function oddsOfDamage({ groups, wounded }: GeneralBelief): number[] {
  const odds = zeros(wounded.length);
  for (const { places, chances } of groups.flatMap(({ hit, unhit }) => [hit, unhit])) {
    places.forEach(({ head, cells }, index) => {
      if (head === NO_HEAD) addToCells(odds, cells, chances[index]);
      else odds[head] += chances[index];
    });
  }
  return odds;
}

/** Adds to the odds of damage what a shot would tell, which is most when its three results are equally likely. */
export function scoreForHeads(belief: GeneralBelief): number[] {
  const odds = oddsOf(belief);
  return oddsOfDamage(belief).map(
    (damage, cell) =>
      damage + INFORMATION * (surprise(damage) + surprise(odds[cell] - damage) + surprise(1 - odds[cell])),
  );
}
