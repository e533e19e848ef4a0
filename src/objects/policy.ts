// What the Worker and the objects read from the directory's "policy": the banned addresses and the server's secrets.
import { accept } from "../domain/result.ts";
import type { CallResult, Failure } from "../protocol/problems.ts";
import { BEING_RESTORED, callDirectory, hasDirectory, unlessSlow } from "./calls.ts";
import type { Policy } from "./directory/rpc.ts";
import type { Env } from "./env.ts";

const FRESH_MS = 3000;
const NO_POLICY: Policy = { bannedAddresses: [], secrets: {} };

const cache = new WeakMap<Env, { readonly time: number; readonly policy: CallResult<Policy> }>();

/**
 * The policy as it was a few seconds ago at most. While the directory is down or slow, it is the last that was read,
 * so that games still start. It is a failure only during a restore.
 */
export async function readPolicy(env: Env): Promise<CallResult<Policy>> {
  if (!hasDirectory(env)) return accept(NO_POLICY);
  const last = cache.get(env);
  if (last?.policy.ok && Math.abs(Date.now() - last.time) < FRESH_MS) return last.policy;
  // The requests that come during this call go on with the last policy.
  if (last) cache.set(env, { ...last, time: Date.now() });
  const read = await unlessSlow(callDirectory(env, "policy", (directory) => directory.readPolicy()));
  const policy = read && (read.ok || isBeingRestored(read)) ? read : (last?.policy ?? accept(NO_POLICY));
  cache.set(env, { time: Date.now(), policy });
  return policy;
}

/** For whoever has just changed the policy. */
export function forgetPolicy(env: Env): void {
  cache.delete(env);
}

/** A secret that the whole server shares. The first call under a name makes it, and backups carry it. */
export async function serverSecret(
  env: Env,
  name: string,
  make: () => string | Promise<string>,
): Promise<CallResult<string>> {
  const policy = await readPolicy(env);
  if (!policy.ok) return policy;
  if (name in policy.value.secrets) return accept(policy.value.secrets[name]);
  const candidate = await make();
  const kept = await callDirectory(env, "policy", (directory) => directory.keepSecret(name, candidate));
  if (kept.ok) forgetPolicy(env);
  return kept;
}

function isBeingRestored({ detail }: Failure): boolean {
  return detail === BEING_RESTORED.detail;
}
