// One try at delivering a message, signed as the Standard Webhooks specification says.
import { accept, refuse } from "../../domain/result.ts";
import { formatTime } from "../../domain/time.ts";
import type { CallResult } from "../../protocol/problems.ts";
import type { WebhookContent, WebhookMessage, WebhookRequest } from "../../protocol/webhook-wire.ts";
import { secretBytes } from "../../protocol/webhooks.ts";

const ANSWER_SECONDS = 10;

/**
 * A failure's detail is shown to the webhook's owner, so it holds nothing of the receiver's reply but its status.
 * Its code is `not_found` if the receiver asked for no more messages.
 */
export async function postWebhook(
  { url, secret }: WebhookRequest,
  id: string,
  content: WebhookContent,
): Promise<CallResult<null>> {
  const body = JSON.stringify({ timestamp: formatTime(Date.now()), ...content } satisfies WebhookMessage);
  // biome-ignore lint/complexity/useDateNow: receivers need the real time, and the testing kit moves `Date.now`.
  const timestamp = String(Math.floor(Number(new Date()) / 1000));
  const headers = {
    "Content-Type": "application/json",
    "User-Agent": "battleship-api",
    "webhook-id": id,
    "webhook-timestamp": timestamp,
    "webhook-signature": `v1,${await sign(secret, `${id}.${timestamp}.${body}`)}`,
  };
  // A pending timer keeps an object awake, so this one is cleared, which that of `AbortSignal.timeout` cannot be.
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), ANSWER_SECONDS * 1000);
  try {
    const response = await fetch(url, { method: "POST", headers, body, redirect: "manual", signal: limit.signal });
    void response.body?.cancel().catch(() => {});
    return judge(response.status);
  } catch {
    // The error itself is dropped, since it may quote the URL.
    const why = limit.signal.aborted ? `did not answer within ${ANSWER_SECONDS} seconds` : "could not be reached";
    return refuse("unavailable", `The receiver ${why}.`);
  } finally {
    clearTimeout(timer);
  }
}

function judge(status: number): CallResult<null> {
  if (status >= 200 && status < 300) return accept(null);
  if (status === 410) return refuse("not_found", "The receiver answered 410, which asks for no more messages.");
  const redirect = status >= 300 && status < 400 ? ", and redirects are not followed" : "";
  return refuse("unavailable", `The receiver answered ${status}${redirect}.`);
}

async function sign(secret: string, text: string): Promise<string> {
  const algorithm = { name: "HMAC", hash: "SHA-256" };
  const key = await crypto.subtle.importKey("raw", secretBytes(secret), algorithm, false, ["sign"]);
  const signature = await crypto.subtle.sign(algorithm, key, new TextEncoder().encode(text));
  return btoa(String.fromCharCode(...new Uint8Array(signature)));
}
