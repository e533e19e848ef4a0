// What a player's object is asked, and what it answers. Two releases meet during a deploy, so these may only grow.
import type { TournamentSettings } from "../../competition/tournament.ts";
import type { Settings } from "../../domain/rules/settings.ts";
import type { Json } from "../../protocol/json.ts";
import type { PlayerReplies, Profile, RegisterRequest } from "../../protocol/player-wire.ts";
import type { CallResult } from "../../protocol/problems.ts";
import type { Page, SeatRequest } from "../../protocol/requests.ts";
import type { SeatReply } from "../../protocol/wire.ts";
import type { Body, GameNews, NewGame, Opened, SeatTaker } from "../game/rpc.ts";

/** A way to a seat. Its `retryKey` is the `Idempotency-Key`. */
export interface SeatOrder {
  readonly sitter: SeatRequest;
  readonly retryKey?: string;
  /** Where the caller is. */
  readonly near?: DurableObjectLocationHint;
}

export interface CreateOrder extends SeatOrder {
  /** With the challenged handle as it was typed. */
  readonly settings: Settings;
  /** Whether `first` was drawn, so that a retry which draws otherwise is still the same command. */
  readonly drawn: boolean;
}

export interface Made<Reply> {
  readonly id: string;
  readonly body: Json<Reply>;
}

/** The operator has no key, and the Worker vouches for them. */
export type Authority = { readonly key: string } | "operator";

/** Each method that takes a key checks it first. */
export interface PlayerRpc {
  register(request: RegisterRequest, retryKey?: string): Body<PlayerReplies["RegisterReply"]>;
  /** Anyone's view without a key, and with one, proof that it is this player's. */
  profile(key?: string): Promise<CallResult<Profile>>;
  changeKey(by: Authority): Body<PlayerReplies["KeyReply"]>;
  remove(by: Authority): Promise<CallResult<null>>;
  results(key: string | undefined, page: Page): Body<PlayerReplies["ResultsReply"]>;

  games(key: string, after?: number, wait?: number): Body<PlayerReplies["MyGamesReply"]>;
  setRunner(key: string, runner: string): Promise<CallResult<null>>;
  create(key: string, order: CreateOrder): Promise<CallResult<Made<SeatReply>>>;
  join(key: string, game: string, invite: string, order: SeatOrder): Body<SeatReply>;
  match(key: string, settings: Settings, pool: string, order: SeatOrder): Promise<CallResult<Made<SeatReply>>>;
  /** From the room of the game before, which has checked the seat's token. */
  rematch(game: string, claim: SeatTaker, start?: NewGame): Promise<CallResult<Opened>>;
  hear(news: GameNews): Promise<CallResult<null>>;

  tournaments(key: string): Body<PlayerReplies["MyTournamentsReply"]>;
  organize(
    key: string,
    settings: TournamentSettings,
    retryKey?: string,
  ): Promise<CallResult<Made<PlayerReplies["NewTournamentReply"]>>>;
  /** Without an invite, it only comes back after a withdrawal for timeouts. */
  enter(key: string, tournament: string, invite?: string): Body<PlayerReplies["TournamentReply"]>;
}
