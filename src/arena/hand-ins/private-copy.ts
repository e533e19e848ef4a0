// Copies a hand-in into a folder of the arena's own, with its archives unpacked. What is wrong with a hand-in is thrown.
import { isUtf8 } from "node:buffer";
import { chmodSync, lstatSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { buffer } from "node:stream/consumers";
import type { Upload } from "../programs/bot-spec.ts";
import { languageOf } from "../programs/languages.ts";
import { isClutter, leadsWithin, pathsIn } from "./files.ts";

const MAX_MEGABYTES = 100;
const MAX_FILES = 10_000;
/** Archives often lose the permission to execute, and under root a sandbox runs as another user. */
const MODE = 0o755;

export function isZip(name: string): boolean {
  return /\.zip$/i.test(name);
}

/** Whether the program is still in a zip. A zip beside sources is the bot's own data, or an old version, and stays packed. */
export function isPacked(names: readonly string[]): boolean {
  return names.some(isZip) && !names.some((name) => languageOf(name) || name === "run");
}

export class PrivateCopy {
  readonly #root: string;
  readonly #folders = new Set<string>(["."]);
  #files = 0;
  #bytes = 0;

  /** `root` is an empty folder. */
  constructor(root: string) {
    this.#root = root;
    chmodSync(root, MODE);
  }

  async addFolder(folder: string): Promise<void> {
    const names: string[] = [];
    for (const path of pathsIn(folder, { skips: isClutter, follows: (link) => leadsWithin(link, folder) })) {
      if (path.endsWith("/")) this.#addSubfolder(path.slice(0, -1));
      else if (names.push(path) > MAX_FILES) break;
    }
    await this.#addAll(names.map((name) => ({ name, file: join(folder, name) })));
  }

  async addUploads(uploads: readonly Upload[]): Promise<void> {
    for (const { file, name } of uploads)
      if (lstatSync(file).isSymbolicLink() && !leadsWithin(file, dirname(file)))
        throw new Error(`${name} is a link to a file elsewhere, which is not followed.`);
    await this.#addAll(uploads);
  }

  async #addAll(files: readonly Upload[]): Promise<void> {
    const unpacks = isPacked(files.map(({ name }) => name));
    for (const { file, name } of files) {
      if (unpacks && isZip(name)) await this.#unpack(file, name);
      else this.#write(this.#admit(name, statSync(file).size), readFileSync(file));
    }
  }

  /** The library refuses an entry that points outside, and one that holds more than it declares. A link becomes a plain file. */
  async #unpack(file: string, name: string): Promise<void> {
    const { default: yauzl } = await import("yauzl");
    try {
      const zip = await yauzl.openPromise(file);
      for await (const entry of zip.eachEntry()) {
        // macOS and Linux write names in UTF-8 without saying so.
        const path = isUtf8(entry.fileNameRaw) ? entry.fileNameRaw.toString().replaceAll("\\", "/") : entry.fileName;
        const problem = yauzl.validateFileName(path);
        if (problem) throw new Error(problem);
        if (path.split("/").some(isClutter)) continue;
        if (path.endsWith("/")) this.#addSubfolder(path.slice(0, -1));
        else
          this.#write(this.#admit(path, entry.uncompressedSize), await buffer(await zip.openReadStreamPromise(entry)));
      }
    } catch (error) {
      const cause = (error as Error).message.replace(/^(invalid relative|absolute) path/, "An entry points outside it");
      throw new Error(`${name} cannot be unpacked. ${cause}`);
    }
  }

  /** Counts a file against the limits before it is read, and gives the place for it. */
  #admit(path: string, bytes: number): string {
    this.#bytes += bytes;
    if (this.#bytes > MAX_MEGABYTES * 2 ** 20) throw new Error(`Its files take over ${MAX_MEGABYTES} MB.`);
    if (++this.#files > MAX_FILES) throw new Error(`It has over ${MAX_FILES.toLocaleString("en")} files.`);
    this.#addSubfolder(posix.dirname(path));
    return join(this.#root, path);
  }

  #write(file: string, bytes: Buffer): void {
    writeFileSync(file, bytes);
    chmodSync(file, MODE);
  }

  #addSubfolder(path: string): void {
    if (this.#folders.has(path)) return;
    if (this.#folders.add(path).size > MAX_FILES)
      throw new Error(`It has over ${MAX_FILES.toLocaleString("en")} folders.`);
    this.#addSubfolder(posix.dirname(path));
    mkdirSync(join(this.#root, path), { recursive: true });
    chmodSync(join(this.#root, path), MODE);
  }
}
