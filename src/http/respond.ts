import { reportError } from "../platform/errors.ts";
import { SettingError } from "../platform/operator.ts";
import { type Failure, problemOf } from "../protocol/problems.ts";
import { corsHeaders, OPEN_TO_ALL } from "./cors.ts";
import { baseOf, type Exchange, type Headers, type ReplyBody } from "./exchange.ts";

/** Headers go on as a reply is made: middleware that added them later would have to copy it. */
export function respond(exchange: Exchange, status: number, body: ReplyBody | null, headers?: Headers): Response {
  const type = body !== null && { "Content-Type": "application/json" };
  return new Response(body, {
    status,
    headers: { ...type, "Cache-Control": "no-store", ...corsHeaders(exchange), ...headers },
  });
}

export function problem(exchange: Exchange, failure: Failure, headers?: Headers): Response {
  return problemResponse(exchange, failure, { ...corsHeaders(exchange), ...headers });
}

export function unexpected(exchange: Exchange, error: unknown): Response {
  const { method, url } = exchange.request;
  const failure = reportError(error, { method, path: new URL(url).pathname });
  // Which origins are allowed may be the very setting that cannot be read.
  return error instanceof SettingError ? problemResponse(exchange, failure, OPEN_TO_ALL) : problem(exchange, failure);
}

function problemResponse(exchange: Exchange, failure: Failure, headers: Headers): Response {
  const body = problemOf(failure, baseOf(exchange));
  const { status, retryAfter } = body;
  return new Response(JSON.stringify(body), {
    status,
    headers: {
      "Content-Type": "application/problem+json",
      "Cache-Control": "no-store",
      ...(retryAfter && { "Retry-After": String(retryAfter) }),
      ...(status === 401 && { "WWW-Authenticate": 'Bearer realm="battleship"' }),
      ...(status === 426 && { Upgrade: "websocket" }),
      ...headers,
    },
  });
}
