import type { BoardView, GameEvent, GameView, SeatView, ShipView, Shot } from "../../client/index.ts";
import { afterShot, launch } from "../../domain/board/board.ts";
import { cellAt } from "../../domain/board/cell.ts";
import { cellNamesOf } from "../../domain/fleet/berth.ts";
import { revealedFleet } from "../../domain/fleet/fleet.ts";

export function shotsIn(events: readonly GameEvent[]): Shot[] {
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

/** One seat's latest move, or in a streak all of them since it took the turn. */
export function lastMove({ opponent }: GameView, shots: readonly Shot[], shooter: number): Shot[] {
  const end = shots.findLastIndex(({ seat }) => seat === shooter) + 1;
  const upToEnd = shots.slice(0, end);
  return upToEnd.slice(opponent === "none" ? -1 : upToEnd.findLastIndex(({ seat }) => seat !== shooter) + 1);
}

/** Ships with their cells filled in wherever the shots at them prove where a wreck lies. */
export function withWrecks(ships: readonly ShipView[], incoming: readonly Shot[]): ShipView[] {
  // Each way that a sunken ship could lie: over the shot that sank it, and over earlier hits that may have been on it.
  const ways = ships.map(({ name, size, cells }) => {
    const sinking = incoming.findIndex(({ result, ship }) => result === "sunk" && ship === name);
    if (cells || sinking < 0) return cells ? [cells] : [];
    const hits = incoming
      .slice(0, sinking + 1)
      .flatMap(({ at, result, ship }) => (result !== "miss" && (ship ?? name) === name ? at : []));
    return (size > 1 ? [false, true] : [false])
      .flatMap((vertical) => hits.map((at) => cellNamesOf({ ...cellAt(at), size, vertical })))
      .filter((hull) => hull.includes(incoming[sinking].at) && hull.every((at) => hits.includes(at)));
  });
  // A way is out if it would leave another wreck nowhere to lie, and each that goes may settle others.
  for (let pass = 0; pass < ships.length; pass++) {
    ways.forEach((own, ship) => {
      const leavesRoom = (hull: readonly string[]): boolean =>
        ways.every(
          (others, other) => other === ship || !others[0] || others.some((way) => !way.some((at) => hull.includes(at))),
        );
      if (own.length > 1) ways[ship] = own.filter(leavesRoom);
    });
  }
  return ships.map((ship, index) => ({ ...ship, cells: ways[index].length === 1 ? ways[index][0] : null }));
}
