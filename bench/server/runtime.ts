import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { Readable } from "node:stream";
import { Miniflare, type MiniflareOptions } from "miniflare";
import { workerOptions } from "../../scripts/miniflare-options.ts";
import type { Server } from "../../src/cli/serve/private-server.ts";

const BUNDLE = "dist/server/worker.js";
const MODULES = {
  api: [BUNDLE],
  metered: ["bench/server/metered.js", BUNDLE],
  floor: ["bench/server/floor.js"],
  // Another build's bundle to compare with, such as the last release's dist/server/worker.js.
  baseline: [process.env.BENCH_BASELINE ?? BUNDLE],
};
const OPTIONS = workerOptions();
const baselineCode = readFileSync(MODULES.baseline[0], "utf8");
/** These two lack some of the classes that wrangler.toml binds. */
const OBJECTS: Partial<Record<keyof typeof MODULES, object>> = {
  floor: { GAMES: OPTIONS.durableObjects.GAMES },
  baseline: Object.fromEntries(
    Object.entries(OPTIONS.durableObjects).filter(([, { className }]) => baselineCode.includes(` as ${className}`)),
  ),
};

export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "battleship-bench-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Every Worker gets the same settings and a store on the same disk, without the pages. */
export async function launch(worker: keyof typeof MODULES, data = scratchFolder()): Promise<Server> {
  const miniflare = new Miniflare({
    ...OPTIONS,
    durableObjects: OBJECTS[worker] ?? OPTIONS.durableObjects,
    bindings: { WEBHOOK_HOSTS: "127.0.0.1" },
    durableObjectsPersist: data,
    modulesRoot: worker === "baseline" ? dirname(MODULES.baseline[0]) : ".",
    modules: MODULES[worker].map((path) => ({ type: "ESModule", path })),
    handleRuntimeStdio: (...streams: Readable[]) => streams.map((stream) => stream.resume()),
  } as MiniflareOptions);
  return { url: (await miniflare.ready).origin, stop: () => miniflare.dispose() };
}

export async function withServer<T>(
  worker: keyof typeof MODULES,
  work: (url: string) => Promise<T>,
  data?: string,
): Promise<T> {
  const server = await launch(worker, data);
  try {
    return await work(server.url);
  } finally {
    await server.stop();
  }
}

/** The runtime that a process started, and its resident memory. */
export function runtimeUnder(parent: number | undefined): { pid: number; kilobytes: number } {
  const processes = execFileSync("ps", ["-A", "-o", "ppid=,pid=,rss=,comm="], { encoding: "utf8" }).trim().split("\n");
  const [[, pid, kilobytes]] = processes
    .map((line) => line.trim().split(/\s+/))
    .filter(([ppid, , , name]) => Number(ppid) === parent && name.endsWith("workerd"));
  return { pid: Number(pid), kilobytes: Number(kilobytes) };
}
