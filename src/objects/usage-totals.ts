// Adding up use by day, which each shard of the directory does, and then the Worker over the shards.
import type { DayUsage } from "../protocol/wire/admin.ts";

export const DAYS_SHOWN = 90;
export const ADDRESSES_SHOWN = 20;

/** One total for each day, newest first. */
export function addUp(usages: readonly DayUsage[]): DayUsage[] {
  const totals = new Map<string, DayUsage>();
  for (const usage of usages) {
    const total = { ...usage };
    for (const name of ["games", "finished", "shots", "players", "rows"] as const)
      total[name] += totals.get(usage.day)?.[name] ?? 0;
    totals.set(usage.day, total);
  }
  return [...totals.values()].sort((a, b) => (a.day < b.day ? 1 : -1));
}
