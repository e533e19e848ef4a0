import type { BoardView, GameEvent, GameView, SeatView, Shot } from "../../client/index.ts";
import { afterShot, launch } from "../../domain/board.ts";
import { revealedFleet } from "../../domain/fleet.ts";

export type ShotEvent = GameEvent & Shot;

export function shotsIn(events: readonly GameEvent[]): ShotEvent[] {
  return events.filter((event) => event.type === "shot");
}

/** A finished game as it stood after `shots`, with both fleets showing. */
export function rewind(game: GameView, shots: readonly Shot[]): GameView {
  const boardAfter = (shown: BoardView, incoming: readonly Shot[]): BoardView => {
    const start = launch(revealedFleet(shown.ships), game.rules);
    const { grid, afloat } = incoming.reduce((board, shot) => afterShot(board, shot, game.rules), start);
    const ships = shown.ships.map((ship) => ({ ...ship, sunk: !afloat.some(({ name }) => name === ship.name) }));
    return { ...shown, grid, ships, shipsLeft: afloat.length };
  };
  const seatAfter = (index: number): SeatView | null => {
    const seat = game.seats[index];
    const fired = shots.filter((shot) => shot.seat === index);
    const misses = fired.filter(({ result }) => result === "miss").length;
    const incoming = shots.filter((shot) => shot.seat !== index);
    return (
      seat && { ...seat, hits: fired.length - misses, misses, board: seat.board && boardAfter(seat.board, incoming) }
    );
  };
  return { ...game, seats: [seatAfter(0), seatAfter(1)] };
}
