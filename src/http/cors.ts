import { operatorSettings } from "../platform/operator.ts";
import { METHODS } from "../protocol/routes/index.ts";
import { type Exchange, type Headers, ownOrigin } from "./exchange.ts";

const EXPOSED = { "Access-Control-Expose-Headers": "Location, Retry-After" };

export const OPEN_TO_ALL: Headers = { "Access-Control-Allow-Origin": "*", ...EXPOSED };

/** Requests without an origin come from programs, which CORS does not concern. */
export function isOriginAllowed(exchange: Exchange): boolean {
  const { allowedOrigins } = operatorSettings(exchange.env);
  const origin = exchange.request.headers.get("Origin");
  return !allowedOrigins || origin === null || allowedOrigins.has(origin) || origin === ownOrigin(exchange);
}

export function corsHeaders(exchange: Exchange): Headers {
  if (!operatorSettings(exchange.env).allowedOrigins) return OPEN_TO_ALL;
  const origin = exchange.request.headers.get("Origin");
  const allowed = origin && isOriginAllowed(exchange) && { "Access-Control-Allow-Origin": origin, ...EXPOSED };
  return { Vary: "Origin", ...allowed };
}

export function preflight(exchange: Exchange): Response {
  const headers = {
    ...corsHeaders(exchange),
    "Access-Control-Allow-Methods": METHODS.join(", "),
    "Access-Control-Allow-Headers": "Authorization, Content-Type, Idempotency-Key, *",
    "Access-Control-Max-Age": "86400",
  };
  return new Response(null, { status: 204, headers });
}
