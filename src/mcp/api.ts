// The tools' calls to the API. They go through the client's typed transport, with a `fetch` that stays in the Worker.
import { call, type RouteCall } from "../client/transport/call.ts";
import { BattleshipError } from "../client/transport/error.ts";
import { type ClientOptions, newIdempotencyKey } from "../client/transport/transport.ts";
import type { Routes } from "../protocol/routes/index.ts";
import type { ReplyOf } from "../protocol/routes/route.ts";
import type { ReadReply, SeatReply } from "../protocol/wire.ts";

/** Whoever sent one MCP request, and their way to the API. */
export interface Caller {
  /** The address that `/v1` follows. */
  readonly url: string;
  /** A player's key, the server's create key, or neither. */
  readonly bearer: string | undefined;
  /** The operator's limit on a long poll. */
  readonly maxWaitSeconds: number;
  readonly fetch: NonNullable<ClientOptions["fetch"]>;
}

/** Calls a route. The idempotency key lets the Worker repeat a call to an object that was restarting. */
export function callApi<Name extends keyof Routes>(
  { url, fetch }: Caller,
  route: Name,
  input: RouteCall<Name>,
): Promise<ReplyOf<Routes[Name]>> {
  // A refusal such as the rate limit's is for the agent to read, and not to be waited out here.
  return call({ url, fetch, retries: 0 }, route, { idempotencyKey: newIdempotencyKey(), ...input });
}

/** A refusal of a tool's own, for arguments that no route would see. */
export function refusal(detail: string): BattleshipError {
  return new BattleshipError({ code: "invalid_request", detail });
}

export function formatSeat({ game, token }: SeatReply): string {
  return `${game.id}.${token}`;
}

/** One seat of one game, which the agent names with each call since the server keeps no session. */
export class Seat {
  readonly #caller: Caller;
  readonly #id: string;
  readonly #token: string;

  /** `given` is what `formatSeat` wrote, perhaps with the label that stood before it. */
  constructor(caller: Caller, given: unknown) {
    const match = typeof given === "string" ? /^\s*(?:seat:\s*)?(\w+)\.([\w-]+)\s*$/i.exec(given) : null;
    if (!match)
      throw refusal('"seat" must be the whole ID.TOKEN from the first line that new_game or join_game answered with.');
    this.#caller = caller;
    this.#id = match[1];
    this.#token = match[2];
  }

  call<Name extends keyof Routes>(route: Name, input?: RouteCall<Name>): Promise<ReplyOf<Routes[Name]>> {
    return callApi(this.#caller, route, { ...input, params: [this.#id], token: this.#token });
  }

  /** The game and all its events, once it is this seat's turn or the game is over, or else when the time is up. */
  async waitForTurn(seconds: number): Promise<ReadReply> {
    const end = Date.now() + Math.min(seconds, this.#caller.maxWaitSeconds) * 1000;
    let { game, events } = await this.call("GET /games/{id}", { query: { after: 0 } });
    while (game.status !== "finished" && game.turn !== game.you) {
      const wait = (end - Date.now()) / 1000;
      if (wait <= 0) break;
      const next = await this.call("GET /games/{id}", { query: { after: game.version, wait }, wait });
      game = next.game;
      if (next.events.length === 0) break;
      events = [...events, ...next.events];
    }
    return { game, events };
  }
}
