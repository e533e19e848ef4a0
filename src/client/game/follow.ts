import { BattleshipError } from "../transport/error.ts";
import { Connection, socketClass } from "../transport/socket.ts";
import { backOff, type CallOptions, type ClientOptions, isPassing, urlOf } from "../transport/transport.ts";

export interface ReconnectOptions extends CallOptions {
  /** Told whenever the connection is lost, with the reason if there is one, and when it comes back. */
  readonly onConnection?: (connected: boolean, error?: BattleshipError) => void;
}

/** Something on the server that has a version, and tells of its changes by socket or long poll. */
export interface Feed<Update, Message> {
  readonly token?: string;
  socketPath(after: number | undefined): string;
  read(client: ClientOptions, after: number | undefined, wait: number): Promise<Update>;
  /** What a message says, if it says anything new. */
  receive(message: Message, version: number | undefined): Update | Promise<Update> | undefined;
  versionOf(update: Update): number;
  /** Little more is expected, so it is not worth a long poll, which keeps an object awake and billed. */
  isQuiet?(update: Update): boolean;
  onSocket?(connection: Connection<Message>): void;
}

const POLL_SECONDS = 25;
/** After this many sockets in a row that never opened, something blocks them, and long polls fill in. */
const SOCKET_TRIES = 2;
const LONGEST_REST_SECONDS = 300;

/** Gives each new version once, through lost connections and restarts. */
export async function* follow<Update, Message>(
  client: ClientOptions,
  feed: Feed<Update, Message>,
  { signal, onConnection }: ReconnectOptions,
): AsyncGenerator<Update, void> {
  const Socket = client.fetch ? undefined : socketClass();
  let version: number | undefined;
  let connected: boolean | undefined;
  let failures = 0;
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
    failures = 0;
    report(true);
    return news;
  };

  while (!signal?.aborted) {
    try {
      // A token that no subprotocol can spell is left for the read to refuse.
      if (Socket && connected !== false && /^[\w.-]*$/.test(feed.token ?? "")) {
        const connection = new Connection<Message>(Socket, urlOf(client, feed.socketPath(version)), feed.token, signal);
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
      // The server may cut polls short, down to no wait at all.
      else if (isPolling) await backOff(2, quiet ? Math.min(LONGEST_REST_SECONDS, 1.5 ** rests++) : 0, signal);
    } catch (error) {
      if (signal?.aborted) return;
      if (!(error instanceof BattleshipError && (isPassing(error) || error.status >= 500))) throw error;
      report(false, error);
      await backOff(failures++, error.retryAfter, signal);
    }
  }
}
