// A bot or a compiler runs in a process group of its own, so that whatever it starts can be ended with it.
import type { ChildProcessWithoutNullStreams } from "node:child_process";
import spawn from "cross-spawn";

export interface Program {
  readonly command: string;
  readonly args: readonly string[];
  /** The command is a whole line for the shell. Otherwise it is a path, which may have spaces in it. */
  readonly shell?: boolean;
  /** The folder to run in, if that is not the current one. */
  readonly cwd?: string;
}

export const IS_WINDOWS = process.platform === "win32";

const SECRETS = /^(BATTLESHIP|CREATE|ADMIN)_KEY$/i;
/** Python is to send each line at once, in UTF-8, and to leave no cache in a bot's folder. */
const PYTHON_SETTINGS = { PYTHONUNBUFFERED: "1", PYTHONUTF8: "1", PYTHONDONTWRITEBYTECODE: "1" };

const running = new Set<ChildProcessWithoutNullStreams>();
process.on("exit", killAllGroups);

export function startGroup({ command, args, shell, cwd }: Program): ChildProcessWithoutNullStreams {
  const inherited = Object.entries(process.env).filter(([name]) => !SECRETS.test(name));
  const env = { ...Object.fromEntries(inherited), ...PYTHON_SETTINGS };
  const options = { shell, cwd, env, detached: !IS_WINDOWS, windowsHide: true };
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
