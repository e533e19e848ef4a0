// The limit on how fast one address may create, and the ban of an address.
import { refuse } from "../domain/result.ts";
import { readPolicy } from "../objects/policy.ts";
import { addressOf, rateKeyOf } from "../platform/addresses.ts";
import type { CallResult, Failure } from "../protocol/problems.ts";
import type { Exchange } from "./exchange.ts";
import type { Input } from "./handler.ts";

const TOO_MANY: Failure = refuse("rate_limited", "Too many new games from your address. Try again in a minute.");
const BANNED: Failure = refuse(
  "not_allowed",
  "The operator has banned your address. You can finish your games, but start and join no others.",
);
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
  const client = rateKeyOf(request);
  if (client === null || !env.NEW_GAMES) return readInput();
  const { success } = await env.NEW_GAMES.limit({ key: client });
  if (!success && !request.headers.has("Idempotency-Key")) return TOO_MANY;
  const input = await readInput();
  // Past the limit every other refusal is hidden, or the create key could be guessed at any rate.
  if (!input.ok || input.value.retry === undefined) return success ? input : TOO_MANY;

  const name = input.value.retry;
  const left = success ? FREE_RETRIES : (retriesLeft.get(name) ?? 0) - 1;
  if (left < 0) return TOO_MANY;
  retriesLeft.set(name, left);
  if (retriesLeft.size > MAX_REMEMBERED) {
    const [oldest] = retriesLeft.keys();
    retriesLeft.delete(oldest);
  }
  return input;
}

/** Refuses a request that would start or join something, if its address is banned or a restore is under way. */
export async function checkBan({ request, env }: Exchange): Promise<Failure | null> {
  const policy = await readPolicy(env);
  if (!policy.ok) return policy;
  const address = addressOf(request);
  return address !== null && policy.value.bannedAddresses.includes(address) ? BANNED : null;
}
