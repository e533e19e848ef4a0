// Editors on Windows save sources in encodings that some compilers refuse.
import { isUtf8 } from "node:buffer";
import { readFileSync, writeFileSync } from "node:fs";
import { sourceLanguageOf } from "../programs/languages.ts";

const BYTE_ORDER_MARKS: Readonly<Record<string, string>> = { fffe: "utf-16le", feff: "utf-16be", efbb: "utf-8" };

function markedEncodingOf(bytes: Buffer): string | undefined {
  return BYTE_ORDER_MARKS[bytes.toString("hex", 0, 2)];
}

export function readSource(file: string): string {
  const bytes = readFileSync(file);
  return new TextDecoder(markedEncodingOf(bytes) ?? (isUtf8(bytes) ? "utf-8" : "windows-1252")).decode(bytes);
}

/** Whether this is a source that its own language would refuse as it is saved. */
export function isMisencoded(file: string): boolean {
  const language = sourceLanguageOf(file);
  if (!language) return false;
  const bytes = readFileSync(file);
  const marked = markedEncodingOf(bytes);
  if (marked) return marked !== "utf-8" || !language.takesByteOrderMark;
  return !isUtf8(bytes) && !language.takesAnyBytes?.(bytes.toString("latin1", 0, 200));
}

export function rewriteAsUtf8(file: string): void {
  writeFileSync(file, readSource(file));
}
