// Prints the gzipped size of each bundle, and fails if one has outgrown its budget.
import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

const EMBED = "dist/public/embed.js";
const PARTS = "dist/public/embed";
const GZIPPED_BUDGETS = { [EMBED]: 20_000, "dist/server/worker.js": 150_000 };

const sizeOf = (file: string): number => gzipSync(readFileSync(file)).length;

for (const [file, budget] of Object.entries(GZIPPED_BUDGETS)) {
  const size = sizeOf(file);
  console.log(`${file}: ${size} bytes gzipped, of ${budget}`);
  if (size > budget) process.exitCode = 1;
}

const parts = readdirSync(PARTS).map((file) => ({
  name: file.replace(/-\w+\.js$/, ""),
  size: sizeOf(`${PARTS}/${file}`),
}));
const total = parts.reduce((sum, { size }) => sum + size, 0);
console.log(`${PARTS}/: ${total} bytes gzipped, in parts that embed.js loads when they are wanted`);
for (const { name, size } of parts) console.log(`  ${name}: ${size}`);
