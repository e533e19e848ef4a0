import { readFileSync } from "node:fs";
import { packagePath } from "../cli/package.ts";
import type { WorkerDescription } from "../gateway/options.ts";
import { resolveTestSettings, type TestOptions } from "./settings.ts";

/** A part of Miniflare's `WorkerOptions`, spelled out so that the package does not depend on Miniflare. */
export interface BattleshipWorkerOptions extends WorkerDescription {
  readonly name: "battleship";
  readonly modulesRoot: string;
  readonly modules: { type: "ESModule"; path: string }[];
  readonly bindings: Record<string, string>;
}

/** The first is the main one. */
const MODULES = ["test-worker-main", "test-worker", "worker"];

/**
 * The API as a Miniflare worker named `battleship`. It has no pages and no rate limit.
 * To move its clock on, POST a number of seconds to its path `/testing/advance`.
 * @example new Miniflare({ workers: [{ ...own, serviceBindings: { API: "battleship" } }, workerOptions()] });
 */
export function workerOptions({ settings }: TestOptions = {}): BattleshipWorkerOptions {
  const description: WorkerDescription = JSON.parse(readFileSync(packagePath("dist/server/worker.json"), "utf8"));
  return {
    name: "battleship",
    ...description,
    modulesRoot: packagePath("dist/server"),
    modules: MODULES.map((name) => ({ type: "ESModule", path: packagePath(`dist/server/${name}.js`) })),
    bindings: resolveTestSettings(settings),
  };
}
