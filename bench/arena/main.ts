// Times the built command from outside, start-up included.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { millisecondsFor, printRatios, printTable, runParts } from "../figures.ts";
import { CLI, Serve } from "../serve.ts";
import { scratchFolder } from "../server/runtime.ts";
import { writeClass } from "./hand-ins.ts";

const TRIVIAL = "bench/arena/trivial.py";
/** Sampled, since the system's own peak is inherited from this process. */
const PRINT_MEMORY = `data:text/javascript,
  let peak = 0;
  setInterval(() => { peak = Math.max(peak, process.memoryUsage.rss()); }, 100).unref();
  process.on("exit", () => console.error(peak));`;
const ROUNDS = 3;
const run = promisify(execFile);

interface Timed {
  readonly ms: number;
  readonly megabytes: number;
  readonly standings: readonly { readonly shots: number }[];
}

async function arena(games: number, jobs: number, ...more: string[]): Promise<Timed> {
  const start = performance.now();
  const options = ["--games", String(games), "--jobs", String(jobs), "--seed", "bench", "--json"];
  const { stdout, stderr } = await run(process.execPath, ["--import", PRINT_MEMORY, CLI, "arena", ...more, ...options]);
  if (/"(timeout|crashed|illegal)": *[1-9]/.test(stdout)) throw new Error(`A bot had a fault. ${stderr}`);
  const megabytes = Number(stderr.trim().split("\n").at(-1)) / 2 ** 20;
  return { ms: performance.now() - start, megabytes, standings: JSON.parse(stdout).standings };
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
  await printRatios(`Moves a second of a trivial Python bot, over ${games} games`, ROUNDS, {
    arena: async () => (requests.length * 1000) / (await arena(games, 1, TRIVIAL, "--trust")).ms,
    "a bare loop": async () => (requests.length * 1000) / (await millisecondsFor(() => replay(requests))),
  });
}

async function http(): Promise<void> {
  const server = new Serve();
  const { host } = new URL(await server.start());
  await printRatios("Moves a second of the same bot", ROUNDS, {
    async "the arena, 500 games"() {
      const { ms, standings } = await arena(500, 1, TRIVIAL, "--trust");
      return (500 * standings[0].shots * 1000) / ms;
    },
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

/** Each starter is given as a folder, and its build is part of the time. */
async function sandbox(): Promise<void> {
  for (const [kind, games] of Object.entries({ py: 300, mjs: 300, c: 1000, java: 300, rs: 1000 })) {
    const folder = scratchFolder();
    copyFileSync(`bots/starter.${kind}`, join(folder, `bot.${kind}`));
    await printRatios(`Games a second of starter.${kind}, over ${games} games`, ROUNDS, {
      "in the sandbox": async () => (games * 1000) / (await arena(games, 1, folder)).ms,
      "--trust": async () => (games * 1000) / (await arena(games, 1, folder, "--trust")).ms,
    });
  }
}

async function wholeClass(): Promise<void> {
  const [handIns, out] = [writeClass(scratchFolder()), scratchFolder()];
  const bots = readdirSync(handIns).map((name) => join(handIns, name));
  const grade = async (...more: string[]): Promise<number> =>
    (await arena(2, 2, ...bots, "--csv", join(out, "grades.csv"), "--feedback", out, ...more)).ms;
  await printRatios("A class of 30 in five languages, 2 games a pair, ms", ROUNDS, {
    "in the sandbox": () => grade(),
    "--trust": () => grade("--trust"),
  });
}

await runParts({ moves, http, jobs, scale, sandbox, class: wholeClass });
