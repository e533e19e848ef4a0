// Lists the files of a hand-in.
import { readdirSync, realpathSync, type Stats, statSync } from "node:fs";
import { join, sep } from "node:path";

/** What systems, editors and tools leave among a student's files. */
const CLUTTER = /^(__MACOSX|\.DS_Store|\._.*|\.git|\.idea|\.?venv|__pycache__|Thumbs\.db|desktop\.ini)$/i;
const MAX_FILES_LISTED = 8;

export function isClutter(name: string): boolean {
  return CLUTTER.test(name);
}

/** Whether `path` is `folder` or lies in it. Both are whole paths. */
export function isWithin(path: string, folder: string): boolean {
  return (path + sep).startsWith(join(folder, sep));
}

export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

/** Whether a link leads to a file inside `folder`. */
export function leadsWithin(link: string, folder: string): boolean {
  return statOf(link)?.isFile() === true && isWithin(realpathSync(link), realpathSync(folder));
}

export interface Listing {
  /** Says by its name whether a file or a folder is left out. */
  readonly skips: (name: string) => boolean;
  /** Says by its whole path whether a link counts as the file that it leads to. */
  readonly follows: (link: string) => boolean;
}

/** The paths in a folder at any depth, with `/` between their parts and after each subfolder's. */
export function* pathsIn(root: string, listing: Listing, folder = ""): Generator<string> {
  for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
    const path = folder + entry.name;
    if (listing.skips(entry.name)) continue;
    if (entry.isDirectory()) {
      yield `${path}/`;
      yield* pathsIn(root, listing, `${path}/`);
    } else if (entry.isFile() || (entry.isSymbolicLink() && listing.follows(join(root, path)))) yield path;
  }
}

/** The files among which a bot's own code is looked for. */
export function ownFilesIn(root: string): string[] {
  const skips = (name: string): boolean => isClutter(name) || name.startsWith(".") || name === "node_modules";
  const paths = pathsIn(root, { skips, follows: (link) => statOf(link)?.isFile() === true });
  return [...paths].filter((path) => !path.endsWith("/")).sort();
}

export function listOf(names: readonly string[]): string {
  return [...names.slice(0, MAX_FILES_LISTED), ...(names.length > MAX_FILES_LISTED ? ["…"] : [])].join(", ");
}
