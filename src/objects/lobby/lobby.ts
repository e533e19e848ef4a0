import { accept } from "../../domain/result.ts";
import type { Settings } from "../../domain/rules/settings.ts";
import type { Json } from "../../protocol/json.ts";
import type { CallResult } from "../../protocol/problems.ts";
import type { SeatChoice } from "../../protocol/requests.ts";
import type { HallReply } from "../../protocol/wire/hall.ts";
import type { Env } from "../env.ts";
import { BaseObject } from "../shared/base-object.ts";
import type { SocketRequest } from "../shared/socket-request.ts";
import { Hall } from "./hall.ts";
import { QuickMatch } from "./quick-match.ts";
import type { Listing, LobbyRpc, Match, MatchOptions } from "./rpc.ts";

/** The Durable Object in which strangers meet. One lobby is the hall, and each of the others pairs one kind of quick match. */
export class Lobby extends BaseObject implements LobbyRpc {
  readonly #quickMatch = new QuickMatch(this.context);
  readonly #hall = new Hall(this.context);

  constructor(state: DurableObjectState, env: Env) {
    super(state, env, "lobby");
  }

  match(
    settings: Settings,
    request: SeatChoice,
    idempotencyKey?: string,
    options?: MatchOptions,
  ): Promise<CallResult<Match>> {
    return this.#quickMatch.match(settings, request, idempotencyKey, options);
  }

  readHall(): Promise<CallResult<Json<HallReply>>> {
    return this.guard(() => accept(this.#hall.read()));
  }

  reservePlace(host: string, id: string): Promise<CallResult<null>> {
    return this.guard(() => this.#hall.reserve(host, id));
  }

  releasePlace(id: string): Promise<CallResult<null>> {
    return this.guard(() => this.#hall.release(id));
  }

  receiveListing(listing: Listing): Promise<CallResult<null>> {
    return this.guard(() => this.#hall.receive(listing));
  }

  protected override openSocket(wanted: SocketRequest): CallResult<Response> {
    return this.#hall.listen(wanted);
  }

  protected override ring(): Promise<void> {
    return this.#quickMatch.removeExpired();
  }
}
