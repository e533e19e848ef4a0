import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { findOnPath } from "../../src/arena/programs/process-group.ts";

/** Writes files, by their paths, into a new folder inside `parent`. Gives a function from such a path to the whole one. */
export function writeTree(parent, files = {}) {
  const root = mkdtempSync(join(parent, "tree-"));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  return (path = "") => join(root, path);
}

/** A Python bot that fires at the first untried cells, and runs `each` before every answer. */
export const sweeper = (each = "pass") => `import json, os, sys, time
fired = 0
for line in sys.stdin:
    request = json.loads(line)
    grid = request.get("grid", [])
    untried = [chr(65 + c) + str(r + 1) for r, row in enumerate(grid) for c, mark in enumerate(row) if mark == "~"]
    fired += bool(grid)
    ${each}
    print(" ".join(untried[: request["count"]]) if grid else "random", flush=True)
`;

export const NO_FAULTS = { timeout: 0, crashed: 0, illegal: 0 };

export const isInstalled = (tool) => findOnPath(tool) !== undefined;

export const HAS_SANDBOX =
  spawnSync("bwrap", "--unshare-all --unshare-user --disable-userns --ro-bind / / --proc /proc true".split(" "))
    .status === 0;

/** The flags for a run whose bots behave the same in a sandbox and out of one. */
export const SANDBOX_OR_TRUST = HAS_SANDBOX ? [] : ["--trust"];
