import { type Game, kindOf, type Reason, seatAt, shotsFired } from "../domain/game/game.ts";
import { mapSeats, type Pair, type SeatIndex } from "../domain/game/seat.ts";
import type { PresetName } from "../domain/rules/presets.ts";
import type { Level } from "../domain/rules/rules.ts";
import { formatTime } from "../domain/time.ts";
import { DELETED_PLAYER } from "./handles.ts";

export interface RatingChange {
  readonly before: number;
  readonly after: number;
}

export interface ResultSeat {
  readonly name: string;
  readonly player: string | null;
  readonly level: Level | null;
  readonly shots: number;
  readonly rating: RatingChange | null;
}

/** What is kept of a game after the game itself is gone. */
export interface GameResult {
  readonly game: string;
  readonly preset: PresetName;
  readonly rated: boolean;
  readonly tournament: string | null;
  readonly finishedAt: string;
  readonly winner: SeatIndex | null;
  readonly reason: Reason;
  readonly seats: Pair<ResultSeat>;
}

/** `null` unless the game ended with both seats taken. */
export function resultOf(
  game: Game,
  id: string,
  finishedAt: number,
  changes?: Pair<RatingChange | null>,
): GameResult | null {
  const { winner, reason, settings } = game;
  if (reason === null || game.seats.includes(null)) return null;
  const seats = mapSeats((seat): ResultSeat => {
    const { name, player } = seatAt(game, seat);
    const level = kindOf(game, seat) === "computer" ? settings.level : null;
    return { name, player, level, shots: shotsFired(game, seat), rating: changes?.[seat] ?? null };
  });
  const { preset, rated, tournament } = settings;
  return { game: id, preset, rated, tournament, finishedAt: formatTime(finishedAt), winner, reason, seats };
}

/** The result as it is shown, without the handle or the seat's name of a deleted player. */
export function anonymized(result: GameResult, isDeleted: (handle: string) => boolean): GameResult {
  const seats = mapSeats((index) => {
    const seat = result.seats[index];
    return seat.player !== null && isDeleted(seat.player) ? { ...seat, name: DELETED_PLAYER, player: null } : seat;
  });
  return { ...result, seats };
}
