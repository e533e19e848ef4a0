import type { ReadReply, ServerMessage } from "../protocol/wire.ts";
import { BattleshipError } from "./error.ts";

/** A connection that dies in silence shows only by missing a beat. */
const HEARTBEAT_MS = 10_000;

/** One socket's updates. Ends when the connection is lost, and throws when the server says not to come back. */
export async function* listen(url: string, token: string | undefined, signal?: AbortSignal): AsyncGenerator<ReadReply> {
  const socket = new WebSocket(url.replace("http", "ws"), ["battleship.v1", ...(token ? [`bearer.${token}`] : [])]);
  const inbox: ReadReply[] = [];
  let closeCode = 0;
  let heard = false;
  let wake = (): void => {};
  const drop = (): void => {
    closeCode ||= 1006;
    wake();
  };

  // A local server is slow to close a socket that has never spoken, and its close code would come too late.
  socket.addEventListener("open", () => socket.send("ping"));
  socket.addEventListener("message", ({ data }) => {
    heard = true;
    const message: ServerMessage | null = data === "pong" ? null : JSON.parse(data);
    if (message?.type === "update") inbox.push({ game: message.game, events: message.events });
    wake();
  });
  socket.addEventListener("close", ({ code }) => {
    closeCode = code;
    drop();
  });
  socket.addEventListener("error", drop);
  signal?.addEventListener("abort", drop);
  globalThis.addEventListener?.("offline", drop);
  const heartbeat = setInterval(() => {
    if (!heard) drop();
    else if (socket.readyState === WebSocket.OPEN) socket.send("ping");
    heard = false;
  }, HEARTBEAT_MS);

  try {
    while (!signal?.aborted && (inbox.length > 0 || !closeCode)) {
      const update = inbox.shift();
      if (update) yield update;
      else await new Promise<void>((resolve) => (wake = resolve));
    }
    if (closeCode === 4000)
      throw new BattleshipError({ code: "replaced", detail: "This game is open in too many places." });
    if (closeCode === 4004) throw new BattleshipError({ code: "not_found", detail: "This game has been deleted." });
  } finally {
    clearInterval(heartbeat);
    signal?.removeEventListener("abort", drop);
    globalThis.removeEventListener?.("offline", drop);
    socket.close(1000);
  }
}
