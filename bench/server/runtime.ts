import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import type { Readable } from "node:stream";
import { Miniflare, type MiniflareOptions } from "miniflare";
import { unstable_startWorker } from "wrangler";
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

/** The Worker or the floor as `npm start` runs it, behind Wrangler's proxy. */
export async function launchInWrangler(worker: "api" | "floor"): Promise<Server> {
  Object.assign(process.env, { WRANGLER_SEND_METRICS: "false", CLOUDFLARE_CF_FETCH_ENABLED: "false" });
  const floorConfig = join(scratchFolder(), "wrangler.json");
  const floor = {
    name: "floor",
    main: resolve(MODULES.floor[0]),
    compatibility_date: OPTIONS.compatibilityDate,
    durable_objects: { bindings: [{ name: "GAMES", class_name: "GameRoom" }] },
    migrations: [{ tag: "v1", new_sqlite_classes: ["GameRoom"] }],
  };
  writeFileSync(floorConfig, JSON.stringify(floor));
  const server = { hostname: "127.0.0.1", port: 0 };
  const started = await unstable_startWorker({
    config: worker === "api" ? "wrangler.toml" : floorConfig,
    dev: { server, persist: scratchFolder(), inspector: false, watch: false, logLevel: "error" },
  });
  return { url: (await started.url).origin, stop: () => started.dispose() };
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
