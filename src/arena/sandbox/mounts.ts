// The files that a sandbox sees: the system and the toolchains to read, and a copy of the bot's own to change.
import { lstatSync, readlinkSync, realpathSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { dirname, resolve } from "node:path";
import { isWithin, statOf } from "../hand-ins/files.ts";
import { MAX_DISK_MB, MEGABYTE } from "./limits.ts";
import type { Toolchain } from "./toolchains.ts";

/** What one bot's sandbox holds. Each folder has the same path inside as outside. */
export interface Contents {
  /** The bot's files, of which each process gets a copy in memory. */
  readonly root: string;
  /** The folder to run in. */
  readonly folder: string;
  /** Where it is built. Only the compiler can write there. */
  readonly out?: { readonly folder: string; readonly isWritable: boolean };
  readonly toolchains: readonly Toolchain[];
}

/** Where the bot's files are shown, to be copied from. */
export const ORIGINALS = "/originals";

const SYSTEM = "/usr /etc /bin /sbin /lib /lib32 /lib64 /nix/store /home/linuxbrew/.linuxbrew".split(" ");
/** The system needs these, so they are not hidden for a secret that lies directly in one of them. */
const SYSTEM_FOLDER = /^\/usr(\/local)?(\/(s?bin|lib\w*|share|include))?$/;

/** The user's own folders, and those of the run's files. In a container they are often under /usr, which is shown. */
export function foldersToHide(secrets: readonly string[]): string[] {
  const folders = [process.cwd(), homedir(), tmpdir(), ...secrets].flatMap((path) => {
    const whole = statOf(path) ? realpathSync(path) : resolve(path);
    const folder = statOf(whole)?.isDirectory() ? whole : dirname(whole);
    return statOf(folder) ? realpathSync(folder) : [];
  });
  return [...new Set(folders)].filter((folder) => !SYSTEM_FOLDER.test(folder));
}

/** bubblewrap's options for the files. `writable` are the folders that become empty file systems in memory. */
export function mountsFor(
  { root, out, toolchains }: Contents,
  writable: readonly string[],
  secretFolders: readonly string[],
): string[] {
  const system = SYSTEM.filter(statOf);
  const needed = [...new Set(toolchains.flatMap(({ paths }) => paths))];
  const shown = [...system, ...needed];
  const hidden = secretFolders.filter((folder) => liesIn(folder, shown) && !shown.includes(folder));
  const outermostHidden = hidden.filter((folder) => !liesIn(folder, hidden));
  const bound = needed.filter((path) => !system.includes(path) && isOutOfSight(path, shown, outermostHidden));

  const size = `${2 * MAX_DISK_MB * MEGABYTE}`;
  const mounts: (readonly [path: string, ...args: string[]])[] = [
    ...system.map((path) =>
      lstatSync(path).isSymbolicLink() ? mount(path, "--symlink", readlinkSync(path)) : mount(path, "--ro-bind", path),
    ),
    mount("/proc", "--proc"),
    mount("/dev", "--dev"),
    mount(ORIGINALS, "--ro-bind", root),
    ...writable.map((path) => mount(path, "--perms", "1777", "--size", size, "--tmpfs")),
    mount(root, "--perms", "0777", "--dir"),
    ...outermostHidden.map((path) => mount(path, "--tmpfs")),
    ...bound.map((path) => mount(path, "--ro-bind", path)),
    ...(out ? [mount(out.folder, out.isWritable ? "--bind" : "--ro-bind", out.folder)] : []),
  ];
  // A deeper mount must come after the one that it lies in. Left to itself, bubblewrap would make the folders on the
  // way to it for their owner alone, who under root is not the bot.
  const inOrder = mounts.sort(([a], [b]) => a.length - b.length);
  return [
    ...inOrder.flatMap(([path, ...args]) => ["--dir", dirname(path), ...args, path]),
    ...["/", "/dev", ...outermostHidden].flatMap((path) => ["--remount-ro", path]),
  ];
}

function mount(path: string, ...args: string[]): readonly [string, ...string[]] {
  return [path, ...args];
}

/** Whether a path is strictly inside one of these folders. */
function liesIn(path: string, folders: readonly string[]): boolean {
  return folders.some((folder) => folder !== path && isWithin(path, folder));
}

/** Whether a path needs a mount of its own, because the nearest mount around it hides it, or there is none. */
function isOutOfSight(path: string, shown: readonly string[], hidden: readonly string[]): boolean {
  const [nearest] = [...shown, ...hidden].filter((each) => liesIn(path, [each])).sort((a, b) => b.length - a.length);
  return nearest === undefined || hidden.includes(nearest);
}
