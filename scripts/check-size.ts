// Fails if a built bundle has outgrown its budget.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

const GZIPPED_BUDGETS = { "dist/public/embed.js": 20_000, "dist/server/worker.js": 150_000 };

for (const [file, budget] of Object.entries(GZIPPED_BUDGETS)) {
  const size = gzipSync(readFileSync(file)).length;
  console.log(`${file}: ${size} bytes gzipped, of ${budget}`);
  if (size > budget) process.exitCode = 1;
}
