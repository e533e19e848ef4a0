// Builds what the package ships beside the pages: the library, its declarations and the deployable Worker.
import { execFile } from "node:child_process";
import { rmSync } from "node:fs";
import { promisify } from "node:util";
import manifest from "../package.json" with { type: "json" };
import { buildServer } from "./build-server.ts";
import { bundle } from "./bundle.ts";

const OFFLINE = { WRANGLER_SEND_METRICS: "false", WRANGLER_HIDE_BANNER: "true", CLOUDFLARE_CF_FETCH_ENABLED: "false" };
const DECLARATIONS = "--noEmit false --declaration --emitDeclarationOnly --rootDir src --outDir dist/types".split(" ");

function run(script: string, ...args: string[]): Promise<unknown> {
  return promisify(execFile)(process.execPath, [`node_modules/${script}`, ...args], {
    env: { ...process.env, ...OFFLINE },
  });
}

async function buildLibrary(): Promise<void> {
  const { dependencies, optionalDependencies } = manifest;
  await bundle({
    entryPoints: {
      client: "src/client/index.ts",
      "client-node": "src/client/node.ts",
      domain: "src/domain/index.ts",
      bot: "src/computer/index.ts",
      element: "src/web/element/element.ts",
      worker: "src/worker.ts",
      testing: "src/testing/index.ts",
      cli: "src/cli/main.ts",
      "level-thread": "src/arena/level-thread.ts",
    },
    outdir: "dist/lib",
    splitting: true,
    // Whatever users do not install is bundled. That is the Web Push library, which would warn them about their Node.
    external: [...Object.keys({ ...dependencies, ...optionalDependencies }), "node:*", "cloudflare:*"],
  });

  await bundle({
    entryPoints: ["src/web/element/replay-page.ts"],
    outdir: "dist/lib",
    format: "iife",
    minify: true,
    logLevel: "error",
  });
}

/** The projects share some files, so they are written one after the other. */
async function buildDeclarations(): Promise<void> {
  for (const project of [".", "src/web", "src/testing"])
    await run("typescript/bin/tsc", "-p", project, ...DECLARATIONS);
}

for (const folder of ["lib", "types", "server"]) rmSync(`dist/${folder}`, { recursive: true, force: true });

await Promise.all([
  buildDeclarations(),
  run("wrangler/bin/wrangler.js", "deploy", "--dry-run", "--outdir", "dist/server"),
  buildLibrary(),
  buildServer(),
]);
