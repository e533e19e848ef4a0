// What a game's room is asked, and what it answers. Two releases meet during a deploy, so these may only grow.
import type { GameResult } from "../../competition/game-result.ts";
import type { Rating } from "../../competition/rating.ts";
import type { BoardStyle } from "../../domain/format/text-board.ts";
import type { Status } from "../../domain/game/game.ts";
import type { Review } from "../../domain/game/record.ts";
import type { Pair, SeatIndex } from "../../domain/game/seat.ts";
import type { GameView } from "../../domain/game/view.ts";
import type { StoredSettings } from "../../domain/rules/settings.ts";
import type { Json } from "../../protocol/json.ts";
import type { CallResult } from "../../protocol/problems.ts";
import type { Action, ActionReply, SeatRequest } from "../../protocol/requests.ts";
import type { GameReply, HintReply, ReadReply, SeatReply } from "../../protocol/wire.ts";

/** The room serializes its replies, since one string crosses to the Worker faster than a view. */
export type Body<Reply> = Promise<CallResult<Json<Reply>>>;

/** A registered player who is taking a seat. */
export interface Identity {
  readonly handle: string;
  readonly bot: boolean;
  /** When they were given the seat's token. It starts no rematch once their key has changed. */
  readonly issuedAt: number;
}

/** A player's hold on a seat. The token is readable, so that their key can get it back. */
export interface PlayerSeat extends Identity {
  readonly token: string;
}

/** What one player needs to know of one game. Each says all, so a newer one makes the older needless. */
export interface GameNews {
  readonly game: string;
  readonly createdAt: number;
  /** A game that is deleted counts as finished. */
  readonly status: Status;
  /** False for a challenge or a rematch that is only offered to them. */
  readonly seated: boolean;
  readonly token: string | null;
  readonly invite: string | null;
  /** Whom they challenged. */
  readonly challenged: string | null;
  readonly inTournament: boolean;
  /** Rises when they are passed the turn in a slow game while they are away. */
  readonly nudgedAt: number;
  readonly result?: GameResult;
  readonly rating?: Rating;
}

/** Somebody who is to have a seat: the one kept for their token, or else a free one. */
export interface SeatTaker extends SeatRequest {
  readonly tokenHash: string;
  readonly account?: PlayerSeat;
}

/** What a new game starts from. */
export interface NewGame {
  readonly settings: StoredSettings;
  /** The hashes of the tokens that seats are kept for. */
  readonly tokens?: Pair<string | null>;
  readonly accounts?: Pair<PlayerSeat | null>;
  readonly inviteHash?: string;
  readonly readableInvite?: string;
}

export interface Opened {
  readonly waiting: boolean;
  /** As the first claim's seat sees it. */
  readonly game: Json<GameView>;
  /** If that is a player's, so that their list can have the game at once. */
  readonly news?: GameNews;
}

export interface Seated<Reply = SeatReply> {
  readonly body: Json<Reply>;
  readonly news?: GameNews;
}

export interface Glance {
  readonly status: Status;
  readonly game: Json<GameView>;
}

export interface GameRpc {
  /**
   * Seats the claims, first making the game from `start` if there is none. It is safe to repeat.
   * A caller who knows that the game has existed leaves `start` out, so that a deleted one stays deleted.
   */
  open(claims: readonly SeatTaker[], start?: NewGame): Promise<CallResult<Opened>>;
  join(invite: string, sitter: SeatRequest, key?: string): Body<SeatReply>;
  joinAs(player: Identity, invite: string, sitter: SeatRequest, key?: string): Promise<CallResult<Seated>>;
  /** For a player whose key has been checked. */
  decline(handle: string): Body<GameReply>;
  /** A read for another object, which does not count as the seat's being there. */
  glance(token: string | undefined): Promise<CallResult<Glance>>;
  act<Asked extends Action>(token: string | undefined, action: Asked, key?: string): Body<ActionReply<Asked>>;
  read(token: string | undefined, after?: number, wait?: number): Body<ReadReply>;
  board(token: string | undefined, seat: SeatIndex, style?: BoardStyle): Promise<CallResult<string>>;
  hint(token: string | undefined): Body<HintReply>;
  review(token: string | undefined): Body<Review>;
  rematch(token: string | undefined, fleet: unknown): Body<GameReply>;
  remove(): Promise<CallResult<null>>;
}
