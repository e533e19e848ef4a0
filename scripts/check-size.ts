// Prints the gzipped size of each bundle, and fails if one has outgrown its budget.
import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

const PARTS = "dist/public/embed";

const sizeOf = (file: string): number => gzipSync(readFileSync(file)).length;

function check(name: string, size: number, budget: number): void {
  console.log(`${name}: ${size} bytes gzipped, of ${budget}`);
  if (size > budget) process.exitCode = 1;
}

// This is the whole of what is deployed, with the MCP server.
check("dist/server/worker.js", sizeOf("dist/server/worker.js"), 280_000);
check("dist/public/embed.js", sizeOf("dist/public/embed.js"), 20_000);

const parts = readdirSync(PARTS).map((file) => ({
  name: file.replace(/-\w+\.js$/, ""),
  size: sizeOf(`${PARTS}/${file}`),
}));
// Another language adds to a first shot its first section, and the part that finds that.
const sizeOfPart = (wanted: string): number => parts.find(({ name }) => name === wanted)?.size ?? 0;
for (const { name, size } of parts.filter(({ name }) => name.endsWith("-first")))
  check(`${name}, with load-translation`, size + sizeOfPart("load-translation"), 6000);

const total = parts.reduce((sum, { size }) => sum + size, 0);
console.log(`${PARTS}/: ${total} bytes gzipped, in parts that embed.js loads when they are wanted`);
for (const { name, size } of parts) console.log(`  ${name}: ${size}`);
