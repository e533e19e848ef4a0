import { refuse } from "../domain/result.ts";
import { SEATS } from "../domain/seat.ts";
import type { Viewer } from "../domain/view.ts";
import { MAX_CONNECTIONS_PER_SEAT, MAX_SPECTATORS } from "../protocol/limits.ts";
import { CLOSE_REPLACED } from "../protocol/messages.ts";
import type { Failure } from "../protocol/problems.ts";

export const HOUSE_FULL: Failure = refuse("rate_limited", `This game has ${MAX_SPECTATORS} spectators already.`);

/** Kept with the socket, so that it outlives the room's memory. Like an RPC shape, it may only grow. */
export interface Attachment {
  readonly viewer: Viewer;
  /** Where the client found the API, for the links in problems. */
  readonly origin: string;
  /** Rises with each socket of one seat. */
  readonly order: number;
}

const VIEWERS: readonly Viewer[] = [...SEATS, null];

/** A room's hibernating sockets. */
export class Sockets {
  readonly #state: DurableObjectState;

  constructor(state: DurableObjectState) {
    this.#state = state;
    state.setWebSocketAutoResponse(new WebSocketRequestResponsePair("ping", "pong"));
  }

  /** Returns the client's end, or `null` if there is no room for another spectator. */
  accept(viewer: Viewer, origin: string, greeting: string): WebSocket | null {
    const peers = this.#of(viewer).filter((socket) => socket.readyState === WebSocket.OPEN);
    if (viewer === null && peers.length >= MAX_SPECTATORS) return null;
    const order = viewer === null ? 0 : this.#makeRoomAmong(peers);
    const { 0: client, 1: server } = new WebSocketPair();
    this.#state.acceptWebSocket(server, [String(viewer)]);
    server.serializeAttachment({ viewer, origin, order } satisfies Attachment);
    send(server, greeting);
    return client;
  }

  /** Serializes one message for each kind of viewer who is there, however many sockets they have. */
  broadcast(messageFor: (viewer: Viewer) => string, except?: WebSocket): void {
    for (const viewer of VIEWERS) {
      let message: string | undefined;
      for (const socket of this.#of(viewer)) {
        if (socket === except) continue;
        message ??= messageFor(viewer);
        send(socket, message);
      }
    }
  }

  closeAll(code: number, reason: string): void {
    for (const socket of this.#state.getWebSockets()) close(socket, code, reason);
  }

  #of(viewer: Viewer): WebSocket[] {
    return this.#state.getWebSockets(String(viewer));
  }

  /** Closes a seat's oldest sockets until one more fits, and returns the newcomer's order. */
  #makeRoomAmong(peers: readonly WebSocket[]): number {
    const newestFirst = peers.map((socket) => ({ socket, ...attachmentOf(socket) })).sort((a, b) => b.order - a.order);
    for (const { socket } of newestFirst.slice(MAX_CONNECTIONS_PER_SEAT - 1)) {
      close(socket, CLOSE_REPLACED, "Replaced by a newer socket");
    }
    return (newestFirst.at(0)?.order ?? 0) + 1;
  }
}

export function attachmentOf(socket: WebSocket): Attachment {
  return socket.deserializeAttachment();
}

export function send(socket: WebSocket, message: string): void {
  try {
    socket.send(message);
  } catch {
    // A dead socket must not fail somebody else's move. Its client resumes with `after`.
  }
}

export function close(socket: WebSocket, code: number, reason: string): void {
  try {
    socket.close(code, reason);
  } catch {
    // It is closed already.
  }
}
