// The limit on how much one address may create.
import { expandIPv6 } from "hono/utils/ipaddr";
import { refuse } from "../domain/result.ts";
import { digest } from "../platform/secrets.ts";
import type { CallResult, Failure } from "../protocol/problems.ts";
import type { Exchange } from "./exchange.ts";
import type { Input } from "./handler.ts";

const TOO_MANY: Failure = refuse("rate_limited", "Too many new games from your address. Try again in a minute.");
const FREE_RETRIES = 10;
const MAX_REMEMBERED = 10_000;

/**
 * The free retries that are left for each recent request with an idempotency key, oldest first. Only an object could
 * tell a retry for certain, and the limit is there to keep requests from the objects, so this is the Worker's memory.
 */
const retriesLeft = new Map<string, number>();

/** Counts a request against its address. A retry of one that was let in makes nothing new, so it is let in too. */
export async function withinRate(
  { request, env }: Exchange,
  readInput: () => Promise<CallResult<Input>>,
): Promise<CallResult<Input>> {
  const client = clientOf(request.headers.get("CF-Connecting-IP"));
  if (client === null || !env.NEW_GAMES) return readInput();
  const { success } = await env.NEW_GAMES.limit({ key: client });
  if (!success && !request.headers.has("Idempotency-Key")) return TOO_MANY;
  const input = await readInput();
  // Past the limit every other refusal is hidden, or the create key could be guessed at any rate.
  if (!input.ok || input.value.idempotencyKey === undefined) return success ? input : TOO_MANY;

  const { token, idempotencyKey, body } = input.value;
  const name = digest(JSON.stringify([new URL(request.url).pathname, token, idempotencyKey, body]));
  const left = success ? FREE_RETRIES : (retriesLeft.get(name) ?? 0) - 1;
  if (left < 0) return TOO_MANY;
  retriesLeft.set(name, left);
  if (retriesLeft.size > MAX_REMEMBERED) {
    const [oldest] = retriesLeft.keys();
    retriesLeft.delete(oldest);
  }
  return input;
}

/** Whom to count a request against: an IPv4 address or an IPv6 /64. `null` for loopback, which is exempt. */
function clientOf(address: string | null): string | null {
  if (!address) return null;
  const ipv4 = /^(?:::ffff:)?(\d+\.\d+\.\d+\.\d+)$/i.exec(address)?.[1];
  if (ipv4) return ipv4.startsWith("127.") ? null : ipv4;
  if (address === "::1") return null;
  return /^[\da-f:]+$/i.test(address) ? expandIPv6(address.toLowerCase()).split(":", 4).join(":") : address;
}
