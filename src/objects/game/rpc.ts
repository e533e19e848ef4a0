// What a game's room is asked, and what it answers. Two releases meet during a deploy, so these may only grow.
import type { Review } from "../../domain/record.ts";
import type { Pair, SeatIndex } from "../../domain/seat.ts";
import type { StoredSettings } from "../../domain/settings.ts";
import type { BoardStyle } from "../../domain/text-board.ts";
import type { GameView } from "../../domain/view.ts";
import type { Json } from "../../protocol/json.ts";
import type { Outcome } from "../../protocol/problems.ts";
import type { Action, ActionReply, Sitter } from "../../protocol/requests.ts";
import type { GameReply, HintReply, ReadReply, SeatReply } from "../../protocol/wire.ts";

/** The room serializes its replies, since one string crosses to the Worker faster than a view. */
export type Body<Reply> = Promise<Outcome<Json<Reply>>>;

/** Somebody who is to have a seat: the one kept for their token, or else a free one. */
export interface Claim extends Sitter {
  readonly tokenHash: string;
}

/** What a new game starts from. */
export interface NewGame {
  readonly settings: StoredSettings;
  /** The hashes of the tokens that seats are kept for. */
  readonly tokens?: Pair<string | null>;
  readonly inviteHash?: string;
}

export interface Opened {
  readonly waiting: boolean;
  /** As the first claim's seat sees it. */
  readonly game: Json<GameView>;
}

export interface GameRpc {
  /**
   * Seats the claims, first making the game from `start` if there is none. It is safe to repeat.
   * A caller who knows that the game has existed leaves `start` out, so that a deleted one stays deleted.
   */
  open(claims: readonly Claim[], start?: NewGame): Promise<Outcome<Opened>>;
  join(invite: string, sitter: Sitter, key?: string): Body<SeatReply>;
  act<Asked extends Action>(token: string | undefined, action: Asked, key?: string): Body<ActionReply<Asked>>;
  read(token: string | undefined, after?: number, wait?: number): Body<ReadReply>;
  board(token: string | undefined, seat: SeatIndex, style?: BoardStyle): Promise<Outcome<string>>;
  hint(token: string | undefined): Body<HintReply>;
  review(token: string | undefined): Body<Review>;
  rematch(token: string | undefined, fleet: unknown): Body<GameReply>;
  remove(): Promise<Outcome<null>>;
}
