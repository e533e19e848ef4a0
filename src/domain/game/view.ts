import type { Grid } from "../board/grid.ts";
import { quote } from "../format/text.ts";
import type { PresetName } from "../rules/presets.ts";
import type { Level, Opponent, Rules } from "../rules/rules.ts";
import { formatTime } from "../time.ts";
import { type Game, kindOf, type Reason, type SeatKind, type Status } from "./game.ts";
import type { Pair, SeatIndex } from "./seat.ts";

/** A seat, or `null` for a spectator. */
export type Viewer = SeatIndex | null;

export interface ShipView {
  readonly name: string;
  readonly size: number;
  readonly sunk: boolean;
  /** `null` while the viewer may not see where the ship lies. */
  readonly cells: readonly string[] | null;
}

export interface BoardView {
  readonly grid: Grid;
  readonly shipsLeft: number;
  readonly commitment: string;
  readonly salt: string | null;
  readonly ships: readonly ShipView[];
}

export interface SeatView {
  readonly name: string;
  /** The handle of a registered player. Anyone can type any `name`. */
  readonly player: string | null;
  readonly kind: SeatKind;
  readonly hits: number;
  readonly misses: number;
  readonly shotsLeft: number | null;
  readonly board: BoardView | null;
}

/** All that one viewer may know of a game. */
export interface GameView {
  readonly id: string;
  readonly version: number;
  readonly status: Status;
  readonly preset: PresetName;
  readonly rules: Rules;
  readonly opponent: Opponent;
  readonly level: Level | null;
  readonly seeded: boolean;
  readonly cheated: boolean;
  readonly ownFleet: boolean;
  readonly rated: boolean;
  readonly challenge: string | null;
  readonly tournament: string | null;
  readonly previous: string | null;
  readonly you: Viewer;
  readonly turn: SeatIndex | null;
  readonly shotsDue: number;
  readonly deadline: string | null;
  readonly now: string;
  readonly winner: SeatIndex | null;
  readonly reason: Reason | null;
  readonly rematch: string | null;
  readonly seats: Pair<SeatView | null>;
}

/** Built from an allow-list: what is not copied here cannot leak. */
export function viewOf(game: Game, you: Viewer, id: string, now: number): GameView {
  if (you !== null && you !== 0 && you !== 1)
    throw new RangeError(`The viewer must be 0, 1 or null, not ${quote(you)}.`);
  const { preset, rules, opponent, level, seed, rated, challenge, tournament, previous } = game.settings;
  return {
    id,
    version: game.version,
    status: game.status,
    preset,
    rules,
    opponent,
    level,
    seeded: seed !== null,
    cheated: game.cheated,
    ownFleet: game.ownFleet,
    rated,
    challenge,
    tournament,
    previous,
    you,
    turn: game.turn,
    shotsDue: game.shotsDue,
    // Not through `formatTime`, where it would displace the one time that is remembered.
    deadline: game.deadline === null ? null : new Date(game.deadline).toISOString(),
    now: formatTime(now),
    winner: game.winner,
    reason: game.reason,
    rematch: game.rematch,
    seats: [seatViewOf(game, 0, you), seatViewOf(game, 1, you)],
  };
}

function seatViewOf(game: Game, seat: SeatIndex, you: Viewer): SeatView | null {
  const occupant = game.seats[seat];
  if (!occupant) return null;
  const { name, player, hits, misses } = occupant;
  const { shotLimit } = game.settings.rules;
  const shotsLeft = seat === 0 && shotLimit !== null ? shotLimit - hits - misses : null;
  return { name, player, kind: kindOf(game, seat), hits, misses, shotsLeft, board: boardViewOf(game, seat, you) };
}

export function boardViewOf(game: Game, seat: SeatIndex, you: Viewer): BoardView | null {
  const { board, seal } = game.seats[seat] ?? {};
  if (!board || !seal) return null;
  const revealed = game.started && game.status === "finished";
  // Cheats are never allowed between two people, so any seated viewer is the one who cheated.
  const seesAll = revealed || you === seat || (game.cheated && you !== null);
  return {
    grid: board.grid,
    shipsLeft: board.afloat.length,
    commitment: seal.commitment,
    salt: revealed ? seal.salt : null,
    ships: board.fleet.map((ship) => {
      const sunk = !board.afloat.includes(ship);
      const visible = seesAll || (sunk && !game.settings.rules.touching);
      return { name: ship.name, size: ship.cells.length, sunk, cells: visible ? ship.cells : null };
    }),
  };
}
