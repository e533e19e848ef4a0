// The runtime tells the Worker only of an "internal error" when a write fails, so the gateway tries a write of its own.
import type { GatewayEnv } from "./env.ts";
import { unavailable } from "./unavailable.ts";
import { warn } from "./warn.ts";

const CANNOT_WRITE = "The server cannot write to its data folder, most likely because the disk is full.";
const TRIAL_FILE = "http://data/write-check.tmp";
/** A little more than the three files of a new game take. */
const TRIAL_BYTES = 128 * 1024;
const TRIAL_LASTS_MS = 1000;

let lastTrial: { readonly time: number; readonly succeeded: Promise<boolean> } | undefined;

/** The reply as it is, unless the data folder cannot be written. Then it is a 503 that says so, with the same CORS headers. */
export async function unlessDiskIsFull(reply: Response, env: GatewayEnv, origin: string): Promise<Response> {
  if (!lastTrial || Date.now() > lastTrial.time + TRIAL_LASTS_MS)
    lastTrial = { time: Date.now(), succeeded: tryWriting(env) };
  if (await lastTrial.succeeded) return reply;

  warn(`${CANNOT_WRITE} Nothing that is stored is lost, and it will go on by itself once there is room.`);
  return unavailable(CANNOT_WRITE, origin, reply.headers);
}

async function tryWriting({ DATA_FILES }: GatewayEnv): Promise<boolean> {
  try {
    // Random bytes take their full room on a disk that compresses. `getRandomValues` gives at most 64 KB at a time.
    const body = new Uint8Array(TRIAL_BYTES);
    for (let start = 0; start < TRIAL_BYTES; start += 65_536)
      crypto.getRandomValues(body.subarray(start, start + 65_536));
    const { ok } = await DATA_FILES.fetch(TRIAL_FILE, { method: "PUT", body });
    await DATA_FILES.fetch(TRIAL_FILE, { method: "DELETE" });
    return ok;
  } catch {
    return false;
  }
}
