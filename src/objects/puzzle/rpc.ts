// What a puzzle is asked, and what it answers.
import type { PuzzleId } from "../../competition/puzzle.ts";
import type { CallResult } from "../../protocol/problems.ts";
import type { PuzzleReply, PuzzleView } from "../../protocol/wire/players.ts";
import type { Body } from "../game/rpc.ts";
import type { PlayerCard } from "../player-card.ts";

export type PuzzleFleet = NonNullable<PuzzleView["ships"]>;

/** How one game of a puzzle ended. */
export interface PuzzleResult {
  readonly game: string;
  readonly player: string | null;
  readonly shots: number;
  readonly won: boolean;
  readonly finishedAt: number;
}

/** Every method is safe to repeat. Only `start` brings a puzzle into being. */
export interface PuzzleRpc {
  /** Gives the secret fleet for a game that is about to be opened. The first call draws it. */
  start(id: PuzzleId): Promise<CallResult<PuzzleFleet>>;
  /** Counts a game once, if it finished before the close. */
  countGame(result: PuzzleResult): Promise<CallResult<null>>;
  read(id: PuzzleId, isOperator: boolean): Body<PuzzleReply>;
  receiveCard(card: PlayerCard): Promise<CallResult<null>>;
}
