import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { scratchFolder } from "./server/runtime.ts";

export const CLI = "dist/lib/cli.js";

/** `battleship serve`, which can be killed and started again on the same folder and port. */
export class Serve {
  readonly data = scratchFolder();
  readonly #settings: Record<string, string>;
  #port = "0";
  #child: ChildProcess | undefined;

  constructor(settings: Record<string, string> = {}) {
    this.#settings = settings;
    process.prependListener("exit", () => this.kill());
    for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));
  }

  get pid(): number | undefined {
    return this.#child?.pid;
  }

  async start(): Promise<string> {
    const child = spawn(process.execPath, [CLI, "serve", "--port", this.#port, "--data", this.data], {
      env: { ...process.env, WEBHOOK_HOSTS: "127.0.0.1", ...this.#settings },
      detached: true,
      stdio: ["ignore", "pipe", "inherit"],
    });
    this.#child = child;
    const [banner] = await once(child.stdout, "data", { signal: AbortSignal.timeout(30_000) });
    const url = new URL(String(/http:\S+/.exec(String(banner))));
    this.#port = url.port;
    return url.origin;
  }

  /** It has a process group of its own, so that the runtime dies with it. */
  kill(): void {
    if (this.pid) process.kill(-this.pid, "SIGKILL");
    this.#child = undefined;
  }
}
