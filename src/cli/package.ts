import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const ROOT = dirname(createRequire(import.meta.url).resolve("battleship-api/package.json"));

/** A file of this package, wherever it is installed. */
export function packagePath(path: string): string {
  return join(ROOT, path);
}
