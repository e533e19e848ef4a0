import { refuse } from "../domain/result.ts";
import { problemOf } from "../protocol/problems.ts";

export const RETRY_SECONDS = 10;

/** A 503 of the gateway's own, in the API's form. */
export function unavailable(detail: string, origin: string, otherHeaders?: Headers): Response {
  const problem = problemOf({ ...refuse("unavailable", detail), retryAfter: RETRY_SECONDS }, origin);
  const headers = new Headers(otherHeaders);
  headers.set("Content-Type", "application/problem+json");
  headers.set("Retry-After", String(RETRY_SECONDS));
  return new Response(JSON.stringify(problem), { status: problem.status, headers });
}
