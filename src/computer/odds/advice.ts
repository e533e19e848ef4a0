// What hints and reviews go by. They share it, so a review never marks down a shot that a hint gave.
import type { Size } from "../../domain/board/cell.ts";
import { hasHead } from "../../domain/rules/traits.ts";
import { scoreForHeads } from "../aim/heads.ts";
import { generalHintBelief } from "../general/general-odds.ts";
import { isUntried, type Knowledge } from "../knowledge/knowledge.ts";
import { isStraightGame, straightHintOdds } from "../straight/straight-odds.ts";
import { oddsOf } from "./belief.ts";
import { roughOdds } from "./rough-odds.ts";

/** Both lists are by cell number, and have 0 for a cell that has been tried. */
export interface Advice {
  /** The chance that the cell holds a ship. */
  readonly odds: readonly number[];
  /** How good a shot there is. That is its odds, unless ships have heads, where most hits bring no ship down. */
  readonly worth: readonly number[];
  readonly untried: readonly number[];
}

export function adviceFor(known: Knowledge): Advice {
  const { rules, marks } = known;
  const shown = (values: readonly number[], most: number): number[] =>
    values.map((value, cell) => (isUntried(marks[cell]) ? toFourDecimals(Math.min(most, value)) : 0));
  const belief = isStraightGame(rules) ? null : generalHintBelief(known);
  const reasoned = belief ? oddsOf(belief) : isStraightGame(rules) && straightHintOdds(known);
  const odds = shown(reasoned || roughOdds(known), 1);
  const worth = belief && rules.ships.some(hasHead) ? shown(scoreForHeads(belief), Infinity) : odds;
  return { odds, worth, untried: [...marks.keys()].filter((cell) => isUntried(marks[cell])) };
}

export function inRows(odds: readonly number[], { rows, cols }: Size): number[][] {
  return Array.from({ length: rows }, (_, row) => odds.slice(row * cols, (row + 1) * cols));
}

export function toFourDecimals(value: number): number {
  // Adding 0 turns -0 into 0.
  return Math.round(value * 10_000) / 10_000 + 0;
}
