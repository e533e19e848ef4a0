// A backup's file: JSON Lines under gzip. A header comes first, then a line for each object, and then their count.
import { randomUUID } from "node:crypto";
import { createWriteStream } from "node:fs";
import { type FileHandle, open, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { pipeline as connect } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGunzip, createGzip } from "node:zlib";
import { VERSION } from "../../protocol/generated.ts";
import type { ObjectDump, ObjectKind } from "../../protocol/wire/admin.ts";

const TYPE = "battleship backup";
const FORMAT = 1;
const OWNER_ALONE = 0o600;
const CHUNK_BYTES = 64 * 1024;

export interface Header {
  readonly type: typeof TYPE;
  readonly format: number;
  /** A server knows by this whether a restore is the one that was cut off. */
  readonly id: string;
  /** Of the server. An earlier one might not read its objects. */
  readonly release: string;
  readonly createdAt: string;
}

export interface StoredObject {
  readonly kind: ObjectKind;
  readonly id: string;
  readonly dump: ObjectDump;
}

/** Writes a backup whole or not at all. A file that is at `path` already stays until the new one is safely on disk. */
export async function writeBackup(path: string, release: string, objects: AsyncIterable<StoredObject>): Promise<void> {
  const target = await realpath(path).catch(() => path);
  const existing = await stat(target).catch(() => null);
  if (existing && !existing.isFile()) throw new Error(`${path} is not a file. Name the file to write.`);
  const temporary = `${target}.${randomUUID()}.tmp`;
  // The draft has no name while it is written, which can take long. So even a kill leaves no secrets lying about.
  const draft = await open(temporary, "wx+", OWNER_ALONE).catch((error: NodeJS.ErrnoException) => {
    throw new Error(
      `Cannot write ${path}: its folder ${error.code === "ENOENT" ? "does not exist" : `refuses it (${error.code})`}.`,
    );
  });
  try {
    await rm(temporary);
    await pipeline(linesOf(release, objects), createGzip(), (bytes) => writeFile(draft, bytes));
    await pipeline(chunksOf(draft), createWriteStream(temporary, { flags: "wx", mode: OWNER_ALONE, flush: true }));
    await rename(temporary, target);
  } finally {
    await draft.close();
    await rm(temporary, { force: true });
  }
}

async function* linesOf(release: string, objects: AsyncIterable<StoredObject>): AsyncGenerator<string> {
  const header: Header = { type: TYPE, format: FORMAT, id: randomUUID(), release, createdAt: new Date().toISOString() };
  yield `${JSON.stringify(header)}\n`;
  let count = 0;
  for await (const object of objects) {
    count++;
    yield `${JSON.stringify(object)}\n`;
  }
  yield `${JSON.stringify({ count })}\n`;
}

/** A backup that is open for reading. It stays the same backup even if a newer one takes its name meanwhile. */
export class BackupFile {
  readonly #path: string;
  readonly #file: FileHandle;

  constructor(path: string, file: FileHandle) {
    this.#path = path;
    this.#file = file;
  }

  /** Reads it to its end, and throws unless all of it is there and unchanged. */
  async check(): Promise<Header & { readonly count: number }> {
    let header: Header | undefined;
    let last: { readonly count?: number } = {};
    let lines = 0;
    for await (const line of this.#lines()) {
      header ??= this.#checkHeader(line as Header);
      last = line;
      lines++;
    }
    if (!header || last.count !== lines - 2) throw this.#damaged();
    return { ...header, count: last.count };
  }

  async *objects(isWanted: (object: StoredObject) => boolean): AsyncGenerator<StoredObject> {
    for await (const line of this.#lines())
      if ("dump" in line && isWanted(line as StoredObject)) yield line as StoredObject;
  }

  close(): Promise<void> {
    return this.#file.close();
  }

  #checkHeader(header: Header): Header {
    if (header.type !== TYPE) throw this.#damaged();
    if (header.format === FORMAT) return header;
    throw new Error(
      `${this.#path} is in format ${header.format}, which release ${VERSION} cannot read. Use a later one.`,
    );
  }

  async *#lines(): AsyncGenerator<object> {
    // An error on the way reaches the loop below.
    const text = connect(chunksOf(this.#file), createGunzip(), () => {}).setEncoding("utf8");
    let start = "";
    try {
      for await (const chunk of text) {
        const [end, ...rest] = (chunk as string).split("\n");
        const lines = [start + end, ...rest];
        start = lines.pop() ?? "";
        for (const line of lines) yield Object(JSON.parse(line));
      }
    } catch {
      // The parser's own message would quote the text, secrets and all.
      throw this.#damaged();
    }
  }

  #damaged(): Error {
    return new Error(`${this.#path} is damaged, cut short, or not a backup. Nothing of it was restored.`);
  }
}

/** The file from its start. A handle's own stream would close it if the reader stopped early. */
async function* chunksOf(file: FileHandle): AsyncGenerator<Buffer> {
  for (let position = 0; ; ) {
    const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(CHUNK_BYTES), 0, CHUNK_BYTES, position);
    if (bytesRead === 0) return;
    position += bytesRead;
    yield buffer.subarray(0, bytesRead);
  }
}
