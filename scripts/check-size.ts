// Prints the gzipped size of each bundle, and fails if one has outgrown its budget.
import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const PARTS = "dist/public/embed";

const sizeOf = (file: string): number => gzipSync(readFileSync(file)).length;

function check(name: string, size: number, budget: number): void {
  console.log(`${name}: ${size} bytes gzipped, of ${budget}`);
  if (size > budget) process.exitCode = 1;
}

// The deployed file holds the MCP server too, which runs only on first use, so the rest is bundled here by itself.
const { outputFiles } = await build({
  entryPoints: ["src/worker.ts"],
  bundle: true,
  format: "esm",
  minify: true,
  write: false,
  external: ["cloudflare:workers", "*/mcp/server.ts"],
});
check("The Worker without its MCP server", gzipSync(outputFiles[0].contents).length, 150_000);
check("dist/server/worker.js", sizeOf("dist/server/worker.js"), 250_000);
check("dist/public/embed.js", sizeOf("dist/public/embed.js"), 20_000);

const parts = readdirSync(PARTS).map((file) => ({
  name: file.replace(/-\w+\.js$/, ""),
  size: sizeOf(`${PARTS}/${file}`),
}));
const total = parts.reduce((sum, { size }) => sum + size, 0);
console.log(`${PARTS}/: ${total} bytes gzipped, in parts that embed.js loads when they are wanted`);
for (const { name, size } of parts) console.log(`  ${name}: ${size}`);
