// How a result is told in a list of them.
import type { GameResult } from "../../../client/index.ts";
import { outcomeOf } from "../../../domain/game/outcome.ts";

/** One seat's side of a result, in a word. */
export function verdictFor(result: GameResult, seat: number): string {
  const outcome = outcomeOf(result);
  if (outcome.kind === "win") return outcome.winner === seat ? "Won" : "Lost";
  return outcome.kind === "draw" ? "Drew" : "No result";
}

/** Both seats in the order that they are named, and the words that go between them. */
export function pairingOf(result: GameResult): readonly [first: number, words: string, second: number] {
  const outcome = outcomeOf(result);
  if (outcome.kind === "win") return [outcome.winner, "beat", 1 - outcome.winner];
  return [0, outcome.kind === "draw" ? "drew with" : "had no result against", 1];
}

/** How the game was decided, unless that was by sinking the fleet. It reads rightly after both "won" and "lost". */
export function describeReason(result: GameResult): string {
  if (outcomeOf(result).kind === "none") return result.reason === "timeout" ? "as neither fleet was ready" : "";
  const reasons: Partial<Record<GameResult["reason"], string>> = {
    conceded: "by concession",
    timeout: "on time",
    out_of_shots: "when the shots ran out",
  };
  return reasons[result.reason] ?? "";
}
