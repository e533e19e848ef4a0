import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findRuntime, type RuntimeOptions, startRuntime } from "./runtime.ts";

export interface Server {
  readonly url: string;
  stop(): Promise<void>;
}

/** A server on a free loopback port, whose games end with it. */
export async function startPrivateServer(
  settings: RuntimeOptions["settings"] = {},
  gateway?: RuntimeOptions["gateway"],
): Promise<Server> {
  // Without the runtime, nothing would remove the folder.
  findRuntime();
  const data = mkdtempSync(join(tmpdir(), "battleship-"));
  const runtime = await startRuntime({ host: "127.0.0.1", port: 0, data, isTemporary: true, settings, gateway });
  return {
    url: `http://127.0.0.1:${runtime.port}`,
    async stop() {
      runtime.kill();
      await runtime.ended;
    },
  };
}
