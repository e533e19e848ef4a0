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

/**
 * The API as a Miniflare worker named `battleship`. It has no pages and no rate limit, and its clock cannot be moved.
 * @example new Miniflare({ workers: [{ ...own, serviceBindings: { API: "battleship" } }, workerOptions()] });
 */
export function workerOptions({ settings }: TestOptions = {}): BattleshipWorkerOptions {
  const description: WorkerDescription = JSON.parse(readFileSync(packagePath("dist/server/worker.json"), "utf8"));
  return {
    name: "battleship",
    ...description,
    modulesRoot: packagePath("dist/server"),
    modules: [{ type: "ESModule", path: packagePath("dist/server/worker.js") }],
    bindings: resolveTestSettings(settings),
  };
}
