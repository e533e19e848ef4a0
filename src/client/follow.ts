import type { ReadReply } from "../protocol/wire.ts";
import { BattleshipError } from "./error.ts";
import { listen } from "./socket.ts";
import { backOff, type CallOptions, type ClientOptions, isPassing, request, urlOf } from "./transport.ts";

export interface FollowOptions extends CallOptions {
  /** Start with the events after this version. Without it, start from now. */
  readonly after?: number;
  /** Told whenever the connection is lost or comes back. */
  readonly onConnection?: (connected: boolean) => void;
}

const POLL_SECONDS = 25;
/** After this many sockets in a row that never opened, something blocks them, and long polls fill in. */
const SOCKET_TRIES = 2;

export async function* follow(
  client: ClientOptions,
  path: string,
  token: string | undefined,
  { after, signal, onConnection }: FollowOptions,
): AsyncGenerator<ReadReply, void> {
  const hasSockets = typeof WebSocket !== "undefined" && !client.fetch;
  let version: number | undefined;
  let connected: boolean | undefined;
  let failures = 0;
  let deadSockets = 0;
  const query = (): string => `?${(version ?? after) === undefined ? "" : `after=${version ?? after}`}`;
  const report = (state: boolean): void => {
    if (connected !== state) onConnection?.(state);
    connected = state;
  };
  const isNews = ({ game }: ReadReply): boolean => {
    const news = game.version !== version;
    version = game.version;
    failures = 0;
    report(true);
    return news;
  };

  while (!signal?.aborted) {
    if (hasSockets && connected !== false) {
      deadSockets++;
      for await (const update of listen(urlOf(client, `${path}/socket${query()}`), token, signal)) {
        deadSockets = 0;
        if (isNews(update)) yield update;
      }
      if (signal?.aborted) return;
      if (deadSockets === 0) report(false);
      await backOff(0, 0, signal);
    }
    // A socket cannot say why it failed. A plain read can, and it catches up too.
    const wait = connected && (!hasSockets || deadSockets >= SOCKET_TRIES) ? POLL_SECONDS : 0;
    try {
      const update = await request<ReadReply>({ ...client, retries: 0 }, "GET", `${path}${query()}&wait=${wait}`, {
        token,
        signal,
        wait,
      });
      if (isNews(update)) yield update;
      // The server may cut polls short, down to no wait at all.
      else if (wait) await backOff(2, 0, signal);
    } catch (error) {
      if (signal?.aborted) return;
      if (!(error instanceof BattleshipError && (isPassing(error) || error.status >= 500))) throw error;
      report(false);
      await backOff(failures++, error.retryAfter, signal);
    }
  }
}
