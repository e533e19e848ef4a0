import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type RuntimeOptions, startRuntime } from "./runtime.ts";

export interface Server {
  readonly url: string;
  stop(): Promise<void>;
}

/** A server on loopback whose games end with it. */
export async function startPrivateServer(settings: RuntimeOptions["settings"] = {}): Promise<Server> {
  const data = mkdtempSync(join(tmpdir(), "battleship-"));
  const removeData = (): void => rmSync(data, { recursive: true, force: true, maxRetries: 3 });
  const runtime = await startRuntime({ host: "127.0.0.1", port: 0, data, settings }).finally(() =>
    process.on("exit", removeData),
  );
  return {
    url: `http://127.0.0.1:${runtime.port}`,
    async stop() {
      runtime.kill();
      await runtime.ended;
      process.off("exit", removeData);
      removeData();
    },
  };
}
