// The objects' files. The runtime makes a database for every object that is asked for, even by a name that nobody has,
// and keeps it after the object has expired. Those that hold nothing are removed here, once their objects are asleep.
import type { GatewayEnv } from "../env.ts";

/** Time for the runtime to close the files of an object that was put to sleep. */
const CLOSING_MS = 1000;

/** By the name of the binding: the folder that its objects are kept in. */
export const folders = new Map<string, string>();

/** By the object's id, oldest first. */
const empty = new Map<string, { readonly binding: string; readonly since: number }>();
let removing: string | undefined;
let isSweeping = false;

function addressOf(binding: string, id: string): string {
  return `http://data/${folders.get(binding)}/${id}.sqlite`;
}

export async function hasDatabase(env: GatewayEnv, binding: string, id: string): Promise<boolean> {
  const reply = await env.DATA_FILES.fetch(addressOf(binding, id), { method: "HEAD" }).catch(() => undefined);
  return reply?.ok === true && !empty.has(id);
}

export async function storedIds(env: GatewayEnv, binding: string): Promise<string[]> {
  const reply = await env.DATA_FILES.fetch(`http://data/${folders.get(binding)}/`);
  const files = reply.status === 404 ? [] : await reply.json<{ name: string }[]>();
  return files.flatMap(({ name }) => /^[0-9a-f]{64}(?=\.sqlite$)/.exec(name) ?? []);
}

export function noteEmpty(binding: string, id: string): void {
  empty.set(id, { binding, since: Date.now() });
}

/** Keeps an object's database from being removed. It is false while that is under way, and the object must not wake. */
export function keepDatabase(id: string): boolean {
  empty.delete(id);
  return removing !== id;
}

/** It must run to its end, so it belongs in the Worker's `waitUntil`. An object can be stopped at any time. */
export async function removeEmptyDatabases(env: GatewayEnv): Promise<void> {
  if (isSweeping) return;
  isSweeping = true;
  await scheduler.wait(CLOSING_MS);
  for (const [id, { binding, since }] of empty) {
    if (Date.now() < since + CLOSING_MS) await scheduler.wait(CLOSING_MS);
    if (empty.get(id)?.since !== since) continue;
    empty.delete(id);
    removing = id;
    // What cannot be removed now is removed at the next start.
    for (const ending of ["-wal", "-shm", ""])
      await env.DATA_FILES.fetch(addressOf(binding, id) + ending, { method: "DELETE" }).catch(() => {});
    removing = undefined;
  }
  isSweeping = false;
}
