import type { WebhookReply, WebhookRequest } from "../../protocol/wire/webhooks.ts";
import { call } from "../transport/call.ts";
import type { CallOptions, ClientOptions } from "../transport/transport.ts";

/** A seat's webhook takes the game's id and the seat's token. A player's takes their key, and the operator's the admin key. */
export interface WebhookOwner {
  readonly path: "/games/{id}/webhook" | "/me/webhook" | "/admin/webhook";
  readonly params?: readonly string[];
  readonly token: string | undefined;
}

/**
 * The webhook of one seat, of one player or of the operator.
 * @example await api.webhook(seat).set({ url: "https://hooks.example.org/turn", secret });
 */
export class WebhookClient {
  readonly #client: ClientOptions;
  readonly #owner: WebhookOwner;

  constructor(client: ClientOptions, owner: WebhookOwner) {
    this.#client = client;
    this.#owner = owner;
  }

  /** Sets or replaces it. A seat or a player is sent a first message soon. */
  set(body: WebhookRequest, options?: CallOptions): Promise<WebhookReply> {
    return call(this.#client, `PUT ${this.#owner.path}`, { ...options, ...this.#owner, body });
  }

  /** Its address, and whether its messages are getting through. With none set, this throws `not_found`. */
  read(options?: CallOptions): Promise<WebhookReply> {
    return call(this.#client, `GET ${this.#owner.path}`, { ...options, ...this.#owner });
  }

  async delete(options?: CallOptions): Promise<void> {
    await call(this.#client, `DELETE ${this.#owner.path}`, { ...options, ...this.#owner });
  }
}
