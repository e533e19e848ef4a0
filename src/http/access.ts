import type { MiddlewareHandler } from "hono";
import { expandIPv6 } from "hono/utils/ipaddr";
import { refuse } from "../domain/result.ts";
import { digest } from "../platform/secrets.ts";
import type { Bindings } from "./context.ts";
import { readToken } from "./input.ts";
import { problem } from "./respond.ts";

export const limitNewGames: MiddlewareHandler<Bindings> = async (c, next) => {
  const key = clientOf(c.req.header("CF-Connecting-IP"));
  const verdict = key === null ? undefined : await c.env.NEW_GAMES?.limit({ key });
  if (!verdict || verdict.success) return next();
  return problem(c, refuse("rate_limited", "Too many new games from your address. Try again in a minute."));
};

export const requireCreateKey: MiddlewareHandler<Bindings> = async (c, next) => {
  const key = c.env.CREATE_KEY?.trim();
  // Comparing hashes takes a time that says nothing about the key.
  if (!key || digest(readToken(c) ?? "") === digest(key)) return next();
  return problem(c, refuse("unauthorized", "This server needs its create key, as Authorization: Bearer KEY."));
};

/** Whom to count a request against: an IPv4 address or an IPv6 /64. `null` for loopback, which is exempt. */
function clientOf(address: string | undefined): string | null {
  if (!address) return null;
  const ipv4 = /^(?:::ffff:)?(\d+\.\d+\.\d+\.\d+)$/i.exec(address)?.[1];
  if (ipv4) return ipv4.startsWith("127.") ? null : ipv4;
  if (address === "::1") return null;
  return /^[\da-f:]+$/i.test(address) ? expandIPv6(address.toLowerCase()).split(":", 4).join(":") : address;
}
