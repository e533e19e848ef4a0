import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import { cloudflareTest } from "@cloudflare/vitest-pool-workers";
import { build } from "esbuild";
import { defineConfig, type Plugin } from "vitest/config";

// Wrangler and Miniflare call out unless told not to.
process.env.WRANGLER_SEND_METRICS = "false";
process.env.CLOUDFLARE_CF_FETCH_ENABLED = "false";

const timeouts = { testTimeout: 120_000, hookTimeout: 120_000 };
const built = { ...timeouts, globalSetup: "test/support/build.ts" };

const WORKER = "test/api/worker.ts";

/** Each test file loads the Worker into a runtime of its own, which takes seconds if that goes module by module. */
const bundleWorker: Plugin = {
  name: "bundle-worker",
  async load(id) {
    if (!id.endsWith(WORKER)) return null;
    const { outputFiles, metafile } = await build({
      entryPoints: [WORKER],
      bundle: true,
      format: "esm",
      conditions: ["workerd", "worker"],
      external: ["cloudflare:workers"],
      metafile: true,
      write: false,
    });
    for (const source of Object.keys(metafile.inputs)) this.addWatchFile(resolve(source));
    return outputFiles[0].text;
  },
};

export default defineConfig({
  test: {
    // Many tests wait for a clock or a process, so even two cores have time for three files at once.
    maxWorkers: Math.max(3, availableParallelism() - 1),
    projects: [
      {
        test: {
          name: "unit",
          include: [
            "test/*.test.ts",
            "test/{domain,computer,competition,protocol,platform,gateway,web-state}/*.test.ts",
          ],
          isolate: false,
          ...timeouts,
        },
      },
      {
        plugins: [
          bundleWorker,
          cloudflareTest({
            main: WORKER,
            wrangler: { configPath: "wrangler.toml" },
            miniflare: { bindings: { WEBHOOK_HOSTS: "127.0.0.1" } },
          }),
        ],
        test: {
          name: "api",
          include: ["test/{api,formats}/*.test.ts"],
          ...timeouts,
          globalSetup: ["test/support/generate.ts", "test/support/webhook-listener.ts"],
        },
      },
      { test: { name: "e2e", include: ["test/{e2e,client,cli,arena,mcp,testing,examples}/*.test.ts"], ...built } },
      { test: { name: "browser", include: ["test/web/*.test.ts"], ...built } },
      { test: { name: "release", include: ["test/release/*.test.ts"], ...built, testTimeout: 240_000 } },
    ],
  },
});
