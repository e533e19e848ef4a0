// When a failed call is worth sending again, and how long to wait first. Everything that retries asks here.
import { BattleshipError } from "./error.ts";

/** What a proxy or a network answers while the server is away. A 501 or a 505 would be the same the next time. */
const TEMPORARY_STATUS = /^(0|408|429|50[0234]|52\d|530)$/;
/** How many of the server's own faults in a row are put down to bad luck. */
const MAX_INTERNAL_FAULTS = 5;

export interface Failures {
  all: number;
  internal: number;
}

/** Whether the same request could succeed later. */
export function isTemporary({ code, status }: BattleshipError): boolean {
  return code === "unreachable"
    ? TEMPORARY_STATUS.test(`${status}`)
    : /^(unavailable|rate_limited|allowance_spent)$/.test(code);
}

/**
 * For a loop with no limit on its retries, such as `follow`: adds an error to the failures since the last success,
 * or throws it if a retry cannot help. An outage of any length is waited out. A fault inside the server may be a
 * mishap or may be there to stay, so it is tried again only a few times.
 */
export function countFailure(failures: Failures, error: unknown): asserts error is BattleshipError {
  if (!(error instanceof BattleshipError)) throw error;
  if (error.code === "internal" ? failures.internal++ >= MAX_INTERNAL_FAULTS : !isTemporary(error)) throw error;
  failures.all++;
}

/** Waits longer after each failure, with jitter so that clients do not all return together. An abort ends it early. */
export function backOff(failures: number, leastSeconds: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const wake = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", wake);
      resolve();
    };
    const timer = setTimeout(
      wake,
      leastSeconds * 1000 + Math.min(5000, 200 * 2 ** failures) * (0.5 + Math.random() / 2),
    );
    signal?.addEventListener("abort", wake);
    if (signal?.aborted) wake();
  });
}
