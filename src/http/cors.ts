import { operatorSettings } from "../platform/operator.ts";
import { type Context, ownOrigin } from "./context.ts";

type Headers = Readonly<Record<string, string>>;

const EXPOSED = { "Access-Control-Expose-Headers": "Location, Retry-After" };

export const OPEN_TO_ALL: Headers = { "Access-Control-Allow-Origin": "*", ...EXPOSED };

/** Requests without an origin come from programs, which CORS does not concern. */
export function isOriginAllowed(c: Context): boolean {
  const { allowedOrigins } = operatorSettings(c.env);
  const origin = c.req.header("Origin");
  return !allowedOrigins || origin === undefined || allowedOrigins.has(origin) || origin === ownOrigin(c);
}

export function corsHeaders(c: Context): Headers {
  if (!operatorSettings(c.env).allowedOrigins) return OPEN_TO_ALL;
  const origin = c.req.header("Origin");
  return { Vary: "Origin", ...(origin && isOriginAllowed(c) && { "Access-Control-Allow-Origin": origin, ...EXPOSED }) };
}

export function preflight(c: Context): Response {
  const headers = {
    ...corsHeaders(c),
    "Access-Control-Allow-Methods": "GET, POST, PUT",
    "Access-Control-Allow-Headers": "Authorization, Content-Type, Idempotency-Key, *",
    "Access-Control-Max-Age": "86400",
  };
  return new Response(null, { status: 204, headers });
}
