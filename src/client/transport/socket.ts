import { CLOSE_REPLACED, SUBPROTOCOL } from "../../protocol/socket-codes.ts";
import type { ServerMessage } from "../../protocol/wire/games.ts";
import { BattleshipError } from "./error.ts";

/** A connection can die without closing. It is pinged this often, and dropped if nothing has come since the last ping. */
const HEARTBEAT_MS = 10_000;

/** Node 20 has no WebSocket, so the package's entry for Node puts one here. */
export const fallback: { WebSocket?: typeof WebSocket } = {};

export function socketClass(): typeof WebSocket | undefined {
  return globalThis.WebSocket ?? fallback.WebSocket;
}

/** One socket, from opening to closing. It does not reconnect. */
export class Connection<Incoming> {
  readonly #socket: WebSocket;
  readonly #inbox: Incoming[] = [];
  readonly #unanswered = new Map<unknown, (answer?: ServerMessage) => void>();
  readonly #heartbeat: ReturnType<typeof setInterval>;
  readonly #signal: AbortSignal | undefined;
  #asked = 0;
  #closeCode = 0;
  #wake = (): void => {};

  /** `complete` sees each message as it arrives, and may fill in what the server left out. */
  constructor(
    Socket: typeof WebSocket,
    url: string,
    token: string | undefined,
    signal?: AbortSignal,
    complete?: (message: Incoming) => Incoming,
  ) {
    const socket = new Socket(url.replace(/^http/i, "ws"), [SUBPROTOCOL, ...(token ? [`bearer.${token}`] : [])]);
    let isAlive = false;
    // A local server is slow to close a socket that has never spoken, and its close code would come too late.
    socket.onopen = () => socket.send("ping");
    socket.onmessage = ({ data }) => {
      isAlive = true;
      if (data === "pong") return;
      const sent = JSON.parse(data);
      const message = complete?.(sent) ?? sent;
      this.#inbox.push(message);
      this.#unanswered.get(message.id)?.(message);
      this.#unanswered.delete(message.id);
      this.#wake();
    };
    socket.onclose = ({ code }) => {
      this.#closeCode = code;
      this.close();
    };
    socket.onerror = this.close;
    signal?.addEventListener("abort", this.close);
    globalThis.addEventListener?.("offline", this.close);
    this.#heartbeat = setInterval(() => {
      if (!isAlive) this.close();
      else if (socket.readyState === 1) socket.send("ping");
      isAlive = false;
    }, HEARTBEAT_MS);
    this.#socket = socket;
    this.#signal = signal;
  }

  /** The next message, or `undefined` once the connection is lost. Throws when the server says not to come back. */
  async next(): Promise<Incoming | undefined> {
    while (this.#inbox.length === 0 && !this.#closeCode) await new Promise<void>((resolve) => (this.#wake = resolve));
    if (this.#inbox.length > 0) return this.#inbox.shift();
    if (this.#closeCode === CLOSE_REPLACED)
      throw new BattleshipError({ code: "replaced", detail: "This is open in too many places." });
    return undefined;
  }

  /**
   * Sends a command, or gives `undefined` at once if the socket is not open. The answer is `undefined` if the
   * connection is lost first, and then the command may or may not have counted.
   */
  ask(command: object): Promise<ServerMessage | undefined> | undefined {
    if (this.#closeCode || this.#socket.readyState !== 1) return undefined;
    const id = ++this.#asked;
    this.#socket.send(JSON.stringify({ ...command, id }));
    return new Promise((resolve) => this.#unanswered.set(id, resolve));
  }

  readonly close = (): void => {
    this.#closeCode ||= 1006;
    clearInterval(this.#heartbeat);
    this.#signal?.removeEventListener("abort", this.close);
    globalThis.removeEventListener?.("offline", this.close);
    this.#socket.close(1000);
    for (const settle of this.#unanswered.values()) settle();
    this.#wake();
  };
}
