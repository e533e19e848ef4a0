// Following something on the server as it changes. Games, players' lists and tournaments all use this one loop.
import type { BattleshipError } from "./error.ts";
import { backOff, countFailure } from "./retry.ts";
import { Connection, socketClass } from "./socket.ts";
import { type CallOptions, type ClientOptions, urlOf } from "./transport.ts";

export interface ReconnectOptions extends CallOptions {
  /** Is called whenever the connection is lost, with the reason if there is one, and when it comes back. */
  readonly onConnection?: (connected: boolean, error?: BattleshipError) => void;
}

/**
 * Something on the server that has a version, and tells of its changes by socket or long poll.
 * `Incoming` is what its socket sends, and `Update` is what a read gives and the loop yields.
 */
export interface Feed<Update, Incoming> {
  readonly token?: string;
  socketPath(after: number | undefined): string;
  read(client: ClientOptions, after: number | undefined, wait: number): Promise<Update>;
  /** Makes, for one socket, the function that completes its messages from those that came before. */
  completer?(): (message: Incoming) => Incoming;
  /** Turns a socket's message into an update, or gives `undefined` if it says nothing new. */
  receive(message: Incoming, version: number | undefined): Update | Promise<Update> | undefined;
  versionOf(update: Update): number;
  /** Whether so little more is expected that it is not worth a long poll, which keeps an object awake and billed. */
  isQuiet?(update: Update): boolean;
  onSocket?(connection: Connection<Incoming>): void;
}

const POLL_SECONDS = 25;
/** After this many sockets in a row that never opened, something blocks them, and long polls fill in. */
const SOCKET_TRIES = 2;
const LONGEST_REST_SECONDS = 300;

/** Yields each new version once, through lost connections and restarts. It throws what a retry cannot change. */
export async function* follow<Update, Incoming>(
  client: ClientOptions,
  feed: Feed<Update, Incoming>,
  { signal, onConnection }: ReconnectOptions,
): AsyncGenerator<Update, void> {
  const Socket = client.WebSocket ?? (client.fetch ? undefined : socketClass());
  let version: number | undefined;
  let connected: boolean | undefined;
  let failures = { all: 0, internal: 0 };
  let deadSockets = 0;
  let quiet = false;
  let rests = 0;
  const report = (state: boolean, error?: BattleshipError): void => {
    if (connected !== state || error?.status) onConnection?.(state, error);
    connected = state;
  };
  const isNews = (update: Update): boolean => {
    const news = feed.versionOf(update) !== version;
    version = feed.versionOf(update);
    quiet = feed.isQuiet?.(update) ?? false;
    failures = { all: 0, internal: 0 };
    report(true);
    return news;
  };

  while (!signal?.aborted) {
    try {
      // A token with characters that a subprotocol cannot hold is wrong anyway, and the read below says so.
      if (Socket && connected !== false && /^[\w.-]*$/.test(feed.token ?? "")) {
        const url = urlOf(client, feed.socketPath(version));
        const connection = new Connection(Socket, url, feed.token, signal, feed.completer?.());
        feed.onSocket?.(connection);
        deadSockets++;
        try {
          for (let message = await connection.next(); message && !signal?.aborted; message = await connection.next()) {
            deadSockets = 0;
            const update = await feed.receive(message, version);
            if (update && isNews(update)) yield update;
          }
        } finally {
          connection.close();
        }
        if (signal?.aborted) return;
        if (deadSockets === 0) report(false);
        await backOff(0, 0, signal);
      }
      // A socket cannot say why it failed. A plain read can, and it catches up too.
      const isPolling = connected && (!Socket || deadSockets >= SOCKET_TRIES);
      const update = await feed.read({ ...client, retries: 0 }, version, isPolling && !quiet ? POLL_SECONDS : 0);
      if (isNews(update)) yield update;
      // The server may cut polls short, down to no wait at all, so the loop rests between them.
      else if (isPolling) await backOff(2, quiet ? Math.min(LONGEST_REST_SECONDS, 1.5 ** rests++) : 0, signal);
    } catch (error) {
      if (signal?.aborted) return;
      countFailure(failures, error);
      report(false, error);
      await backOff(failures.all - 1, error.retryAfter, signal);
    }
  }
}
