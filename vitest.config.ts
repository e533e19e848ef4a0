import { availableParallelism } from "node:os";
import { cloudflareTest } from "@cloudflare/vitest-pool-workers";
import { defineConfig } from "vitest/config";

// Wrangler and Miniflare call out unless told not to.
process.env.WRANGLER_SEND_METRICS = "false";
process.env.CLOUDFLARE_CF_FETCH_ENABLED = "false";

const timeouts = { testTimeout: 120_000, hookTimeout: 120_000 };
const built = { ...timeouts, globalSetup: "test/support/build.ts" };

export default defineConfig({
  test: {
    // Vitest leaves one core free, which on a machine with two would run one file at a time.
    maxWorkers: Math.max(2, availableParallelism() - 1),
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
          cloudflareTest({
            wrangler: { configPath: "wrangler.toml" },
            miniflare: { bindings: { WEBHOOK_HOSTS: "127.0.0.1" } },
          }),
        ],
        test: {
          name: "api",
          include: ["test/{api,formats}/*.test.ts"],
          // Each test file loads the Worker into workerd module by module, and these have very many.
          deps: { optimizer: { ssr: { enabled: true, include: ["zod", "@modelcontextprotocol/server"] } } },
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
