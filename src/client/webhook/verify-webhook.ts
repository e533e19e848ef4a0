// Checks a webhook's message as the Standard Webhooks specification says, with Web Crypto so that a Worker can too.
import type { WebhookMessage } from "../../protocol/webhook-wire.ts";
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

const SIGNATURE = /(?<=^v1,)[A-Za-z\d+/]{43}=$/;
const SECRET = /^(?:whsec_)?([A-Za-z\d+/]{32,}={0,2})$/;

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
  const signingKey = await importSecret(secret);
  const body = await textOf(request);
  const headers = new Headers(request.headers as Headers);
  const [id, timestamp, signatures] = ["id", "timestamp", "signature"].map((name) => headers.get(`webhook-${name}`));
  if (!id || !timestamp || !signatures)
    throw refused("A webhook's message has the headers webhook-id, webhook-timestamp and webhook-signature.");
  if (!(Math.abs(Date.now() / 1000 - Number(timestamp)) <= toleranceSeconds))
    throw refused(`The webhook-timestamp is more than ${toleranceSeconds} seconds from this computer's time.`);

  const signed = new TextEncoder().encode(`${id}.${timestamp}.${body}`);
  // The header may hold several signatures, and of other versions too.
  for (const signature of signatures.split(" ").flatMap((each) => SIGNATURE.exec(each) ?? []))
    if (await crypto.subtle.verify("HMAC", signingKey, bytesOf(signature), signed)) return JSON.parse(body);
  throw refused("The signature does not match. Check the secret, and pass the body exactly as it came.");
}

function importSecret(secret: string): Promise<CryptoKey> {
  const [, base64] = SECRET.exec(String(secret).trim()) ?? [];
  if (!base64) throw new TypeError("A webhook's secret is whsec_ and then 24 to 64 bytes in base64.");
  return crypto.subtle.importKey("raw", bytesOf(base64), { name: "HMAC", hash: "SHA-256" }, false, ["verify"]);
}

async function textOf(request: Request | ReceivedWebhook): Promise<string> {
  if ("text" in request) return request.text();
  const { body } = request;
  if (typeof body === "string") return body;
  if (body instanceof Uint8Array) return new TextDecoder().decode(body);
  throw new TypeError("The signature covers the body as it was sent, so pass its text or bytes, and not parsed JSON.");
}

function bytesOf(base64: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(base64), (char) => char.charCodeAt(0));
}

function refused(detail: string): BattleshipError {
  return new BattleshipError({ code: "bad_signature", detail });
}
