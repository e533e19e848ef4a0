// How a result is told in a list of them.
import type { GameResult } from "../../../client/index.ts";
import { outcomeOf } from "../../../domain/game/outcome.ts";
import { say } from "../words/say.ts";

/** One seat's side of a result. */
export function verdictFor(result: GameResult, seat: number): "won" | "lost" | "drew" | "void" {
  const outcome = outcomeOf(result);
  if (outcome.kind === "win") return outcome.winner === seat ? "won" : "lost";
  return outcome.kind === "draw" ? "drew" : "void";
}

/** How the game was decided, unless that was by sinking the fleet. It reads rightly after both "won" and "lost". */
export function describeReason(result: GameResult): string {
  const { kind, reason } = outcomeOf(result);
  if (kind === "none") return reason === "timeout" ? say("results.how.notReady") : "";
  return reason === "conceded" || reason === "timeout" || reason === "out_of_shots" ? say(`results.how.${reason}`) : "";
}
