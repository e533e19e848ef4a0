import { type ChildProcess, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import type { Readable } from "node:stream";
import { Miniflare, type MiniflareOptions } from "miniflare";
import { workerOptions } from "../../scripts/miniflare-options.ts";
import { Battleship, type OperatorClient } from "../../src/client/node.ts";
import { CLI } from "../serve.ts";
import { scratchFolder } from "../server/runtime.ts";

/** Every server and command that this process starts inherits it. */
const ADMIN_KEY = randomUUID();
process.env.ADMIN_KEY = ADMIN_KEY;

const BUNDLE = "dist/server/worker.js";

export function operatorAt(url: string): OperatorClient {
  return new Battleship({ url }).operator(ADMIN_KEY);
}

export interface Variant {
  readonly isMetered?: boolean;
  readonly hasDirectory?: boolean;
}

/** The deployable bundle on Miniflare, with DAILY_GAMES in force but out of reach, and no rate limit. */
export async function withWorker<T>(
  { isMetered, hasDirectory = true }: Variant,
  work: (url: string) => Promise<T>,
): Promise<T> {
  const options = workerOptions();
  const { DIRECTORY, ...others } = options.durableObjects;
  const miniflare = new Miniflare({
    ...options,
    ratelimits: {},
    durableObjects: hasDirectory ? { ...others, DIRECTORY } : others,
    bindings: { ADMIN_KEY, WEBHOOK_HOSTS: "127.0.0.1", DAILY_GAMES: 1e9 },
    durableObjectsPersist: scratchFolder(),
    modulesRoot: ".",
    modules: [...(isMetered ? ["bench/operator/metered.js"] : []), BUNDLE].map((path) => ({ type: "ESModule", path })),
    handleRuntimeStdio: (...streams: Readable[]) => streams.map((stream) => stream.resume()),
  } as MiniflareOptions);
  try {
    return await work((await miniflare.ready).origin);
  } finally {
    await miniflare.dispose();
  }
}

/** A client whose requests seem to come from an address, so that they count against DAILY_GAMES. */
export function visitorAt(url: string): Battleship {
  return new Battleship({
    url,
    fetch: (address, init) => {
      const headers = new Headers(init.headers);
      headers.set("CF-Connecting-IP", "203.0.113.9");
      return fetch(address, { ...init, headers });
    },
  });
}

/** Runs `battleship backup` or `restore`. */
export function transfer(
  verb: "backup" | "restore",
  file: string,
  url: string,
): { child: ChildProcess; succeeded: Promise<boolean> } {
  const child = spawn(process.execPath, [CLI, verb, file, "--url", url], { stdio: ["ignore", "ignore", "inherit"] });
  return { child, succeeded: once(child, "exit").then(([code]) => code === 0) };
}

/** Does the work `count` times, sixteen at once. */
export async function inParallel(count: number, work: () => Promise<unknown>): Promise<void> {
  let started = 0;
  const worker = async (): Promise<void> => {
    while (started++ < count) await work();
  };
  await Promise.all(Array.from({ length: 16 }, worker));
}
