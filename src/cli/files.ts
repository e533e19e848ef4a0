import { openSync, readFileSync, writeFileSync } from "node:fs";
import { UsageError } from "./arguments.ts";

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file or folder",
  EACCES: "permission is denied",
  EEXIST: "it is a file",
  EISDIR: "it is a folder",
};

/** UTF-8, or the UTF-16 that Windows tools write behind a byte order mark. */
export function decoderFor(start: Buffer): TextDecoder {
  const encodings: Record<string, string> = { fffe: "utf-16le", feff: "utf-16be" };
  return new TextDecoder(encodings[start.toString("hex", 0, 2)] ?? "utf-8");
}

export function readText(option: string, path: string): string {
  const bytes = orUsageError(`${option} cannot read ${path}`, () => readFileSync(path));
  return decoderFor(bytes).decode(bytes);
}

/** Opened at once, so that a bad path is found before the work. Writes are synchronous, so none queue up in memory. */
export function openOutput(option: string, path: string): (text: string) => void {
  const file = orUsageError(`${option} cannot write ${path}`, () => openSync(path, "w"));
  return (text) => writeFileSync(file, text);
}

export function orUsageError<T>(what: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const { code = "", message } = error as NodeJS.ErrnoException;
    throw new UsageError(`${what}: ${CAUSES[code] ?? message}.`);
  }
}
