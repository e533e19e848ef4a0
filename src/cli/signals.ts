import { readFileSync } from "node:fs";
import { constants } from "node:os";

/** Resolves at Ctrl-C, a request to terminate or a hang-up, with the exit status that is usual for it. */
export function stopSignal(): Promise<number> {
  return new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const)
      process.on(signal, () => resolve(128 + constants.signals[signal]));
    whenLauncherEnds(() => resolve(128 + constants.signals.SIGHUP));
  });
}

const CHECK_MS = 250;

/** npx runs a command through a shell, and a signal to npx reaches that shell at most. So the command watches them both. */
function whenLauncherEnds(react: () => void): void {
  const { npm_command, npm_lifecycle_script = "" } = process.env;
  if (npm_command !== "exec" || !/^["']?battleship\b/.test(npm_lifecycle_script)) return;
  const atStart = ancestors();
  setInterval(() => ancestors() === atStart || react(), CHECK_MS).unref();
}

/** A process whose parent ends is given another. Only Linux tells of the shell's parent. */
function ancestors(): string {
  try {
    const [, name, parent] = /\((.*)\) \S (\d+)/.exec(readFileSync(`/proc/${process.ppid}/stat`, "utf8")) ?? [];
    return `${process.ppid} ${/sh$/.test(name) ? parent : ""}`;
  } catch {
    return String(process.ppid);
  }
}
