import { type ShipView, toldShips, trueGrid, trueShips } from "../board/board.ts";
import type { Grid } from "../board/grid.ts";
import { quote } from "../format/text.ts";
import type { PresetName } from "../rules/presets.ts";
import type { Level, Opponent, Rules } from "../rules/rules.ts";
import type { GamePuzzle } from "../rules/settings.ts";
import { formatTime } from "../time.ts";
import { type Game, kindOf, type Reason, type SeatKind, type Status } from "./game.ts";
import type { Pair, SeatIndex } from "./seat.ts";
import { shotsLeft } from "./turns.ts";

/** A seat, or `null` for a spectator. */
export type Viewer = SeatIndex | null;

export type { ShipView };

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
  /** It is in the hall, or was until it ended. */
  readonly listed: boolean;
  readonly challenge: string | null;
  readonly tournament: string | null;
  readonly puzzle: GamePuzzle | null;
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
  const { preset, rules, opponent, level, seed, rated, listed, challenge, tournament, puzzle, previous } =
    game.settings;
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
    listed,
    challenge,
    tournament,
    puzzle,
    previous,
    you,
    turn: game.turn,
    shotsDue: game.shotsDue,
    deadline: game.deadline === null ? null : formatTime(game.deadline),
    now: formatTime(now),
    winner: game.winner,
    reason: game.reason,
    rematch: game.rematch,
    seats: [seatViewOf(game, 0, you, now), seatViewOf(game, 1, you, now)],
  };
}

function seatViewOf(game: Game, seat: SeatIndex, you: Viewer, now: number): SeatView | null {
  const occupant = game.seats[seat];
  if (!occupant) return null;
  const { name, player, hits, misses } = occupant;
  const board = boardViewOf(game, seat, you, now);
  return { name, player, kind: kindOf(game, seat), hits, misses, shotsLeft: shotsLeft(game, seat), board };
}

/** One seat's waters as a viewer may see them. Without `now`, a puzzle counts as still open. */
export function boardViewOf(game: Game, seat: SeatIndex, you: Viewer, now = 0): BoardView | null {
  const { board, seal } = game.seats[seat] ?? {};
  if (!board || !seal) return null;
  const revealed = isRevealed(game, now);
  // Cheats are never allowed between two people, so any seated viewer is the one who cheated.
  const seesFleet = revealed || you === seat || (game.cheated && you !== null);
  const { ships, shipsLeft } = seesFleet ? trueShips(board) : toldShips(board, game.settings.rules);
  return {
    grid: revealed ? trueGrid(board) : board.grid,
    shipsLeft,
    commitment: seal.commitment,
    salt: revealed ? seal.salt : null,
    ships,
  };
}

/** Fleets are shown once a game that started is over. An open puzzle's is shown only to whoever sank it. */
function isRevealed({ started, status, winner, settings: { puzzle } }: Game, now: number): boolean {
  return started && status === "finished" && (!puzzle || winner === 0 || now >= Date.parse(puzzle.closesAt));
}
