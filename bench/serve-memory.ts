// Whether `battleship serve` keeps its memory and its folder level. Run it after a build, with
// `npx tsx bench/serve-memory.ts games` for finished games, or `names` for players and puzzles that do not exist.
import { readdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { Battleship } from "../src/client/node.ts";
import { Serve } from "./serve.ts";
import { runtimeUnder } from "./server/runtime.ts";

const [kind = "games", total = "20000"] = process.argv.slice(2);
const REPORT_EVERY = 2000;
const AT_ONCE = 10;
/** A game stays awake for ten seconds, so memory follows the pace. A steady pace leaves only what is kept for good. */
const A_SECOND = kind === "games" ? 80 : 300;

const server = new Serve();
const api = new Battleship({ url: await server.start(), retries: 0 });

async function once(number: number): Promise<unknown> {
  if (kind === "games") {
    const { seat } = await api.create();
    await seat.fire("A1");
    return seat.concede();
  }
  if (number % 2 === 0) return api.puzzle(`none-${number}`);
  return api.player(`nobody${number}`).catch((error) => error.code === "not_found" || Promise.reject(error));
}

let first = 0;
for (let done = 0; done < Number(total); ) {
  await Promise.all([sleep((1000 * AT_ONCE) / A_SECOND), ...Array.from({ length: AT_ONCE }, () => once(done++))]);
  if (done % REPORT_EVERY > 0) continue;
  const { kilobytes } = runtimeUnder(server.pid);
  first ||= kilobytes;
  const files = readdirSync(server.data, { recursive: true }).length;
  console.log(
    `${done} ${kind}: ${Math.round(kilobytes / 1024)} MB (${(kilobytes / first).toFixed(2)}), ${files} files`,
  );
}
process.exit();
