// The shapes of players, ratings and puzzles. It holds types alone.
import type { GameResult } from "../../competition/game-result.ts";
import type { PuzzleId } from "../../competition/puzzle.ts";
import type { RatingView } from "../../competition/rating.ts";
import type { TournamentStatus } from "../../competition/tournament.ts";
import type { GameView } from "../../domain/game/view.ts";
import type { PresetName } from "../../domain/rules/presets.ts";
import type { Level } from "../../domain/rules/rules.ts";

export interface RegisterRequest {
  readonly handle: string;
  readonly bot?: boolean;
}

export interface Profile {
  readonly handle: string;
  /** What to show. It is the handle, except for an app's user. */
  readonly name: string;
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

export interface UserRequest {
  /** It is kept until another is given, and is `Player` at first. */
  readonly name?: string;
  /** How long the key lasts: 60 to 2,592,000. Default: 3,600. */
  readonly seconds?: number;
}

export interface UserKeyReply extends KeyReply, PlayerReply {
  readonly expiresAt: string;
}

export interface BlocksReply {
  readonly handles: readonly string[];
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
  /** The program that last said that it plays for this player. */
  readonly runner: string | null;
}

export interface GamesMessage {
  readonly type: "games";
  readonly version: number;
  /** Of the games in the list, so that a bot need read it only when one is new. */
  readonly ids: readonly string[];
  readonly runner: string | null;
}

export interface ResultsReply {
  /** Only a player's own list has tokens. */
  readonly results: readonly (GameResult & { readonly token?: string })[];
  readonly next: string | null;
}

export type LeaderboardKind = "people" | "bots";

/** A row of a leaderboard, or of a puzzle's leaders. */
interface Row {
  readonly rank: number;
  readonly handle: string;
  readonly name: string;
  /** Only the admin key is given this. It is `null` for a player who is not an app's user. */
  readonly userId?: string | null;
}

export interface RankedPlayer extends Row {
  readonly bot: boolean;
  readonly rating: number;
  readonly deviation: number;
  readonly games: number;
}

export interface Leaderboard {
  readonly players: readonly RankedPlayer[];
  readonly levels: Readonly<Record<Level, number>>;
  /** Send it as `after` for the next page. */
  readonly next: string | null;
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

export interface PuzzleLeader extends Row {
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
  /** Only a server with a create key records them. */
  readonly leaders: readonly PuzzleLeader[];
  /** The fleet, once the puzzle has closed. */
  readonly ships: readonly { readonly name: string; readonly cells: readonly string[] }[] | null;
}

export interface PuzzleReply {
  readonly puzzle: PuzzleView;
  /** The server's time, for a device whose date is wrong. */
  readonly now: string;
}

export interface PuzzleAttempt {
  readonly day: string;
  readonly game: string;
  /** `null` unless it was solved before the close. */
  readonly shots: number | null;
}

export interface AttemptsReply {
  /** Newest first, for a year. */
  readonly attempts: readonly PuzzleAttempt[];
}

/** All that is stored of a player, with no key, token or secret. */
export interface PlayerExport extends PlayerReply {
  readonly results: readonly GameResult[];
  /** The unfinished ones. */
  readonly games: readonly GameView[];
  readonly tournaments: readonly { readonly id: string; readonly name: string; readonly status: TournamentStatus }[];
  readonly puzzles: readonly (PuzzleId & PuzzleAttempt)[];
  readonly blocks: readonly string[];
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
  AttemptsReply: AttemptsReply;
  BlocksReply: BlocksReply;
  PlayerExport: PlayerExport;
  UserKeyReply: UserKeyReply;
}
