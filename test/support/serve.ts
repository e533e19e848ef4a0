// Runs the built `battleship serve`. Each server is stopped when its test ends.
import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { vi } from "vitest";
import { Battleship } from "../../src/client/node.ts";
import { battleship, launch } from "./command.ts";
import { useFolder } from "./folder.ts";

export const scratch = useFolder();
let folders = 0;
export const newFolder = () => join(scratch, `data ${folders++}`);
export const until = (check, timeout = 20_000) => vi.waitFor(check, { timeout, interval: 100 });
export const serveArgs = (data, ...flags) => ["serve", "--port", "0", "--data", data, ...flags];

export async function started(run) {
  const [url] = await run.says(/http:\/\/127\.0\.0\.\d+:\d+/);
  return { run, url, api: new Battleship({ url, retries: 0 }) };
}

export const serve = (data = newFolder(), flags = [], env = {}) => started(battleship(serveArgs(data, ...flags), env));

/** Starts a server from a shell that has first run `setUp`, which has the folder as $0. `wrapper` runs that shell. */
export function serveAfter(setUp, data = newFolder(), wrapper = []) {
  const shell = ["sh", "-ec", `${setUp}; exec "$@"`, data, process.execPath, "dist/lib/cli.js", ...serveArgs(data)];
  const [program, ...args] = [...wrapper, ...shell];
  return started(launch(program, args));
}

/** Whether a test can have mounts and a network of its own. That takes Linux, and some containers forbid it. */
export const canIsolate = spawnSync("unshare", ["-Urmn", "mount", "-t", "tmpfs", "tmpfs", scratch]).status === 0;

/** The processes that are running below one, as "pid name". */
export function descendants(root) {
  const all = execFileSync("ps", ["-A", "-o", "pid=,ppid=,stat=,comm="], { encoding: "utf8" }).trim().split("\n");
  const rows = all.map((line) => line.trim().split(/\s+/)).filter(([, , state]) => !state.startsWith("Z"));
  const below = (pid) => rows.filter(([, parent]) => parent === String(pid)).flatMap((row) => [row, ...below(row[0])]);
  return (root ? below(root) : rows).map(([pid, , , name]) => `${pid} ${name}`);
}

/** The id of a server's workerd. */
export const runtimeOf = ({ child }) =>
  Number.parseInt(
    descendants(child.pid).find((each) => each.endsWith("workerd")),
    10,
  );
