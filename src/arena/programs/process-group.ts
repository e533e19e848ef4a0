// A bot or a compiler runs in a process group of its own, so that whatever it starts can be ended with it.
import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import spawn from "cross-spawn";
import type { Limits } from "../sandbox/limits.ts";

export interface Program {
  readonly command: string;
  readonly args: readonly string[];
  /** The command is a whole line for the shell. Otherwise it is a path, which may have spaces in it. */
  readonly shell?: boolean;
  /** The folder to run in, if that is not the current one. */
  readonly cwd?: string;
  /** All of its variables, if it is not to inherit the user's. */
  readonly env?: Readonly<Record<string, string>>;
  /** It is a sandbox, which whoever starts it must hold to these with a `LimitWatch`. */
  readonly limits?: Limits;
}

export const IS_WINDOWS = process.platform === "win32";

const SECRETS = /^(BATTLESHIP|CREATE|ADMIN)_KEY$/i;
/** Python is to send each line at once, in UTF-8, and to leave no cache in a bot's folder. */
const PYTHON_SETTINGS = { PYTHONUNBUFFERED: "1", PYTHONUTF8: "1", PYTHONDONTWRITEBYTECODE: "1" };

const running = new Set<ChildProcessWithoutNullStreams>();
process.on("exit", killAllGroups);

export function findOnPath(command: string): string | undefined {
  const names = IS_WINDOWS ? [`${command}.exe`, `${command}.cmd`, `${command}.bat`] : [command];
  const folders = (process.env.PATH ?? "").split(delimiter).filter((folder) => isAbsolute(folder));
  return folders.flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync);
}

export function startGroup({ command, args, shell, cwd, env: own, limits }: Program): ChildProcessWithoutNullStreams {
  const inherited = Object.entries(process.env).filter(([name]) => !SECRETS.test(name));
  const env = { ...(own ?? Object.fromEntries(inherited)), ...PYTHON_SETTINGS };
  // A sandbox has two more pipes, for its `LimitWatch`.
  const stdio = Array<"pipe">(limits ? 5 : 3).fill("pipe");
  const options = { shell, cwd, env, stdio, detached: !IS_WINDOWS, windowsHide: true };
  const child = spawn(command, args, options) as ChildProcessWithoutNullStreams;
  running.add(child);
  return child;
}

export function killGroup(child: ChildProcessWithoutNullStreams): void {
  const { pid, exitCode, signalCode } = child;
  if (!running.delete(child) || pid === undefined) return;
  if (IS_WINDOWS) {
    // Once a process has exited, Windows may give its id to another program.
    if (exitCode === null && signalCode === null)
      spawn.sync("taskkill", ["/pid", String(pid), "/t", "/f"], { windowsHide: true });
    return;
  }
  try {
    process.kill(-pid, "SIGKILL");
  } catch {
    // The whole group has ended by itself.
  }
}

export function killAllGroups(): void {
  for (const child of running) killGroup(child);
}
