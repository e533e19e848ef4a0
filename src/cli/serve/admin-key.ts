import { randomBytes } from "node:crypto";
import { chmodSync, existsSync, readFileSync, writeFileSync } from "node:fs";

/** The key that this file holds. A new one is made if the file is missing or empty. Only its owner may read it. */
export function keepAdminKey(path: string): string {
  const kept = existsSync(path) ? readFileSync(path, "utf8").trim() : "";
  const key = kept || randomBytes(24).toString("hex");
  if (!kept) writeFileSync(path, `${key}\n`, { mode: 0o600, flush: true });
  // A folder that was copied here may have lost its files' modes.
  chmodSync(path, 0o600);
  return key;
}
