import { startPrivateServer } from "../cli/serve/private-server.ts";
import { Battleship } from "../client/node.ts";
import { quote } from "../domain/format/text.ts";
import { ADVANCE_PATH, MAX_ADVANCE_SECONDS } from "../gateway/options.ts";
import { resolveTestSettings, type TestOptions } from "./settings.ts";

export interface TestServer {
  /** Such as `http://127.0.0.1:40123`. The API is under `/v1`, and the pages are at the root. */
  readonly url: string;
  /** A client of this server, with its create key if it has one. */
  readonly api: Battleship;
  /** Moves this server's clock on. Later requests see the new time, and what has fallen due happens soon after. */
  advance(seconds: number): Promise<void>;
  /** Stops the server, and removes all that it stored. */
  close(): Promise<void>;
}

/**
 * Starts the whole product on a free loopback port, with empty storage and no rate limit.
 * @example
 * const server = await startServer();
 * const { seat } = await server.api.create({ rules: { turnSeconds: 60 } });
 * await server.advance(61);
 * await server.close();
 */
export async function startServer({ settings }: TestOptions = {}): Promise<TestServer> {
  const resolved = resolveTestSettings(settings);
  const { url, stop } = await startPrivateServer(resolved, "test-gateway");
  const api = new Battleship({ url, createKey: resolved.CREATE_KEY });
  return { url, api, advance: (seconds) => advance(url, seconds), close: stop };
}

async function advance(url: string, seconds: number): Promise<void> {
  if (typeof seconds !== "number" || !(seconds >= 0 && seconds <= MAX_ADVANCE_SECONDS))
    throw new RangeError(`advance takes from 0 to ${MAX_ADVANCE_SECONDS} seconds, and was given ${quote(seconds)}.`);
  const reply = await fetch(url + ADVANCE_PATH, { method: "POST", body: String(seconds) });
  if (!reply.ok) throw new Error(`The server's clock could not be moved: ${await reply.text()}`);
}
