import type { Fact } from "./facts.ts";
import type { Reason } from "./game.ts";
import type { SeatIndex } from "./seat.ts";

/** How a game ended. `none` is no game at all: it was called off, or neither seat was ready in time. */
export type Outcome =
  | { readonly kind: "win"; readonly winner: SeatIndex; readonly reason: Reason }
  | { readonly kind: "draw"; readonly reason: "draw" }
  | { readonly kind: "none"; readonly reason: Reason };

export const DRAW: Outcome = { kind: "draw", reason: "draw" };

export function win(winner: SeatIndex, reason: Reason): Outcome {
  return { kind: "win", winner, reason };
}

export function noGame(reason: Reason): Outcome {
  return { kind: "none", reason };
}

/**
 * Reads the `winner` and `reason` of a game, an event or a result, where `winner: null` alone could mean two things.
 * A game that is not finished has no outcome.
 * @example outcomeOf({ winner: null, reason: "draw" }); // { kind: "draw", reason: "draw" }
 */
export function outcomeOf(ended: { readonly winner: SeatIndex | null; readonly reason: Reason }): Outcome;
export function outcomeOf(game: { readonly winner: SeatIndex | null; readonly reason: Reason | null }): Outcome | null;
export function outcomeOf({ winner, reason }: { winner: SeatIndex | null; reason: Reason | null }): Outcome | null {
  if (reason === null) return null;
  if (winner !== null) return win(winner, reason);
  return reason === "draw" ? DRAW : noGame(reason);
}

export function finishedFact(outcome: Outcome): Fact {
  return { type: "finished", winner: outcome.kind === "win" ? outcome.winner : null, reason: outcome.reason };
}
