// Who may use a route, as far as the Worker can tell. Objects check their own tokens and keys.
import { expandIPv6 } from "hono/utils/ipaddr";
import { refuse } from "../domain/result.ts";
import type { Env } from "../objects/env.ts";
import { digest } from "../platform/secrets.ts";
import type { Failure } from "../protocol/problems.ts";
import type { Auth } from "../protocol/routes/route.ts";
import { isOriginAllowed } from "./cors.ts";
import type { Exchange } from "./exchange.ts";

export async function checkRate({ request, env }: Exchange): Promise<Failure | null> {
  const key = clientOf(request.headers.get("CF-Connecting-IP"));
  const verdict = key === null ? undefined : await env.NEW_GAMES?.limit({ key });
  if (!verdict || verdict.success) return null;
  return refuse("rate_limited", "Too many new games from your address. Try again in a minute.");
}

export function checkBearer(env: Env, auth: Auth | undefined, token: string | undefined): Failure | null {
  if (auth === "operator" && !isOperator(env, token))
    return refuse("unauthorized", "Only the operator may do this, with Authorization: Bearer ADMIN_KEY.");
  if (auth === "creator" && needsCreateKey(env) && !matches(token, env.CREATE_KEY))
    return refuse("unauthorized", "This server needs its create key, as Authorization: Bearer KEY.");
  return null;
}

export function checkUpgrade(exchange: Exchange): Failure | null {
  const { method, headers } = exchange.request;
  if (method !== "GET" || headers.get("Upgrade")?.toLowerCase() !== "websocket")
    return refuse("upgrade_required", "Open this address as a WebSocket.");
  // Browsers apply no CORS to sockets, so the server has to.
  return isOriginAllowed(exchange) ? null : refuse("not_allowed", "This server takes no sockets from your origin.");
}

export function needsCreateKey(env: Env): boolean {
  return String(env.CREATE_KEY ?? "").trim() !== "";
}

export function isOperator(env: Env, token: string | undefined): boolean {
  return matches(token, env.ADMIN_KEY);
}

/** A secret that is not set matches nothing. Comparing hashes takes a time that says nothing about it. */
function matches(token: string | undefined, secret: string | undefined): boolean {
  const expected = String(secret ?? "").trim();
  return expected !== "" && digest(token ?? "") === digest(expected);
}

/** Whom to count a request against: an IPv4 address or an IPv6 /64. `null` for loopback, which is exempt. */
function clientOf(address: string | null): string | null {
  if (!address) return null;
  const ipv4 = /^(?:::ffff:)?(\d+\.\d+\.\d+\.\d+)$/i.exec(address)?.[1];
  if (ipv4) return ipv4.startsWith("127.") ? null : ipv4;
  if (address === "::1") return null;
  return /^[\da-f:]+$/i.test(address) ? expandIPv6(address.toLowerCase()).split(":", 4).join(":") : address;
}
