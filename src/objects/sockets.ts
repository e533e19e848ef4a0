import type { Viewer } from "../domain/game/view.ts";
import { accept, refuse } from "../domain/result.ts";
import { MAX_CONNECTIONS_PER_SEAT, MAX_FRUITLESS_MESSAGES, MAX_SPECTATORS } from "../protocol/limits.ts";
import { type CallResult, type Failure, problemOf } from "../protocol/problems.ts";
import { CLOSE_MISUSED, CLOSE_REPLACED, SUBPROTOCOL } from "../protocol/socket-codes.ts";
import type { ServerMessage } from "../protocol/wire.ts";
import type { SocketRequest } from "./socket-request.ts";

export const TOO_MANY_SPECTATORS: Failure = refuse("rate_limited", `${MAX_SPECTATORS} spectators are here already.`);

/** Kept with the socket, so that it outlives the object's memory. Like an RPC shape, it may only grow. */
export interface Attachment {
  readonly viewer: Viewer;
  readonly origin: string;
  /** Rises with each socket of one seat. */
  readonly order: number;
  /** Messages in a row that changed nothing. */
  readonly fruitless?: number;
}

const VIEWERS: readonly Viewer[] = [0, 1, null];

/** An object's hibernating sockets. */
export class Sockets {
  readonly #state: DurableObjectState;

  constructor(state: DurableObjectState) {
    this.#state = state;
    state.setWebSocketAutoResponse(new WebSocketRequestResponsePair("ping", "pong"));
  }

  accept(viewer: Viewer, { origin, offersSubprotocol }: SocketRequest, greeting: string): CallResult<Response> {
    const peers = this.#open(viewer);
    if (viewer === null && peers.length >= MAX_SPECTATORS) return TOO_MANY_SPECTATORS;
    const order = viewer === null ? 0 : this.#makeRoomAmong(peers);
    const { 0: webSocket, 1: server } = new WebSocketPair();
    this.#state.acceptWebSocket(server, [String(viewer)]);
    server.serializeAttachment({ viewer, origin, order } satisfies Attachment);
    send(server, greeting);
    const headers: HeadersInit = offersSubprotocol ? { "Sec-WebSocket-Protocol": SUBPROTOCOL } : {};
    return accept(new Response(null, { status: 101, webSocket, headers }));
  }

  has(viewer: Viewer): boolean {
    return this.#open(viewer).length > 0;
  }

  /** Serializes one message for each kind of viewer who is there, however many sockets they have. */
  broadcast(messageFor: (viewer: Viewer) => string, except?: WebSocket): void {
    for (const viewer of VIEWERS) {
      let message: string | undefined;
      for (const socket of this.#state.getWebSockets(String(viewer))) {
        if (socket === except) continue;
        message ??= messageFor(viewer);
        send(socket, message);
      }
    }
  }

  closeAll(code: number, reason: string): void {
    for (const socket of this.#state.getWebSockets()) close(socket, code, reason);
  }

  #open(viewer: Viewer): WebSocket[] {
    return this.#state.getWebSockets(String(viewer)).filter(isOpen);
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

export function isOpen(socket: WebSocket): boolean {
  return socket.readyState === WebSocket.OPEN;
}

export function attachmentOf(socket: WebSocket): Attachment {
  return socket.deserializeAttachment();
}

/** Replies pile up in the server's memory if their sender never reads, so only a game's progress earns more of them. */
export function countMessage(socket: WebSocket, attachment: Attachment, changedSomething: boolean): void {
  const fruitless = changedSomething ? 0 : (attachment.fruitless ?? 0) + 1;
  if (fruitless !== (attachment.fruitless ?? 0)) socket.serializeAttachment({ ...attachment, fruitless });
  if (fruitless >= MAX_FRUITLESS_MESSAGES) close(socket, CLOSE_MISUSED, "Too many refused or repeated messages");
}

export function refuseMessage(socket: WebSocket, id: unknown, failure: Failure): void {
  const attachment = attachmentOf(socket);
  const message: ServerMessage = { type: "problem", id, problem: problemOf(failure, attachment.origin) };
  send(socket, JSON.stringify(message));
  countMessage(socket, attachment, false);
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
