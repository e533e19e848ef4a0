// What a player's object is asked, and what it answers.
import type { PuzzleId } from "../../competition/puzzle.ts";
import type { TournamentSettings } from "../../competition/tournament.ts";
import type { Settings } from "../../domain/rules/settings.ts";
import type { Json } from "../../protocol/json.ts";
import type { CallResult } from "../../protocol/problems.ts";
import type { Page, SeatChoice } from "../../protocol/requests.ts";
import type { SeatReply } from "../../protocol/wire/games.ts";
import type { PlayerReplies, Profile, RegisterRequest, UserRequest } from "../../protocol/wire/players.ts";
import type { PushDevice } from "../../protocol/wire/push.ts";
import type { TournamentReplies } from "../../protocol/wire/tournaments.ts";
import type { WebhookReply, WebhookRequest } from "../../protocol/wire/webhooks.ts";
import type { Body, GameNews, Identity, NewGame, Opened, SeatTaker } from "../game/rpc.ts";

/** A request for a seat, as the Worker passes it on. */
export interface SeatOrder {
  /** The name and the fleet. */
  readonly seatChoice: SeatChoice;
  /** The `Idempotency-Key`. */
  readonly idempotencyKey?: string;
  /** Where the caller is. */
  readonly near?: DurableObjectLocationHint;
}

export interface CreateOrder extends SeatOrder {
  /** With the challenged handle as it was typed. */
  readonly settings: Settings;
  /** Whether `first` was drawn, so that a retry which draws otherwise is still the same command. */
  readonly drawn: boolean;
  /** Whether a puzzle's day was left out, so that a retry after midnight is still the same command. */
  readonly isForToday?: boolean;
  /**
   * The answer of `lookUpRival` for a challenge. The Worker asks, so that players who challenge each other do not
   * lengthen each other's chains of calls.
   */
  readonly rival: CallResult<string | null>;
}

export interface Made<Reply> {
  readonly id: string;
  readonly body: Json<Reply>;
}

/** The operator has no key, and the Worker vouches for them. */
export type Authority = { readonly key: string } | "operator";

/** Each method that takes a key checks it first. */
export interface PlayerRpc {
  register(request: RegisterRequest, idempotencyKey?: string): Body<PlayerReplies["RegisterReply"]>;
  /** For the operator. It is `not_found` only if this handle's player is deleted. */
  signInUser(handle: string, userId: string, request: UserRequest): Body<PlayerReplies["UserKeyReply"]>;
  isDeleted(): Promise<CallResult<boolean>>;
  /** Anyone may read it without a key. With a key, it is refused unless that key is this player's. */
  profile(key?: string): Promise<CallResult<Profile>>;
  changeKey(by: Authority): Body<PlayerReplies["KeyReply"]>;
  remove(by: Authority): Promise<CallResult<null>>;
  setBanned(banned: boolean): Promise<CallResult<null>>;
  export(key: string): Body<PlayerReplies["PlayerExport"]>;
  attempts(key: string, puzzle: Omit<PuzzleId, "day">): Body<PlayerReplies["AttemptsReply"]>;
  results(key: string | undefined, page: Page): Body<PlayerReplies["ResultsReply"]>;

  games(key: string): Body<PlayerReplies["MyGamesReply"]>;
  setRunner(key: string, runner: string): Promise<CallResult<null>>;
  create(key: string, order: CreateOrder): Promise<CallResult<Made<SeatReply>>>;
  join(key: string, game: string, invite: string, order: SeatOrder): Body<SeatReply>;
  match(key: string, settings: Settings, pool: string, order: SeatOrder): Promise<CallResult<Made<SeatReply>>>;
  /** From the room of the game before, which has checked the seat's token. */
  rematch(game: string, taker: SeatTaker, start?: NewGame): Promise<CallResult<Opened>>;
  /** Takes a room's news, which may come twice, late or out of order. */
  receiveNews(news: GameNews): Promise<CallResult<null>>;
  /** Shows a deleted player as `DELETED_PLAYER` in this player's results. */
  anonymizeOpponent(handle: string): Promise<CallResult<null>>;

  listBlocks(key: string): Body<PlayerReplies["BlocksReply"]>;
  block(key: string, handle: string): Promise<CallResult<null>>;
  unblock(key: string, handle: string): Promise<CallResult<null>>;
  /** For the room of this player's listed game, which that handle wants to join. */
  blocks(handle: string): Promise<CallResult<boolean>>;

  /** Adds a device for turn notices, or with `null` removes all. */
  setDevice(key: string, device: PushDevice | null): Promise<CallResult<null>>;
  putWebhook(key: string, request: WebhookRequest): Body<WebhookReply>;
  readWebhook(key: string): Body<WebhookReply>;
  deleteWebhook(key: string): Promise<CallResult<null>>;
  /** For a tournament that is about to seat this player. */
  identity(): Promise<CallResult<Identity>>;

  tournaments(key: string): Body<TournamentReplies["MyTournamentsReply"]>;
  organize(
    key: string,
    settings: TournamentSettings,
    idempotencyKey?: string,
  ): Promise<CallResult<Made<TournamentReplies["NewTournamentReply"]>>>;
  /** Without an invite, it only comes back after a withdrawal for timeouts. */
  enter(key: string, tournament: string, invite?: string): Body<TournamentReplies["TournamentReply"]>;
}
