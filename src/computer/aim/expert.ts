// Chooses the expert's method and tactics for the rules.
import type { Fleet } from "../../domain/fleet/fleet.ts";
import type { Random } from "../../domain/random.ts";
import { hasHead } from "../../domain/rules/traits.ts";
import { type GeneralBelief, generalBelief } from "../general/general-odds.ts";
import { clearsWater, isCrowded, type Knowledge } from "../knowledge/knowledge.ts";
import { addCover, sum } from "../odds/belief.ts";
import { edgeLikings, isStraightGame, straightBelief } from "../straight/straight-odds.ts";
import { likingsFrom } from "./habits.ts";
import { scoreForHeads } from "./heads.ts";
import { type Scorer, spreadingOut, together } from "./salvo.ts";
import { FOR_CLEARING, FOR_SALVOS, FOR_SINGLE_SHOTS, scoreForTheLongRun } from "./tactics.ts";
import { forTotals } from "./totals.ts";

/** To choose a salvo together, every place is gone through again for each shot. */
const STEPS_TO_CHOOSE_TOGETHER = 100_000;

/** `null` if the budget pays for no odds at all. */
export function expertScorer(known: Knowledge, count: number, past: readonly Fleet[], random: Random): Scorer | null {
  const { rules } = known;
  const isStraight = isStraightGame(rules);
  // Where ships keep apart, even a random fleet is drawn to the edges, and the general method allows for that itself.
  const suspectsEdges = isStraight && rules.touching && count > 1;
  const likings = likingsFrom(past, rules) ?? (suspectsEdges ? edgeLikings(known) : undefined);
  // The fast method knows no habits, and does not say enough about wounded ships to choose a salvo together.
  // Nor does it allow for the room that ships take from each other, which matters on a crowded board.
  const wantsGeneral = !isStraight || likings || count > 1 || isCrowded(rules);
  const general = wantsGeneral ? generalBelief(known, likings) : null;
  if (!general) {
    const belief = isStraight && straightBelief(known, true);
    return belief ? spreadingOut(scoreForTheLongRun(known, belief, FOR_SINGLE_SHOTS, random), belief, known) : null;
  }
  const score = (belief: GeneralBelief): number[] => scoreShot(known, belief, count, random);
  const stepsPerShot = sum(
    general.groups.map(({ hit, unhit }) => hit.size * (hit.places.length + unhit.places.length)),
  );
  if (count * stepsPerShot <= STEPS_TO_CHOOSE_TOGETHER) {
    if (rules.report === "salvo") return forTotals(general, known);
    if (count > 1) return together(general, known, score);
  }
  return spreadingOut(score(general), general, known);
}

function scoreShot(known: Knowledge, belief: GeneralBelief, count: number, random: Random): number[] {
  const { rules } = known;
  if (rules.ships.some(hasHead)) return scoreForHeads(belief);
  const tactics = count > 1 ? FOR_SALVOS : clearsWater(rules) ? FOR_CLEARING : FOR_SINGLE_SHOTS;
  // No order of search finds a one-cell ship sooner than another, so the tactics are for the larger ships.
  const larger = { wounded: belief.wounded, unhit: belief.unhit.filter(({ size }) => size > 1) };
  return belief.unhit
    .filter(({ size }) => size === 1)
    .reduce(addCover, scoreForTheLongRun(known, larger, tactics, random));
}
