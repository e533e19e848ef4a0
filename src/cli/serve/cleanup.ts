import { type ChildProcess, spawn } from "node:child_process";
import { rmSync } from "node:fs";
import type { Socket } from "node:net";

/** Waits for the end of its input, kills the process $1, and removes the folder $2 if there is one. */
const WATCHER_SCRIPT = 'read _; kill -9 "$1"; [ -z "$2" ] || rm -rf "$2" || { sleep 1; rm -rf "$2"; }';

/** Makes sure that neither a child nor its temporary folder outlives this process, however this process ends. */
export function endWithThisProcess(child: ChildProcess, temporaryFolder?: string): void {
  const watcher = startWatcher(child, temporaryFolder);
  const cleanUp = (): void => {
    process.off("exit", cleanUp);
    child.kill("SIGKILL");
    if (temporaryFolder) rmSync(temporaryFolder, { recursive: true, force: true, maxRetries: 3 });
  };
  // On this process's exit the watcher is left to finish, in case the child wrote a last file as it was being killed.
  process.on("exit", cleanUp);
  for (const event of ["exit", "error"]) {
    child.once(event, () => {
      cleanUp();
      watcher?.kill("SIGKILL");
    });
  }
}

/**
 * A process that is killed outright runs no handler, but its pipes close, and a shell that reads one of them can notice.
 * Windows has no such shell, and ends a process's children by itself.
 */
function startWatcher({ pid }: ChildProcess, folder = ""): ChildProcess | undefined {
  if (process.platform === "win32" || pid === undefined) return undefined;
  // It is detached, so that a signal to this process's whole group does not reach it.
  const watcher = spawn("/bin/sh", ["-c", WATCHER_SCRIPT, "sh", String(pid), folder], {
    stdio: ["pipe", "ignore", "ignore"],
    detached: true,
  });
  watcher.unref();
  (watcher.stdin as Socket).unref();
  return watcher;
}
