// A webhook's receiver on loopback, served by test/support/webhook-listener.ts.
import { Webhook } from "standardwebhooks";
import { inject } from "vitest";
import { soon } from "./accounts.ts";
import { expectToMatch } from "./harness.ts";

const SCHEMAS = { "game.updated": "GameUpdated", "games.updated": "GamesUpdated", "game.finished": "GameFinished" };

export const secretOf = (bytes) =>
  `whsec_${btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(bytes))))}`;

/** `answers` are for the first messages, in order: a status, "429 after 60" for a `Retry-After`, "hang", "drop" or "twice". The rest get 200. */
export function receiver(...answers) {
  const address = `${inject("webhookOrigin")}/${crypto.randomUUID()}`;
  const hook = { url: `${address}?answers=${answers}`, secret: secretOf(32) };

  /** Every message so far, each checked against its signature and the OpenAPI document. */
  async function messages() {
    return (await (await fetch(address)).json()).map(({ body, headers, ...rest }) => {
      const [id, sentAt] = [headers["webhook-id"], new Date(headers["webhook-timestamp"] * 1000)];
      // The library's own `verify` would refuse a message from before a test moved the clock.
      if (new Webhook(hook.secret).sign(id, sentAt, body) !== headers["webhook-signature"])
        throw new Error("The signature is wrong.");
      const message = JSON.parse(body);
      const schema = SCHEMAS[message.type];
      expectToMatch({ $ref: `#/components/schemas/${schema}` }, message);
      return { ...rest, ...message, id, headers, body };
    });
  }
  return {
    address,
    hook,
    messages,
    /** Waits until exactly this many messages have come. */
    got: (length) => soon(messages, { length }),
    /** Answers the messages that are hanging. */
    release: async (status = 200) => (await fetch(address, { method: "DELETE", body: String(status) })).text(),
  };
}
