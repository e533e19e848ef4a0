// What a viewer can tell from a game's view, for whatever shows it.
import type { Rules } from "../rules/rules.ts";
import { tellsSinkings } from "../rules/traits.ts";
import type { BoardView, GameView } from "./view.ts";

/** Whether a board's `shipsLeft` is true. Where sinkings are silent, it is so only for a viewer who sees the fleet. */
export function knowsShipsLeft({ ships }: BoardView, rules: Rules): boolean {
  return tellsSinkings(rules) || ships.every(({ cells }) => cells);
}

/** Whether the viewer can tell that one fleet has sunk, and that its owner is taking a last turn to draw. */
export function isLastRound({ status, seats }: GameView): boolean {
  return status === "playing" && seats.some((seat) => seat?.board?.shipsLeft === 0);
}

/** Who sits across from a seat, or is meant to. */
export function opponentOf(game: GameView, seat: number): string | undefined {
  const other = game.seats[1 - seat];
  return (
    other?.player ??
    (other?.kind === "computer" ? game.level : other?.name) ??
    (seat === 0 ? game.challenge : null) ??
    undefined
  );
}

export type Due = "challenge" | "rematch" | "fire" | "place";

/** What an unfinished game in somebody's list is waiting for. `null` if that is not them. */
export function dueFromYou({ status, you, turn, seats }: GameView): Due | null {
  if (you === null) return "challenge";
  if (!seats[you]) return "rematch";
  if (status === "playing") return turn === you ? "fire" : null;
  return seats[you].board ? null : "place";
}
