// Players' keys, in the user's configuration folder and readable by them alone. Each has a file, so bots can start together.
import { createHash, randomUUID } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { handleId } from "../../competition/handles.ts";

/** This is a stored format, so fields may be added but never renamed or removed. */
export interface SavedKey {
  readonly url: string;
  readonly handle: string;
  readonly key?: string;
  /** The idempotency key of a registration that is under way. With it, a lost reply does not lose the handle. */
  readonly retryKey?: string;
}

/** Who is logged in on each server, and which server was last. */
interface Logins {
  readonly last?: string;
  readonly handles?: Readonly<Record<string, string>>;
}

const LOGINS = "logins.json";

export function configFolder(): string {
  const { XDG_CONFIG_HOME, APPDATA } = process.env;
  return join(XDG_CONFIG_HOME || (process.platform === "win32" && APPDATA) || join(homedir(), ".config"), "battleship");
}

export function savedKey(url: string, handle: string): SavedKey | undefined {
  return read(fileOf(url, handle));
}

export function saveKey(saved: SavedKey): void {
  write(fileOf(saved.url, saved.handle), saved);
}

export function lastServer(): string | undefined {
  return read<Logins>(LOGINS)?.last;
}

export function loggedInAs(url: string): string | undefined {
  return read<Logins>(LOGINS)?.handles?.[url];
}

export function noteLogin(url: string, handle: string): void {
  write(LOGINS, { last: url, handles: { ...read<Logins>(LOGINS)?.handles, [url]: handle } } satisfies Logins);
}

function fileOf(url: string, handle: string): string {
  return `key-${handleId(handle)}-${createHash("sha256").update(url).digest("hex").slice(0, 12)}.json`;
}

function read<T>(name: string): T | undefined {
  const path = join(configFolder(), name);
  try {
    return JSON.parse(readFileSync(path, "utf8"));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    // The parser's own message could quote a key.
    throw new Error(`${path} cannot be read. Mend it or move it away.`);
  }
}

/** A file is replaced whole or not at all. */
function write(name: string, value: object): void {
  const folder = configFolder();
  const draft = join(folder, `${randomUUID()}.new`);
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    writeFileSync(draft, `${JSON.stringify(value)}\n`, { mode: 0o600 });
    renameSync(draft, join(folder, name));
  } catch (error) {
    throw new Error(
      `Keys cannot be saved in ${folder} (${(error as NodeJS.ErrnoException).code}). Set XDG_CONFIG_HOME to another folder.`,
    );
  }
}
