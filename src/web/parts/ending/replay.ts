import type { GameView, SeatView, Shot } from "../../../client/index.ts";
import { afterShot, fireAt, launch, trueGrid, trueShips } from "../../../domain/board/board.ts";
import { revealedFleet } from "../../../domain/fleet/fleet.ts";

/** A finished game shows both fleets, unless it is a puzzle that was not solved and is still open. */
export function isRevealed({ seats }: GameView): boolean {
  return seats.every((seat) => seat?.board?.ships.every(({ cells }) => cells) ?? true);
}

/** A finished game as it really stood after `shots`, with both fleets showing, and what the last of them really did. */
export function rewind(game: GameView, shots: readonly Shot[]): { game: GameView; truth?: Shot } {
  const { rules } = game;
  const boards = game.seats.map((seat) => seat?.board && launch(revealedFleet(seat.board.ships), rules));
  const truths = shots.flatMap((told): Shot[] => {
    const board = boards[1 - told.seat];
    if (!board) return [];
    const [{ at, result, ship }] = fireAt(board, [told.at], rules);
    // What was told goes with the truth, so that water is cleared only where the players saw it cleared.
    boards[1 - told.seat] = afterShot(board, { at, result, ship, told }, rules);
    return [{ seat: told.seat, at, result, ship }];
  });
  const seatAfter = (index: number): SeatView | null => {
    const [seat, board] = [game.seats[index], boards[index]];
    const fired = truths.filter((shot) => shot.seat === index);
    const misses = fired.filter(({ result }) => result === "miss").length;
    const shown = board && seat?.board ? { ...seat.board, ...trueShips(board), grid: trueGrid(board) } : null;
    return seat && { ...seat, hits: fired.length - misses, misses, board: shown };
  };
  return { game: { ...game, seats: [seatAfter(0), seatAfter(1)] }, truth: truths.at(-1) };
}
