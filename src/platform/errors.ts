import { refuse } from "../domain/result.ts";
import { DAY_MS } from "../domain/time.ts";
import type { CallResult, Failure } from "../protocol/problems.ts";
import { SettingError } from "./operator.ts";

const UNAVAILABLE: Failure = refuse("unavailable", "The server is busy or restarting. Try again in a moment.");
/** Cloudflare marks a spent allowance by these words alone. */
const SPENT_QUOTA = /Exceeded allowed ([a-z ]+) in Durable Objects free tier/i;
const SETTING_RETRY_SECONDS = 60;

/** A write that storage refused, or a call that the platform lost. Either may work the next time. */
export class RetryableError extends Error {}

/** Where an error happened, for the log. It must hold no secret. */
export type Where = Readonly<Record<string, string>>;

/** Logs an unexpected error and says what to tell the client. */
export function reportError(error: unknown, where: Where): Failure {
  const { message, stack } = error instanceof Error ? error : new Error(String(error));
  console.error(JSON.stringify({ level: "error", message, ...where, stack }));
  const quota = SPENT_QUOTA.exec(message)?.[1];
  if (quota) {
    const detail = `The server has spent its free plan's daily allowance of ${quota}. It is renewed at 00:00 UTC.`;
    return { ...refuse("unavailable", detail), retryAfter: secondsToMidnight() };
  }
  if (error instanceof SettingError) return { ...refuse("unavailable", message), retryAfter: SETTING_RETRY_SECONDS };
  return error instanceof RetryableError ? UNAVAILABLE : refuse("internal", "Something went wrong on the server.");
}

/** Daily allowances are renewed at midnight UTC. */
export function secondsToMidnight(): number {
  return Math.ceil((DAY_MS - (Date.now() % DAY_MS)) / 1000);
}

/** Errors do not survive RPC, so they leave an object as values. */
export async function guard<T>(
  where: Where,
  work: () => CallResult<T> | Promise<CallResult<T>>,
): Promise<CallResult<T>> {
  try {
    return await work();
  } catch (error) {
    return reportError(error, where);
  }
}

/** Runs a write to storage. If it throws, nothing has changed, and the command can be sent again. */
export function write<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw new RetryableError(String(error));
  }
}
