import { accessSync, constants, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";

const CAUSES: Readonly<Record<string, string>> = {
  EACCES: "this user may not read and write it",
  EPERM: "this user may not read and write it",
  EROFS: "it is on a read-only disk",
  ENOSPC: "the disk is full",
  EEXIST: "it is not a folder",
  ENOTDIR: "part of its path is not a folder",
};

/** Makes the folder if need be, and checks that all in it can be written, which the runtime would find out game by game. */
export function prepareFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    accessSync(folder, constants.R_OK | constants.W_OK | constants.X_OK);
    for (const objects of objectFolders(folder)) {
      for (const path of [objects, ...readdirSync(objects).map((name) => join(objects, name))]) {
        // A server that is running here may close a file meanwhile. The lock then gives the better message.
        if (existsSync(path)) accessSync(path, constants.R_OK | constants.W_OK);
      }
    }
  } catch (error) {
    const { code = "", path = folder, message } = error as NodeJS.ErrnoException;
    if (code === "ENOENT" && path.startsWith(`${folder}/-`)) return;
    const cause = (CAUSES[code] ?? message).replace(/\bit\b/, path === folder ? "it" : path);
    throw new Error(`Games cannot be kept in ${folder}: ${cause}. Mend that, or choose another folder with --data.`);
  }
}

/** The runtime leaves an empty database for each object that expired or was only asked for. It must not be running. */
export function removeEmptyDatabases(folder: string): void {
  for (const objects of objectFolders(folder)) {
    for (const name of readdirSync(objects).filter((each) => /^[0-9a-f]{64}\.sqlite$/.test(each))) {
      const path = join(objects, name);
      if (isEmpty(path)) for (const suffix of ["-wal", "-shm", ""]) rmSync(path + suffix, { force: true });
    }
  }
}

/** One for each class of object. */
function objectFolders(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && entry.name.startsWith("-"))
    .map(({ name }) => join(folder, name));
}

const PAGE_BYTES = 4096;

/** A database without tables is one page. A write-ahead log beside it may hold more, so then it is kept. */
function isEmpty(path: string): boolean {
  if (statSync(path).size > PAGE_BYTES || statSync(`${path}-wal`, { throwIfNoEntry: false })?.size) return false;
  const page = readFileSync(path);
  return (
    page.length === 0 ||
    (page.length === PAGE_BYTES && page.toString("latin1", 0, 15) === "SQLite format 3" && page.readUInt16BE(103) === 0)
  );
}
