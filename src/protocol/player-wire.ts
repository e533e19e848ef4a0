// The shapes of players, ratings and puzzles. Like wire.ts, it holds types alone.
import type { GameResult } from "../competition/game-result.ts";
import type { PuzzleId } from "../competition/puzzle.ts";
import type { RatingView } from "../competition/rating.ts";
import type { GameView } from "../domain/game/view.ts";
import type { PresetName } from "../domain/rules/presets.ts";
import type { Level } from "../domain/rules/rules.ts";

export interface RegisterRequest {
  readonly handle: string;
  readonly bot?: boolean;
}

export interface Profile {
  readonly handle: string;
  readonly bot: boolean;
  readonly createdAt: string;
  readonly ratings: Readonly<Partial<Record<PresetName, RatingView>>>;
}

export interface PlayerReply {
  readonly player: Profile;
}

export interface KeyReply {
  readonly key: string;
}

export interface MyGame {
  /** `null` for a challenge that is still to be accepted. */
  readonly token: string | null;
  readonly invite: string | null;
  readonly game: GameView;
}

export interface MyGamesReply {
  readonly version: number;
  readonly games: readonly MyGame[];
  /** The program that last said that it plays for this player. A server of release 0.2 leaves it out. */
  readonly runner?: string | null;
}

export interface GamesMessage {
  readonly type: "games";
  readonly version: number;
  /** Of the games in the list, so that a bot need read it only when one is new. */
  readonly ids: readonly string[];
  readonly runner?: string | null;
}

export interface ResultsReply {
  /** Only a player's own list has tokens. */
  readonly results: readonly (GameResult & { readonly token?: string })[];
  readonly next: string | null;
}

export type LeaderboardKind = "people" | "bots";

export interface RankedPlayer {
  readonly rank: number;
  readonly handle: string;
  readonly bot: boolean;
  readonly rating: number;
  readonly deviation: number;
  readonly games: number;
}

export interface Leaderboard {
  readonly players: readonly RankedPlayer[];
  readonly levels: Readonly<Record<Level, number>>;
}

/** What a request to create a game adds, to make it an attempt at a puzzle. */
export interface PuzzleRequest {
  readonly puzzle?: string;
  /** As `YYYY-MM-DD`. It must be today somewhere, and the default is today in UTC. */
  readonly day?: string;
}

export interface PuzzleScore {
  readonly shots: number;
  readonly games: number;
}

export interface PuzzleLeader {
  readonly rank: number;
  readonly handle: string;
  readonly shots: number;
}

export interface PuzzleView extends PuzzleId {
  readonly closesAt: string;
  /** The median of nine tries by the expert. It is `null` until shortly after the first game starts. */
  readonly par: number | null;
  readonly played: number;
  readonly solved: number;
  /** Fewest shots first. */
  readonly scores: readonly PuzzleScore[];
  readonly leaders: readonly PuzzleLeader[];
  /** The fleet, once the puzzle has closed. */
  readonly ships: readonly { readonly name: string; readonly cells: readonly string[] }[] | null;
}

export interface PuzzleReply {
  readonly puzzle: PuzzleView;
}

export interface PlayerReplies {
  PuzzleReply: PuzzleReply;
  RegisterReply: KeyReply & PlayerReply;
  PlayerReply: PlayerReply;
  KeyReply: KeyReply;
  MyGamesReply: MyGamesReply;
  GamesMessage: GamesMessage;
  ResultsReply: ResultsReply;
  Leaderboard: Leaderboard;
}
