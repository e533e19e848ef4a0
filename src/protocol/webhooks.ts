// The body that sets a webhook, for a seat or for a player.
import * as z from "zod";
import { fields } from "./fields.ts";
import { MAX_WEBHOOK_URL_LENGTH } from "./limits.ts";
import { parseUrl } from "./url.ts";
import { isWebhookSecret } from "./webhook-signature.ts";
import type { WebhookRequest } from "./wire/webhooks.ts";

const SECRET_ERROR = "must be whsec_ and then 24 to 64 bytes in base64";
const URL_ERROR = `must be an http or https URL of at most ${MAX_WEBHOOK_URL_LENGTH} characters, without a user name or password`;

function isPlainHttpUrl(text: string): boolean {
  const url = /^https?:\/\/\P{Cc}+$/iu.test(text) ? parseUrl(text) : null;
  return url?.username === "" && url.password === "";
}

export const webhookBody = fields({
  url: z
    .string(URL_ERROR)
    .trim()
    .max(MAX_WEBHOOK_URL_LENGTH, { error: URL_ERROR, abort: true })
    .refine(isPlainHttpUrl, URL_ERROR)
    .describe("Where to send the messages. The server's WEBHOOK_HOSTS must allow its host."),
  secret: z
    .string(SECRET_ERROR)
    .trim()
    .refine(isWebhookSecret, SECRET_ERROR)
    .describe("Signs the messages: whsec_ and then 24 to 64 random bytes in base64. It is never shown again."),
}).meta({ id: "WebhookRequest" }) satisfies z.ZodType<WebhookRequest>;

/** Its secret is a placeholder that is refused, so that nobody's messages are signed with a published one. */
export const WEBHOOK_EXAMPLE: WebhookRequest = { url: "https://hooks.example.org/battleship", secret: "whsec_SECRET" };
