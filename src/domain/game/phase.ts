import { type Refusal, refuse } from "../result.ts";
import type { Game, Status } from "./game.ts";

const WHAT_IS_HAPPENING: Record<Exclude<Status, "finished">, string> = {
  waiting: "The game is still waiting for its second player.",
  placing: "Play starts once both fleets are deployed.",
  playing: "The game is in play.",
};

/** Refuses `action`, such as "fire", unless the game is in one of the allowed phases. */
export function checkPhase(game: Game, action: string, ...allowed: Status[]): Refusal | null {
  if (allowed.includes(game.status)) return null;
  if (game.status === "finished") return refuse("game_over", `The game is over, so you cannot ${action}.`);
  return refuse("wrong_phase", `You cannot ${action} now. ${WHAT_IS_HAPPENING[game.status]}`);
}
