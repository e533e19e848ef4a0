import type { PlayerReply, UserKeyReply, UserRequest } from "../../protocol/wire/players.ts";
import { call } from "../transport/call.ts";
import type { CallOptions, ClientOptions } from "../transport/transport.ts";

/** One user of the operator's own app, by the app's id for them. It holds the admin key, so keep it on a server. */
export class UserClient {
  readonly #client: ClientOptions;
  readonly #user: { readonly params: readonly string[]; readonly token: string };

  constructor(client: ClientOptions, adminKey: string, userId: string) {
    // A URL cannot carry these as a part of its path, so the request would go to another route.
    if (/^\.{0,2}$/.test(userId)) throw new RangeError(`A user's id cannot be "${userId}".`);
    this.#client = client;
    this.#user = { params: [userId], token: adminKey };
  }

  /**
   * Gives a key that expires, for the user's browser. The first call makes their player, and it can be called for every page.
   * @example const { key } = await api.operator(adminKey).user("42").signIn({ name: "Zoë O'Brien" });
   */
  signIn(body: UserRequest = {}, options?: CallOptions): Promise<UserKeyReply> {
    return call(this.#client, "PUT /admin/users/{userId}", { ...options, ...this.#user, body });
  }

  profile(options?: CallOptions): Promise<PlayerReply> {
    return call(this.#client, "GET /admin/users/{userId}", { ...options, ...this.#user });
  }

  /** Deletes their player for good. If they sign in again, they start afresh. */
  async delete(options?: CallOptions): Promise<void> {
    await call(this.#client, "DELETE /admin/users/{userId}", { ...options, ...this.#user });
  }
}
