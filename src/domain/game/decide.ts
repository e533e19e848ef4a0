import { quote } from "../format/text.ts";
import { accept, type Refusal, type Result, refuse } from "../result.ts";
import { type Dealer, decideDeployment, decideJoin, type Join } from "./deployment.ts";
import { outcomeOfGivingUp } from "./ending.ts";
import type { Fact } from "./facts.ts";
import { type Game, isReady, seatAt } from "./game.ts";
import { decideMove } from "./move.ts";
import { finishedFact, noGame } from "./outcome.ts";
import { checkPhase } from "./phase.ts";
import { MAX_PHRASES, PHRASES, type Phrase } from "./phrases.ts";
import { SEATS, type SeatIndex } from "./seat.ts";

/** Cells and fleets are passed as they were typed: only the game knows its board. */
export type Command =
  | ({ readonly type: "join" } & Join)
  | { readonly type: "deploy"; readonly fleet: unknown }
  | { readonly type: "fire"; readonly cells: readonly unknown[] }
  | { readonly type: "say"; readonly phrase: Phrase }
  | { readonly type: "concede" }
  | { readonly type: "cancel" }
  | { readonly type: "cheat" };

/** The facts that follow from a seat's command, or why it is refused. Settle `decideTimeout` first. */
export function decide(game: Game, seat: SeatIndex, command: Command, dealer: Dealer): Result<Fact[]> {
  if (!SEATS.includes(seat)) return refuse("invalid_request", `The seat must be 0 or 1, not ${quote(seat)}.`);
  switch (command?.type) {
    case "join":
      if (typeof command.name === "string") return decideJoin(game, seat, command, dealer);
      return refuse("invalid_request", `A join needs a "name", not ${quote(command.name)}.`);
    case "deploy":
      return decideDeployment(game, seat, command.fleet, dealer);
    case "fire":
      if (Array.isArray(command.cells)) return decideMove(game, seat, command.cells);
      return refuse("invalid_request", `A move needs a list of "cells", not ${quote(command.cells)}.`);
    case "say":
      return decidePhrase(game, seat, command.phrase);
    case "concede":
      return (
        checkPhase(game, "concede", "waiting", "placing", "playing") ??
        accept([finishedFact(outcomeOfGivingUp(game, seat, "conceded"))])
      );
    case "cancel":
      if (game.status === "finished" && game.seats.includes(null)) return accept([]);
      return checkPhase(game, "cancel", "waiting") ?? accept([finishedFact(noGame("cancelled"))]);
    case "cheat":
      return checkAid(game, "cheat") ?? accept(game.cheated ? [] : [{ type: "cheated", seat }]);
    default:
      return refuse("invalid_request", `${quote(command)} is not a command.`);
  }
}

function decidePhrase(game: Game, seat: SeatIndex, phrase: Phrase): Result<Fact[]> {
  if (!PHRASES.includes(phrase))
    return refuse("invalid_request", `"phrase" must be one of ${PHRASES.join(", ")}, not ${quote(phrase)}.`, "phrase");
  if (game.settings.opponent !== "human" || game.seats.includes(null))
    return refuse("wrong_phase", "There is nobody to say that to. Phrases need two people seated.");
  if (seatAt(game, seat).phrases >= MAX_PHRASES)
    return refuse("not_allowed", `A seat may say ${MAX_PHRASES} phrases in one game.`);
  return accept([{ type: "said", seat, phrase }]);
}

/** The end of a game whose deadline has passed, and otherwise nothing. */
export function decideTimeout(game: Game, now: number): Fact[] {
  if (game.deadline === null || now < game.deadline) return [];
  if (game.status === "waiting") return [finishedFact(noGame("unmatched"))];
  const late = game.turn === null ? SEATS.filter((seat) => !isReady(game, seat)) : [game.turn];
  return [finishedFact(late.length === 1 ? outcomeOfGivingUp(game, late[0], "timeout") : noGame("timeout"))];
}

export function checkAid(game: Game, aid: "cheat" | "hints"): Refusal | null {
  const action = aid === "cheat" ? "cheat" : "ask for a hint";
  if (game.settings.rules[aid]) return checkPhase(game, action, "playing");
  return refuse("not_allowed", `You cannot ${action} in this game. That takes the rule "${aid}": true.`);
}

export function checkRematch(game: Game): Refusal | null {
  if (game.settings.puzzle) return refuse("not_allowed", "A puzzle has no rematch. The next one opens tomorrow.");
  if (game.status === "finished" && game.seats.includes(null)) {
    return refuse("game_over", "The game ended before a second player sat down, so there is nobody to play again.");
  }
  return checkPhase(game, "ask for a rematch", "finished");
}
