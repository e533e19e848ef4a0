import type { ResultsReply } from "../protocol/wire/players.ts";
import type { TournamentMessage, TournamentReply } from "../protocol/wire/tournaments.ts";
import type { ReadOptions } from "./game/game-client.ts";
import { call, pathOf } from "./transport/call.ts";
import { follow, type ReconnectOptions } from "./transport/follow.ts";
import type { CallOptions, ClientOptions } from "./transport/transport.ts";

export interface PageOptions extends CallOptions {
  readonly limit?: number;
  /** The `next` of the page before. */
  readonly before?: string;
}

export interface FollowTournamentOptions extends ReconnectOptions {
  /** Yield the tournament only when its status changes, which spares a read of the table after every game. */
  readonly statusOnly?: boolean;
}

/** One tournament. Anyone can read it. The other calls act as a player, so they need a client from `me.tournament(id)`. */
export class TournamentClient {
  readonly id: string;
  readonly #client: ClientOptions;
  readonly #target: { readonly params: readonly string[]; readonly token: string | undefined };

  constructor(client: ClientOptions, id: string, key?: string) {
    this.id = id;
    this.#client = client;
    this.#target = { params: [id], token: key };
  }

  read({ after, wait, signal }: ReadOptions = {}): Promise<TournamentReply> {
    return call(this.#client, "GET /tournaments/{id}", { params: [this.id], query: { after, wait }, signal, wait });
  }

  /**
   * The tournament now, and again after each change, until it is finished. It reconnects by itself.
   * @example for await (const { tournament } of cup.follow()) console.log(tournament.played, "of", tournament.total);
   */
  async *follow(options: FollowTournamentOptions = {}): AsyncGenerator<TournamentReply, void> {
    const { signal, statusOnly } = options;
    let status = "";
    const updates = follow<TournamentReply, TournamentMessage>(
      this.#client,
      {
        socketPath: () => pathOf("GET /tournaments/{id}/socket", this.#target),
        read: (client, after, wait) => new TournamentClient(client, this.id).read({ after, wait, signal }),
        receive: (message, version = -1) =>
          (statusOnly ? message.status !== status : message.version > version) ? this.read({ signal }) : undefined,
        versionOf: ({ tournament }) => tournament.version,
      },
      options,
    );
    for await (const update of updates) {
      if (!statusOnly || update.tournament.status !== status) yield update;
      status = update.tournament.status;
      if (status === "finished") return;
    }
  }

  results({ signal, ...query }: PageOptions & { readonly player?: string } = {}): Promise<ResultsReply> {
    return call(this.#client, "GET /tournaments/{id}/results", { params: [this.id], query, signal });
  }

  /** Enters, or comes back. Without the invite, it only brings back an entrant who was withdrawn for timeouts. */
  join(invite?: string, options?: CallOptions): Promise<TournamentReply> {
    return call(this.#client, "POST /tournaments/{id}/join", { ...options, ...this.#target, body: { invite } });
  }

  /** Leaves the tournament. The organizer may name an entrant to remove instead, who then cannot come back. */
  leave(player?: string, options?: CallOptions): Promise<TournamentReply> {
    return call(this.#client, "POST /tournaments/{id}/leave", { ...options, ...this.#target, body: { player } });
  }

  start(options?: CallOptions): Promise<TournamentReply> {
    return call(this.#client, "POST /tournaments/{id}/start", { ...options, ...this.#target });
  }

  stop(options?: CallOptions): Promise<TournamentReply> {
    return call(this.#client, "POST /tournaments/{id}/stop", { ...options, ...this.#target });
  }
}
