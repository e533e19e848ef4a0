import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { fileURLToPath } from "node:url";
import type { MiniflareOptions } from "miniflare";

export interface ServerOptions {
  /** 0 picks a free one. */
  readonly port: number;
  /** Where games are kept. Without it they end with the server. */
  readonly data?: string;
  readonly settings?: Readonly<Record<string, string | undefined>>;
}

export interface Server {
  readonly url: string;
  stop(): Promise<void>;
}

const OPERATOR_SETTINGS = ["RETENTION_DAYS", "MAX_WAIT_SECONDS", "ALLOWED_ORIGINS", "CREATE_KEY"];

/** This file is two levels below the package's root, both as source and as built. */
const DIST = fileURLToPath(new URL("../../dist/", import.meta.url));

/** What wrangler.toml says, for Miniflare. There is no rate limit, since loopback is exempt. */
export function miniflareOptions({ port, data, settings = {} }: ServerOptions): MiniflareOptions {
  return {
    host: "127.0.0.1",
    port,
    cf: false,
    modulesRoot: DIST,
    modules: [{ type: "ESModule", path: `${DIST}server/worker.js` }],
    compatibilityDate: "2026-04-20",
    durableObjects: {
      GAMES: { className: "GameRoom", useSQLite: true },
      LOBBIES: { className: "Lobby", useSQLite: true },
    },
    durableObjectsPersist: data,
    bindings: Object.fromEntries(OPERATOR_SETTINGS.flatMap((name) => (settings[name] ? [[name, settings[name]]] : []))),
    assets: {
      directory: `${DIST}public`,
      routerConfig: { has_user_worker: true, static_routing: { user_worker: ["/v1/*"] } },
    },
  };
}

export async function startServer(options: ServerOptions): Promise<Server> {
  // Loaded on demand: it takes longer than all the rest of the command.
  const { Miniflare } = await import("miniflare");
  const miniflare = new Miniflare({
    ...miniflareOptions(options),
    handleRuntimeStdio(stdout: Readable, stderr: Readable) {
      stdout.resume();
      // The Worker logs JSON. The rest is the runtime's chatter about clients that hung up.
      createInterface(stderr).on("line", (line) => line.startsWith("{") && console.error(line));
    },
  });
  try {
    return { url: (await miniflare.ready).origin, stop: () => miniflare.dispose() };
  } catch (error) {
    await miniflare.dispose().catch(() => {});
    throw error;
  }
}
