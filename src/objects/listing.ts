// How the Worker, a player and a room reach the hall. It is the lobby of one fixed name, so it needs no binding of its own.
import { handleId } from "../competition/handles.ts";
import { digest } from "../platform/secrets.ts";
import type { CallResult, Failure } from "../protocol/problems.ts";
import { type Call, callObject } from "./calls.ts";
import type { Env } from "./env.ts";
import type { HallRpc } from "./lobby/rpc.ts";

/** Who lists a game. An address is as the rate limit has it, and is `null` where that is exempt. */
export type Host = { readonly handle: string } | { readonly address: string | null };

/** A game can wait for a week, and an address may not be kept so long. Many addresses share so short a hash. */
const ADDRESS_HASH_LENGTH = 6;

export function callHall<T>(env: Env, call: Call<HallRpc, T>): Promise<T | Failure> {
  return callObject("repeatable", { during: "a call to the hall" }, () =>
    call(env.LOBBIES.getByName("hall") as Fetcher as Fetcher & HallRpc),
  );
}

/** Opens the room of a listed game, unless its host has too many waiting already. It is safe to repeat with one `id`. */
export async function withPlaceInHall<T>(
  env: Env,
  host: Host,
  id: string,
  open: () => Promise<CallResult<T>> | CallResult<T>,
): Promise<CallResult<T>> {
  const name = nameOf(host);
  if (name === null) return open();
  const reserved = await callHall(env, (hall) => hall.reservePlace(name, id));
  if (!reserved.ok) return reserved;
  const opened = await open();
  if (!opened.ok) await callHall(env, (hall) => hall.releasePlace(id));
  return opened;
}

function nameOf(host: Host): string | null {
  if ("handle" in host) return handleId(host.handle);
  return host.address && `address ${digest(host.address).slice(0, ADDRESS_HASH_LENGTH)}`;
}
