// The hall with a crowd of pages, each of which follows it as the site does.
import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Battleship } from "../../src/client/node.ts";
import { printTable, quantile, times } from "../figures.ts";
import { Serve } from "../serve.ts";

const CROWDS = [100, 1000];
const CHANGES_A_SECOND = 20;
const SECONDS = 8;
const LISTED = { opponent: "human", listed: true, rules: { turnSeconds: 86_400 } } as const;

export async function hall(): Promise<void> {
  const server = new Serve();
  const api = new Battleship({ url: await server.start() });
  for (let nth = 0; nth < 50; nth++) await api.create(LISTED);
  const rows = [];
  for (const pages of CROWDS) rows.push([pages, ...(await followWith(api, pages))]);
  server.kill();
  const header = ["Pages", "Reads a second for each", "Median delay, ms", "Longest delay, ms"];
  printTable(`The hall, with full lists and ${CHANGES_A_SECOND} changes a second`, header, rows);
}

/** A delay runs from the reply that created a game until a page has a version of the hall with that game in it. */
async function followWith(api: Battleship, pages: number): Promise<(number | string)[]> {
  const stop = new AbortController();
  setMaxListeners(0, stop.signal);
  await sleep(1000);
  const { version: first } = await api.hall().read();
  const changedAt: number[] = [];
  const delays: number[] = [];
  const seen = times(pages, () => -1);
  let reads = 0;
  const following = times(pages, async (page) => {
    await sleep(page * 3);
    for await (const { version } of api.hall().follow({ signal: stop.signal })) {
      const news = changedAt.slice(Math.max(0, seen[page]), version - first);
      delays.push(...news.map((time) => performance.now() - time));
      seen[page] = version - first;
      reads++;
    }
  });
  while (seen.includes(-1)) await sleep(100);
  reads = 0;
  const changes = SECONDS * CHANGES_A_SECOND;
  await Promise.all(
    times(changes, async (nth) => {
      await sleep((nth * 1000) / CHANGES_A_SECOND);
      await api.create(LISTED);
      changedAt.push(performance.now());
    }),
  );
  while (seen.some((count) => count < changes)) await sleep(100);
  stop.abort();
  await Promise.all(following);
  return [(reads / pages / SECONDS).toFixed(1), ...[0.5, 1].map((share) => Math.round(quantile(delays, share)))];
}
