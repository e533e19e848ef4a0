// Times the built command from outside, start-up included.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { millisecondsFor, printRatios, printTable, runParts } from "../figures.ts";
import { CLI, Serve } from "../serve.ts";
import { scratchFolder } from "../server/runtime.ts";

const TRIVIAL = "bench/arena/trivial.py";
/** Sampled, since the system's own peak is inherited from this process. */
const PRINT_MEMORY = `data:text/javascript,
  let peak = 0;
  setInterval(() => { peak = Math.max(peak, process.memoryUsage.rss()); }, 100).unref();
  process.on("exit", () => console.error(peak));`;
const ROUNDS = 3;
const run = promisify(execFile);

async function arena(games: number, jobs: number, ...more: string[]): Promise<{ ms: number; megabytes: number }> {
  const start = performance.now();
  const options = ["--games", String(games), "--jobs", String(jobs), "--seed", "bench", "--json"];
  const { stdout, stderr } = await run(process.execPath, ["--import", PRINT_MEMORY, CLI, "arena", ...more, ...options]);
  if (/"(timeout|crashed|illegal)": *[1-9]/.test(stdout)) throw new Error(`A bot had a fault. ${stderr}`);
  return { ms: performance.now() - start, megabytes: Number.parseInt(stderr, 10) / 2 ** 20 };
}

/** Writes each request when the answer to the last has come, and does nothing else. */
async function replay(requests: readonly Buffer[]): Promise<void> {
  const bot = spawn("python3", ["-u", TRIVIAL]);
  let sent = 0;
  const next = (): unknown => (sent < requests.length ? bot.stdin.write(requests[sent++]) : bot.stdin.end());
  bot.stdout.on("data", (data: Buffer) => data.at(-1) === 10 && next());
  next();
  await once(bot, "close");
}

async function moves(): Promise<void> {
  const games = 500;
  const log = join(scratchFolder(), "log");
  await arena(games, 1, TRIVIAL, "--log", log);
  const requests = (readFileSync(log, "utf8").match(/\{"type".*\n/g) ?? []).map((line) => Buffer.from(line));
  const server = new Serve();
  const { host } = new URL(await server.start());
  await printRatios(`Moves a second of a trivial Python bot, over ${games} games`, ROUNDS, {
    arena: async () => (requests.length * 1000) / (await arena(games, 1, TRIVIAL)).ms,
    "a bare loop": async () => (requests.length * 1000) / (await millisecondsFor(() => replay(requests))),
    async "HTTP, 50 games"() {
      const start = performance.now();
      const { stdout } = await run("python3", ["bench/arena/by-http.py", host, "50"]);
      return (Number(stdout) * 1000) / (performance.now() - start);
    },
  });
  server.kill();
}

async function jobs(): Promise<void> {
  const runs: [title: string, games: number, ...bots: string[]][] = [
    ["expert against hard", 2000, "expert", "hard"],
    ["a Python bot that thinks", 50, `python3 ${TRIVIAL} 20000`],
  ];
  for (const [title, games, ...bots] of runs) {
    await printRatios(`${games} games of ${title}, ms`, ROUNDS, {
      "--jobs 1": async () => (await arena(games, 1, ...bots)).ms,
      "--jobs 2": async () => (await arena(games, 2, ...bots)).ms,
    });
  }
}

async function scale(): Promise<void> {
  const rows: string[][] = [];
  for (const bots of [[TRIVIAL], ["hard", "medium"]]) {
    const report = ["--report", join(scratchFolder(), "report.html")];
    const [few, many] = [await arena(400, 1, ...bots, ...report), await arena(4000, 1, ...bots, ...report)];
    const figures = [few.ms / 1000, many.ms / few.ms, few.megabytes, many.megabytes / few.megabytes];
    rows.push([bots.join(" "), ...figures.map((figure) => figure.toFixed(2))]);
  }
  printTable("400 games, and 4,000 over that", ["Bots", "Seconds", "Ratio", "Peak memory, MB", "Ratio"], rows);
}

await runParts({ moves, jobs, scale });
