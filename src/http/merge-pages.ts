import type { ShardPage } from "../objects/directory/rpc.ts";

/**
 * Makes one page of a list from a page of each shard. It ends where the first shard stopped looking, since that shard
 * may have rows which belong among the others' later ones.
 */
export function mergePages<Item>(
  pages: readonly ShardPage<Item>[],
  order: "newest first" | "oldest first",
  limit = Infinity,
): { items: Item[]; next: string | null } {
  const compare = (a: string, b: string): number => (a === b ? 0 : a < b === (order === "oldest first") ? -1 : 1);
  const [end = null] = pages.flatMap(({ reached }) => reached ?? []).sort(compare);
  const rows = pages
    .flatMap((page) => page.rows)
    .filter(({ place }) => end === null || compare(place, end) <= 0)
    .sort((a, b) => compare(a.place, b.place));
  return {
    items: rows.slice(0, limit).map(({ item }) => item),
    next: rows.length > limit ? rows[limit - 1].place : end,
  };
}
