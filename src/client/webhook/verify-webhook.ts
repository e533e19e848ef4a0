// Checks a webhook's message as the Standard Webhooks specification says.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { isWebhookSecret, signWebhook } from "../../protocol/webhook-signature.ts";
import type { WebhookMessage } from "../../protocol/wire/webhooks.ts";
import { BattleshipError } from "../transport/error.ts";

/** A request whose body has been read already, as under `node:http`. The body must be exactly as it was sent. */
export interface ReceivedWebhook {
  readonly headers: Headers | Readonly<Record<string, string | readonly string[] | undefined>>;
  readonly body: string | Uint8Array;
}

export interface VerifyWebhookOptions {
  /** How far the message's time may be from this computer's. It bounds how long a copy can be replayed. Default: 300. */
  readonly toleranceSeconds?: number;
}

/**
 * Gives a webhook's message if it was signed with `secret` a moment ago. Otherwise it throws a `BattleshipError`
 * with the code `bad_signature`.
 * @example const { type, data } = await verifyWebhook(request, env.WEBHOOK_SECRET);
 */
export async function verifyWebhook(
  request: Request | ReceivedWebhook,
  secret: string,
  { toleranceSeconds = 300 }: VerifyWebhookOptions = {},
): Promise<WebhookMessage> {
  const wholeSecret = String(secret)
    .trim()
    .replace(/^(whsec_)?/, "whsec_");
  if (!isWebhookSecret(wholeSecret))
    throw new TypeError("A webhook's secret is whsec_ and then 24 to 64 bytes in base64.");
  const body = await textOf(request);
  const headers = new Headers(request.headers as Headers);
  const [id, timestamp, signatures] = ["id", "timestamp", "signature"].map((name) => headers.get(`webhook-${name}`));
  if (!id || !timestamp || !signatures)
    throw refused("A webhook's message has the headers webhook-id, webhook-timestamp and webhook-signature.");
  if (!(Math.abs(Date.now() / 1000 - Number(timestamp)) <= toleranceSeconds))
    throw refused(`The webhook-timestamp is more than ${toleranceSeconds} seconds from this computer's time.`);

  const expected = signWebhook(wholeSecret, id, timestamp, body);
  // The header may hold several signatures, and of other versions too.
  if (signatures.split(" ").some((signature) => isSame(signature, expected))) return JSON.parse(body);
  throw refused("The signature does not match. Check the secret, and pass the body exactly as it came.");
}

/** It compares hashes, so that the time which it takes tells nothing of the right signature. */
function isSame(given: string, expected: string): boolean {
  return bytesToHex(sha256(utf8ToBytes(given))) === bytesToHex(sha256(utf8ToBytes(expected)));
}

async function textOf(request: Request | ReceivedWebhook): Promise<string> {
  if ("text" in request) return request.text();
  const { body } = request;
  if (typeof body === "string") return body;
  if (body instanceof Uint8Array) return new TextDecoder().decode(body);
  throw new TypeError("The signature covers the body as it was sent, so pass its text or bytes, and not parsed JSON.");
}

function refused(detail: string): BattleshipError {
  return new BattleshipError({ code: "bad_signature", detail });
}
