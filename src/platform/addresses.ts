// Whom a request is counted against, for the rate limit, DAILY_GAMES and bans.
import ipaddr from "ipaddr.js";

/** Cloudflare gives this one address to every request from a Worker of another zone, and names the zone in `CF-Worker`. */
const OTHER_WORKERS = "2a06:98c0:3600::103";
const WORKER = /^worker:[a-z\d.-]{1,253}$/;
/** Under `battleship serve` loopback may be a proxy, so its gateway marks it like this to keep it under the rate limit. */
const LOCAL = "local ";

/** An IPv4 address, an IPv6 /64, or `worker:` and a zone. `null` for loopback. */
export function addressOf(request: Request): string | null {
  const key = rateKeyOf(request);
  return key?.startsWith(LOCAL) ? null : key;
}

/** Whom the rate limit counts a request against. `null` if it is exempt. */
export function rateKeyOf({ headers }: Request): string | null {
  const address = headers.get("CF-Connecting-IP");
  if (!address || address.startsWith(LOCAL) || !ipaddr.isValid(address)) return address || null;
  const zone = address === OTHER_WORKERS && headers.get("CF-Worker");
  if (zone) return `worker:${zone.toLowerCase()}`;
  return ipaddr.process(address).range() === "loopback" ? null : formatAddress(address);
}

/** An address as the operator types it, spelt as `addressOf` would. `null` if it is none. */
export function parseAddress(input: string): string | null {
  const text = input.trim().toLowerCase();
  if (WORKER.test(text)) return text;
  const ipv6 = text.replace(/\/64$/, "");
  // The library alone would also take "12" and "1.2.3" for IPv4 addresses.
  if (ipaddr.IPv4.isValidFourPartDecimal(text)) return text;
  return ipaddr.IPv6.isValid(ipv6) ? formatAddress(ipv6) : null;
}

/** One subscriber has a whole /64, so its addresses count as one. */
function formatAddress(text: string): string {
  const address = ipaddr.process(text);
  if (!(address instanceof ipaddr.IPv6)) return address.toString();
  return `${new ipaddr.IPv6([...address.parts.slice(0, 4), 0, 0, 0, 0]).toRFC5952String()}/64`;
}
