// An object that was stored before the directory existed tells it when it next wakes. `serve` knows all their files, so
// it wakes each of them once, and then leaves a note in the folder that this is done.
import type { GatewayEnv } from "../env.ts";
import { warn } from "../warn.ts";
import { storedIds } from "./databases.ts";

const LISTED_BINDINGS = ["GAMES", "PLAYERS", "TOURNAMENTS", "PUZZLES"];
const NOTE = "http://data/listed";
const AT_ONCE = 8;
const TRIES = 4;
const WAIT = { tries: 200, pauseMs: 50 };

type Listed = DurableObjectNamespace<{ announce(): { ok: boolean } } & Rpc.DurableObjectBranded>;

/** It is `incomplete` if an object could not be listed. The next start tries again. */
let progress: "not begun" | "under way" | "complete" | "incomplete" = "not begun";

export function isAllListed(): boolean {
  return progress === "complete";
}

/** Waits a few seconds at most, and says whether the listing is over. */
export async function untilListed(): Promise<boolean> {
  for (let tries = 0; progress === "under way" && tries < WAIT.tries; tries++) await scheduler.wait(WAIT.pauseMs);
  return progress !== "under way";
}

export async function listOnce(env: GatewayEnv): Promise<void> {
  if (progress !== "not begun") return;
  progress = "under way";
  try {
    if (!(await env.DATA_FILES.fetch(NOTE, { method: "HEAD" })).ok) {
      let missed = 0;
      for (const binding of LISTED_BINDINGS) missed += await announceAll(env, binding);
      if (missed > 0) throw new Error(`${missed} of them did not answer.`);
      await env.DATA_FILES.fetch(NOTE, { method: "PUT", body: "The directory lists all that this folder holds.\n" });
    }
    progress = "complete";
  } catch (error) {
    warn(`Some stored objects may be missing from the lists and from backups until the next start. ${error}`);
    progress = "incomplete";
  }
}

/** Gives the number of objects that could not be listed. */
async function announceAll(env: GatewayEnv, binding: string): Promise<number> {
  const namespace: Listed = Reflect.get(env, binding);
  const announce = async (id: string): Promise<boolean> =>
    (await namespace.get(namespace.idFromString(id)).announce()).ok;
  const left = await storedIds(env, binding);
  let missed = 0;
  const work = async (): Promise<void> => {
    for (let id = left.pop(); id; id = left.pop()) {
      let tries = 0;
      while (tries < TRIES && !(await announce(id).catch(() => false))) await scheduler.wait(100 * 2 ** tries++);
      if (tries === TRIES) missed++;
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  return missed;
}
