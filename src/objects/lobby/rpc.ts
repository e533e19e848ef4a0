// What a lobby is asked, and what it answers.
import type { Settings } from "../../domain/rules/settings.ts";
import { digest } from "../../platform/secrets.ts";
import type { Json } from "../../protocol/json.ts";
import type { CallResult } from "../../protocol/problems.ts";
import type { SeatChoice } from "../../protocol/requests.ts";
import type { SeatReply } from "../../protocol/wire/games.ts";
import type { GameUnderWay, HallReply, WaitingGame } from "../../protocol/wire/hall.ts";
import type { GameNews, Identity } from "../game/rpc.ts";

export interface Match {
  readonly id: string;
  readonly waiting: boolean;
  readonly body: Json<SeatReply>;
  readonly news?: GameNews;
}

export interface MatchOptions {
  /** Where the caller is. A room is otherwise made near its lobby, and never moves. */
  readonly near?: DurableObjectLocationHint;
  readonly player?: Identity;
  /** Only finish what an earlier call with this idempotency key began, and otherwise refuse with `not_allowed`. */
  readonly onlyRetry?: boolean;
}

/** How a listed game stands. It holds the whole state, so only the newest has to arrive. */
export type Listing =
  | { readonly stage: "waiting"; readonly game: WaitingGame }
  | { readonly stage: "playing"; readonly game: GameUnderWay }
  /** It has finished, or was deleted. */
  | { readonly stage: "ended"; readonly game: { readonly id: string } };

/** What the one lobby that is the hall is asked. */
export interface HallRpc {
  readHall(): Promise<CallResult<Json<HallReply>>>;
  /** Counts a game against its host's limit until its room is heard from. */
  reservePlace(host: string, id: string): Promise<CallResult<null>>;
  releasePlace(id: string): Promise<CallResult<null>>;
  receiveListing(listing: Listing): Promise<CallResult<null>>;
}

export interface LobbyRpc extends HallRpc {
  match(
    settings: Settings,
    request: SeatChoice,
    idempotencyKey?: string,
    options?: MatchOptions,
  ): Promise<CallResult<Match>>;
}

/** Callers meet in the lobby of this name. It is a hash, since a pool's name is a secret that must stay out of logs. */
export function lobbyName({ preset, rules, rated }: Settings, pool: string): string {
  return digest(JSON.stringify([preset, rules, rated, pool.normalize("NFKC").toLowerCase()]));
}
