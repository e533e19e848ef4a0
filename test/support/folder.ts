import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

export function useFolder() {
  const folder = mkdtempSync(join(tmpdir(), "battleship-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
