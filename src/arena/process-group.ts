// A bot runs in a process group of its own, so that whatever it starts can be ended with it.
import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from "node:child_process";
import type { Program } from "./bot-spec.ts";

const SECRETS = /^(BATTLESHIP|CREATE|ADMIN)_KEY$/i;
const IS_WINDOWS = process.platform === "win32";

const running = new Set<ChildProcessWithoutNullStreams>();
process.on("exit", killAllGroups);

export function startGroup({ command, args, shell }: Program): ChildProcessWithoutNullStreams {
  const inherited = Object.entries(process.env).filter(([name]) => !SECRETS.test(name));
  const env = { ...Object.fromEntries(inherited), PYTHONUNBUFFERED: "1", PYTHONUTF8: "1" };
  const child = spawn(command, args, { shell, env, detached: !IS_WINDOWS, windowsHide: true });
  running.add(child);
  return child;
}

export function killGroup(child: ChildProcessWithoutNullStreams): void {
  if (!running.delete(child) || child.pid === undefined) return;
  try {
    if (IS_WINDOWS) spawnSync("taskkill", ["/pid", String(child.pid), "/t", "/f"], { windowsHide: true });
    else process.kill(-child.pid, "SIGKILL");
  } catch {
    // It has ended by itself.
  }
}

export function killAllGroups(): void {
  for (const child of running) killGroup(child);
}
