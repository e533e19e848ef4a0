// Counts the games that an address starts, and holds it to DAILY_GAMES.
import { waitUntil } from "cloudflare:workers";
import { refuse } from "../domain/result.ts";
import { MAX_SOLO_SHOTS, type Rules } from "../domain/rules/rules.ts";
import { allowsRepeats } from "../domain/rules/traits.ts";
import { secondsToMidnight } from "../platform/errors.ts";
import { isClosed, operatorSettings } from "../platform/operator.ts";
import { digest, newSecret } from "../platform/secrets.ts";
import type { CallResult, Failure } from "../protocol/problems.ts";
import { callShard, hasDirectory, unlessSlow } from "./calls.ts";
import type { Env } from "./env.ts";

const SHOTS_IN_A_GAME = 100;

export interface Start {
  /** As `addressOf` gives it. Loopback, which is `null`, is not counted. */
  readonly address: string | null;
  readonly games: number;
  /** The same only for a repeat of this request that makes nothing new. Within a minute, that is not counted again. */
  readonly retry?: string;
}

/** What one game counts as. Each shot is a billed row, so a game with more of them counts for more. */
export function gamesCounted(rules: Rules): number {
  const { rows, cols, land, shotLimit } = rules;
  const cells = rows * cols - land.length;
  const shots = allowsRepeats(rules) ? (shotLimit ?? MAX_SOLO_SHOTS) : Math.min(cells, shotLimit ?? cells);
  return Math.ceil(shots / SHOTS_IN_A_GAME);
}

/** Starts games unless that would pass the limit, and counts them if it succeeds. If the directory is down, they start. */
export async function withinDailyGames<T>(
  env: Env,
  { address, games, retry }: Start,
  start: () => Promise<CallResult<T>> | CallResult<T>,
): Promise<CallResult<T>> {
  if (address === null || !hasDirectory(env)) return start();
  const charge = { ticket: retry === undefined ? newSecret() : digest(`${address} ${retry}`), address, games };
  const limit = isClosed(env) ? null : operatorSettings(env).dailyGames;
  if (limit !== null) {
    const reply = await unlessSlow(callShard(env, address, (shard) => shard.reserveGames(charge, limit)));
    if (reply?.ok && !reply.value.isReserved) return pastTheLimit(limit, games, reply.value.left);
  }
  const started = await start();
  const settle = async (): Promise<unknown> =>
    callShard(env, address, (shard) => shard.settleGames(charge, started.ok));
  if (started.ok) waitUntil(settle());
  // The caller's next request must find the games free again.
  else if (limit !== null) await unlessSlow(settle());
  return started;
}

function pastTheLimit(limit: number, games: number, left: number): Failure {
  const why =
    left > 0 ? `This counts as ${games} games, and your address has ${left} left` : "Your address has none left";
  const detail = `This server's DAILY_GAMES lets one address start ${limit} games a day. ${why} until 00:00 UTC.`;
  return { ...refuse("rate_limited", detail), retryAfter: secondsToMidnight() };
}
