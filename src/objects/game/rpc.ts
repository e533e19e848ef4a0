// What a game's room is asked, and what it answers.
import type { GameResult } from "../../competition/game-result.ts";
import type { Rating } from "../../competition/rating.ts";
import type { Fleet } from "../../domain/fleet/fleet.ts";
import type { BoardStyle } from "../../domain/format/text-board.ts";
import type { Status } from "../../domain/game/game.ts";
import type { Review } from "../../domain/game/record.ts";
import type { Pair, SeatIndex } from "../../domain/game/seat.ts";
import type { GameView } from "../../domain/game/view.ts";
import type { StoredSettings } from "../../domain/rules/settings.ts";
import type { Json } from "../../protocol/json.ts";
import type { CallResult } from "../../protocol/problems.ts";
import type { Action, ActionReply, RematchChoice, SeatChoice } from "../../protocol/requests.ts";
import type { GameReply, HintReply, ReadReply, SeatReply } from "../../protocol/wire/games.ts";
import type { PushDevice, TurnNotice } from "../../protocol/wire/push.ts";
import type { WebhookReply, WebhookRequest } from "../../protocol/wire/webhooks.ts";
import type { Webhook } from "../shared/webhook.ts";

/** The room serializes its replies, since one string crosses to the Worker faster than a view. */
export type Body<Reply> = Promise<CallResult<Json<Reply>>>;

/** A registered player who is taking a seat. */
export interface Identity {
  readonly handle: string;
  readonly bot: boolean;
  /** What their seat is called unless they say otherwise. Without it, that is their handle. */
  readonly name?: string;
  /** Who they are to the operator's app. Only the operator is told. */
  readonly userId?: string | null;
  /** When they were given the seat's token. It starts no rematch once their key has changed. */
  readonly issuedAt: number;
  /** With a webhook, or a device for turn notices, they are told of every turn that they are not following. */
  readonly hasWebhook?: boolean;
  readonly hasPush?: boolean;
}

/** A player's hold on a seat. The token is readable, so that their key can get it back. */
export interface PlayerSeat extends Identity {
  readonly token: string;
}

/** What one player needs to know of one game. It holds the whole state, so only the newest has to arrive. */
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
  /** The handle of the other side, whom they may have blocked. */
  readonly rival: string | null;
  readonly ratedAgainstComputer: boolean;
  /** Rises when they are passed the turn while they are away, in a slow game or with a webhook or a device set. */
  readonly nudgedAt: number;
  /** What their devices are to be sent, if this news is new to them. */
  readonly notice: TurnNotice | null;
  readonly result?: GameResult;
  readonly rating?: Rating;
}

/** Somebody who is to have a seat: the one kept for their token, or else a free one. */
export interface SeatTaker extends SeatChoice {
  readonly tokenHash: string;
  readonly account?: PlayerSeat;
  /** The webhook and the device that the seat had in the game before a rematch. */
  readonly webhook?: Webhook;
  readonly device?: PushDevice;
}

/** What a new game starts from. */
export interface NewGame {
  readonly settings: StoredSettings;
  /** The hashes of the tokens that seats are kept for. */
  readonly tokens?: Pair<string | null>;
  readonly accounts?: Pair<PlayerSeat | null>;
  readonly inviteHash?: string;
  readonly readableInvite?: string;
  /** The fleets that the person had in the games before this rematch, oldest first, for the computer to learn from. */
  readonly pastFleets?: readonly Fleet[];
  /** Whoever is offered this rematch is following the game before, and so needs no notice of it. */
  readonly offerSeen?: boolean;
}

export interface Opened {
  readonly waiting: boolean;
  /** As the first taker's seat sees it. */
  readonly game: Json<GameView>;
  /** If that is a player's, so that their list can have the game at once. */
  readonly news?: GameNews;
}

export interface Seated<Reply = SeatReply> {
  readonly body: Json<Reply>;
  readonly news?: GameNews;
}

export interface GameSummary {
  readonly status: Status;
  /** It ended before both seats were taken. */
  readonly isCalledOff: boolean;
  readonly game: Json<GameView>;
}

export interface BoardRequest {
  readonly style?: BoardStyle | "png";
  readonly labels?: boolean;
  readonly version?: number;
}

/** Text, or the bytes of a PNG. */
export type Drawing = string | Uint8Array<ArrayBuffer>;

export interface Cacheable<Content> {
  readonly content: Content;
  /** The game is over, and this is not expected to change. */
  readonly isSettled: boolean;
}

export interface GameRpc {
  /**
   * Seats the takers, first making the game from `start` if there is none. It is safe to repeat.
   * A caller who knows that the game has existed leaves `start` out, so that a deleted one stays deleted.
   */
  open(takers: readonly SeatTaker[], start?: NewGame): Promise<CallResult<Opened>>;
  join(invite: string, request: SeatChoice, idempotencyKey?: string): Body<SeatReply>;
  joinAs(player: Identity, invite: string, request: SeatChoice, idempotencyKey?: string): Promise<CallResult<Seated>>;
  /** For a player whose key has been checked. */
  decline(handle: string): Body<GameReply>;
  /** For a player who is deleted or banned: cancels the game if it is still waiting, and is theirs or is offered to them. */
  withdraw(handle: string): Promise<CallResult<null>>;
  /** This player has subscribed a device since they sat down, and is to be told of their turns from now on. */
  noteDevice(handle: string): Promise<CallResult<null>>;
  /** A read for another object. It does not count as the seat's being there, and the room calls nobody during it. */
  summary(token: string | undefined): Promise<CallResult<GameSummary>>;
  act<Asked extends Action>(
    token: string | undefined,
    action: Asked,
    idempotencyKey?: string,
  ): Body<ActionReply<Asked>>;
  read(token: string | undefined, after?: number): Body<ReadReply>;
  /** The spectator's view, with every event. */
  readRecord(): Promise<CallResult<Cacheable<Json<ReadReply>>>>;
  draw(token: string | undefined, seat: SeatIndex, request: BoardRequest): Promise<CallResult<Cacheable<Drawing>>>;
  hint(token: string | undefined): Body<HintReply>;
  review(token: string | undefined): Body<Review>;
  /** A new game is counted against `address`, as `addressOf` gives it. */
  rematch(token: string | undefined, choice: RematchChoice, address: string | null): Body<GameReply>;
  putWebhook(token: string | undefined, request: WebhookRequest): Body<WebhookReply>;
  readWebhook(token: string | undefined): Body<WebhookReply>;
  deleteWebhook(token: string | undefined): Promise<CallResult<null>>;
  /** With `null`, the seat is sent no more turn notices. */
  setDevice(token: string | undefined, device: PushDevice | null): Promise<CallResult<null>>;
  remove(): Promise<CallResult<null>>;
}
