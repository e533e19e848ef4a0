// How a result is told in a list of them.
import type { GameResult } from "../../../client/index.ts";

/** One seat's side of a result, in a word. */
export function verdictFor({ winner }: GameResult, seat: number): string {
  return winner === null ? "No result" : winner === seat ? "Won" : "Lost";
}

/** How the game was decided, unless that was by sinking the fleet. It reads rightly after both "won" and "lost". */
export function describeReason({ reason }: GameResult): string {
  const reasons: Partial<Record<GameResult["reason"], string>> = {
    conceded: "by concession",
    timeout: "on time",
    out_of_shots: "when the shots ran out",
  };
  return reasons[reason] ?? "";
}
