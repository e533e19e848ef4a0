import type { KeyReply } from "../protocol/player-wire.ts";
import { call } from "./transport/call.ts";
import type { CallOptions, ClientOptions } from "./transport/transport.ts";

/** For whoever holds the server's `ADMIN_KEY`. */
export class OperatorClient {
  readonly #client: ClientOptions;
  readonly #token: string;

  constructor(client: ClientOptions, adminKey: string) {
    this.#client = client;
    this.#token = adminKey;
  }

  async deleteGame(id: string, options?: CallOptions): Promise<void> {
    await call(this.#client, "DELETE /games/{id}", { ...options, params: [id], token: this.#token });
  }

  async deletePlayer(handle: string, options?: CallOptions): Promise<void> {
    await call(this.#client, "DELETE /players/{handle}", { ...options, params: [handle], token: this.#token });
  }

  async deleteTournament(id: string, options?: CallOptions): Promise<void> {
    await call(this.#client, "DELETE /tournaments/{id}", { ...options, params: [id], token: this.#token });
  }

  /** Makes a new key for a player who lost theirs. The old key stops working at once. */
  resetKey(handle: string, options?: CallOptions): Promise<KeyReply> {
    return call(this.#client, "POST /players/{handle}/key", { ...options, params: [handle], token: this.#token });
  }
}
