// Copies and builds are kept under one temporary folder, which is removed however the command ends.
import { spawn } from "node:child_process";
import { chmodSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import type { Socket } from "node:net";
import { tmpdir } from "node:os";
import { join, sep } from "node:path";
import { IS_WINDOWS } from "./process-group.ts";

let scratch: string | undefined;

/** Under root a sandbox runs as another user, so the folder is open to all. The one that it lies in is closed. */
export function newScratchFolder(): string {
  scratch ??= makeScratch();
  const folder = mkdtempSync(scratch + sep);
  chmodSync(folder, 0o777);
  return folder;
}

function makeScratch(): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "battleship-bots-")));
  // Windows holds on to a program's file for a moment after it is killed.
  process.on("exit", () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  if (IS_WINDOWS) return folder;
  // A command that is killed outright cannot tidy up, so a shell waits for the end of a pipe from it and does so.
  const script = 'read -r _; rm -rf "$0"';
  const tidier = spawn("/bin/sh", ["-c", script, folder], { detached: true, stdio: ["pipe", "ignore", "ignore"] });
  tidier.unref();
  (tidier.stdin as Socket).unref();
  return folder;
}
