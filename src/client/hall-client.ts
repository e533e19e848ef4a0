import type { HallMessage, HallReply } from "../protocol/wire/hall.ts";
import { call, pathOf } from "./transport/call.ts";
import { follow, type ReconnectOptions } from "./transport/follow.ts";
import { backOff } from "./transport/retry.ts";
import type { CallOptions, ClientOptions } from "./transport/transport.ts";

export type { GameUnderWay, HallReply, WaitingGame } from "../protocol/wire/hall.ts";
export type { PushRequest, TurnNotice } from "../protocol/wire/push.ts";

/** The server answers from a cache for a moment, so a read may be older than the change that led to it. */
const REREADS = 3;
const REREAD_SECONDS = 0.25;
/** The hall has no long poll. Where sockets are blocked, it is read this often. */
const POLL_SECONDS = 5;

/**
 * The games that anyone can join or watch.
 * @example
 * const [game] = (await api.hall().read()).waiting;
 * const { seat } = await api.join(game.id, { invite: game.invite });
 */
export class HallClient {
  readonly #client: ClientOptions;

  constructor(client: ClientOptions) {
    this.#client = client;
  }

  read(options?: CallOptions): Promise<HallReply> {
    return call(this.#client, "GET /hall", options);
  }

  /** The hall now, and again after each change, until the signal aborts. It reconnects by itself. */
  follow(options: ReconnectOptions = {}): AsyncGenerator<HallReply, void> {
    const { signal } = options;
    return follow<HallReply, HallMessage>(
      this.#client,
      {
        socketPath: () => pathOf("GET /hall/socket", {}),
        read: async (client, _after, wait) => {
          if (wait > 0) await backOff(0, POLL_SECONDS, signal);
          return new HallClient(client).read({ signal });
        },
        receive: ({ version }, known = -1) => (version > known ? this.#readAtLeast(version, signal) : undefined),
        versionOf: ({ version }) => version,
      },
      options,
    );
  }

  async #readAtLeast(version: number, signal: AbortSignal | undefined): Promise<HallReply> {
    for (let rereads = 0; ; rereads++) {
      const hall = await this.read({ signal });
      if (hall.version >= version || rereads === REREADS) return hall;
      await backOff(0, REREAD_SECONDS, signal);
    }
  }
}
