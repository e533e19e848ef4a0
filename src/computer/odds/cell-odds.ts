// The odds that hints and reviews show.
import type { Size } from "../../domain/board/cell.ts";
import { generalHintBelief } from "../general/general-odds.ts";
import { isUntried, type Knowledge } from "../knowledge/knowledge.ts";
import { isStraightGame, straightHintOdds } from "../straight/straight-odds.ts";
import { oddsOf } from "./belief.ts";
import { roughOdds } from "./rough-odds.ts";

/** Each cell's chance of holding a ship, by cell number. It is 0 for a cell that has been tried. */
export function cellOdds(known: Knowledge, estimate = bestOdds): number[] {
  return estimate(known).map((chance, cell) =>
    isUntried(known.marks[cell]) ? toFourDecimals(Math.min(1, chance)) : 0,
  );
}

function bestOdds(known: Knowledge): number[] {
  if (isStraightGame(known.rules)) return straightHintOdds(known);
  const belief = generalHintBelief(known);
  return belief ? oddsOf(belief) : roughOdds(known);
}

export function inRows(odds: readonly number[], { rows, cols }: Size): number[][] {
  return Array.from({ length: rows }, (_, row) => odds.slice(row * cols, (row + 1) * cols));
}

export function toFourDecimals(value: number): number {
  // Adding 0 turns -0 into 0.
  return Math.round(value * 10_000) / 10_000 + 0;
}
