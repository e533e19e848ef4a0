import { reportError } from "../platform/errors.ts";
import { SettingError } from "../platform/operator.ts";
import { type Failure, type Outcome, PROBLEM_TYPES, problemOf } from "../protocol/problems.ts";
import { type Context, ownOrigin } from "./context.ts";
import { corsHeaders, OPEN_TO_ALL } from "./cors.ts";

type Headers = Readonly<Record<string, string>>;

/** Headers go on as a reply is made: middleware that added them later would have to copy it. */
export function respond(c: Context, body: Outcome<string>, headers?: Headers, status = 200): Response {
  if (!body.ok) return problem(c, body);
  return new Response(body.value, {
    status,
    headers: { "Content-Type": "application/json", "Cache-Control": "no-store", ...corsHeaders(c), ...headers },
  });
}

export function created(c: Context, id: string, body: Outcome<string>): Response {
  return respond(c, body, { Location: `/v1/games/${id}` }, 201);
}

export function problem(c: Context, failure: Failure, headers?: Headers): Response {
  return problemResponse(c, failure, { ...corsHeaders(c), ...headers });
}

export function unexpected(error: Error, c: Context): Response {
  const failure = reportError(error, { method: c.req.method, path: c.req.path });
  // Which origins are allowed may be the very setting that cannot be read.
  return error instanceof SettingError ? problemResponse(c, failure, OPEN_TO_ALL) : problem(c, failure);
}

function problemResponse(c: Context, failure: Failure, headers: Headers): Response {
  const { status, retryAfter } = PROBLEM_TYPES[failure.code];
  return new Response(JSON.stringify(problemOf(failure, ownOrigin(c))), {
    status,
    headers: {
      "Content-Type": "application/problem+json",
      "Cache-Control": "no-store",
      ...(retryAfter && { "Retry-After": String(retryAfter) }),
      ...(status === 401 && { "WWW-Authenticate": 'Bearer realm="battleship"' }),
      ...headers,
    },
  });
}
