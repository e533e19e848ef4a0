// One try at delivering a message, signed as the Standard Webhooks specification says.
import { accept, refuse } from "../../domain/result.ts";
import type { CallResult } from "../../protocol/problems.ts";
import { signWebhook } from "../../protocol/webhook-signature.ts";
import type { WebhookMessage, WebhookRequest } from "../../protocol/wire/webhooks.ts";

const ANSWER_SECONDS = 15;
const LONGEST_RETRY_AFTER_SECONDS = 24 * 3600;

/**
 * A failure's detail is shown to the webhook's owner, so it holds nothing of the receiver's reply but its status.
 * Its code is `not_found` if the receiver asked for no more messages.
 */
export async function postWebhook(
  { url, secret }: WebhookRequest,
  id: string,
  message: WebhookMessage,
): Promise<CallResult<null>> {
  const body = JSON.stringify(message);
  // biome-ignore lint/complexity/useDateNow: receivers need the real time, and the testing kit moves `Date.now`.
  const now = Number(new Date());
  const timestamp = String(Math.floor(now / 1000));
  const headers = {
    "Content-Type": "application/json",
    "User-Agent": "battleship-api",
    "webhook-id": id,
    "webhook-timestamp": timestamp,
    "webhook-signature": signWebhook(secret, id, timestamp, body),
  };
  // A pending timer keeps an object awake, so this one is cleared, which that of `AbortSignal.timeout` cannot be.
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), ANSWER_SECONDS * 1000);
  try {
    const response = await fetch(url, { method: "POST", headers, body, redirect: "manual", signal: limit.signal });
    void response.body?.cancel().catch(() => {});
    return judge(response, now);
  } catch {
    // The error itself is dropped, since it may quote the URL.
    const why = limit.signal.aborted ? `did not answer within ${ANSWER_SECONDS} seconds` : "could not be reached";
    return refuse("unavailable", `The receiver ${why}.`);
  } finally {
    clearTimeout(timer);
  }
}

function judge({ status, headers }: Response, now: number): CallResult<null> {
  if (status >= 200 && status < 300) return accept(null);
  if (status === 410) return refuse("not_found", "The receiver answered 410, which asks for no more messages.");
  const redirect = status >= 300 && status < 400 ? ", and redirects are not followed" : "";
  const failure = refuse("unavailable", `The receiver answered ${status}${redirect}.`);
  const asked = status === 429 || status === 503 ? headers.get("Retry-After") : null;
  return asked === null ? failure : { ...failure, retryAfter: secondsIn(asked, now) };
}

/** `Retry-After` is a number of seconds or a date. One that is neither asks for no pause. */
function secondsIn(retryAfter: string, now: number): number {
  const seconds = /^\d+$/.test(retryAfter) ? Number(retryAfter) : (Date.parse(retryAfter) - now) / 1000;
  return Math.min(seconds || 0, LONGEST_RETRY_AFTER_SECONDS);
}
