import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";

/** What metered.js counts. */
export type Usage = Record<"rowsWritten" | "rowsRead" | "calls" | "messages" | "requests", number>;

/** It waits for the objects to finish telling each other. */
async function settledUsage(url: string): Promise<Usage> {
  for (let last: Usage | undefined; ; await sleep(100)) {
    const usage: Usage = await (await fetch(`${url}/meter`)).json();
    if (isDeepStrictEqual(usage, last)) return usage;
    last = usage;
  }
}

/** Each shard of the directory makes its tables for its first game, which would be counted against that game. */
export async function warmDirectory(url: string): Promise<void> {
  for (let game = 0; game < 60; game++) await (await fetch(`${url}/v1/games`, { method: "POST" })).arrayBuffer();
}

/** What `work` used, divided by `count`. */
export async function usageOf(url: string, count: number, work: () => Promise<unknown>): Promise<Usage> {
  const before = await settledUsage(url);
  await work();
  const after = await settledUsage(url);
  for (const name of Object.keys(after) as (keyof Usage)[]) after[name] = (after[name] - before[name]) / count;
  return after;
}
