import type { Viewer } from "../../domain/game/view.ts";
import { accept, refuse } from "../../domain/result.ts";
import { MAX_CONNECTIONS_PER_SEAT, MAX_SPECTATORS, MAX_WASTED_MESSAGES } from "../../protocol/limits.ts";
import { type CallResult, type Failure, problemOf } from "../../protocol/problems.ts";
import { CLOSE_GONE, CLOSE_MISUSED, CLOSE_REPLACED, SUBPROTOCOL } from "../../protocol/socket-codes.ts";
import type { ServerMessage } from "../../protocol/wire/games.ts";
import type { SocketRequest } from "./socket-request.ts";

const WANTS_PRESENCE = "presence";

export function tooManySpectators(most: number): Failure {
  return refuse("rate_limited", `${most} spectators are here already.`);
}

/** Kept with the socket, so that it outlives the object's memory. */
export interface Attachment {
  readonly viewer: Viewer;
  readonly origin: string;
  /** Rises with each socket of one seat. For a long poll it is the time when that began. */
  readonly order: number;
  /** Whether it asked for lean updates. */
  readonly lean?: boolean;
  readonly expiresAt?: number;
  /** How many messages in a row were wasted, that is, changed nothing. */
  readonly wasted?: number;
  /** For a long poll's socket: the version that it waits to see passed. */
  readonly after?: number;
}

/** Every shot needs the attachment of every socket, and deserializing one is slow. */
const attachments = new WeakMap<WebSocket, Attachment>();

/** An object's hibernating sockets. */
export class Sockets {
  readonly #state: DurableObjectState;

  constructor(state: DurableObjectState) {
    this.#state = state;
    state.setWebSocketAutoResponse(new WebSocketRequestResponsePair("ping", "pong"));
  }

  accept(
    viewer: Viewer,
    wanted: SocketRequest,
    greeting: string,
    maxSpectators = MAX_SPECTATORS,
  ): CallResult<Response> {
    const { origin, offersSubprotocol, lean, presence, expiresAt } = wanted;
    const peers = this.of(viewer);
    if (viewer === null && peers.length >= maxSpectators) return tooManySpectators(maxSpectators);
    const order = viewer === null ? 0 : this.#makeRoomAmong(peers);
    const { 0: webSocket, 1: server } = new WebSocketPair();
    this.#state.acceptWebSocket(server, presence ? [String(viewer), WANTS_PRESENCE] : [String(viewer)]);
    attach(server, { viewer, origin, order, lean, expiresAt });
    send(server, greeting);
    const headers: HeadersInit = offersSubprotocol ? { "Sec-WebSocket-Protocol": SUBPROTOCOL } : {};
    return accept(new Response(null, { status: 101, webSocket, headers }));
  }

  of(viewer: Viewer): WebSocket[] {
    return this.#state.getWebSockets(String(viewer)).filter(isOpen);
  }

  has(viewer: Viewer): boolean {
    return this.of(viewer).length > 0;
  }

  wantingPresence(): WebSocket[] {
    return this.#state.getWebSockets(WANTS_PRESENCE);
  }

  /** Serializes one message for each kind of viewer who is there, however many sockets they have. */
  broadcast(messageFor: (viewer: Viewer, lean: boolean) => string, except?: WebSocket): void {
    const messages: string[] = [];
    for (const socket of this.#state.getWebSockets()) {
      const { viewer, lean = false, after, expiresAt } = attachmentOf(socket);
      if (socket === except || after !== undefined) continue;
      if (expiresAt !== undefined && Date.now() >= expiresAt) {
        close(socket, CLOSE_GONE, "Key expired");
        continue;
      }
      const kind = 2 * (viewer ?? 2) + Number(lean);
      messages[kind] ??= messageFor(viewer, lean);
      send(socket, messages[kind]);
    }
  }

  /** It ends the long polls too. */
  closeAll(code: number, reason: string): void {
    for (const socket of this.#state.getWebSockets()) close(socket, code, reason);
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
  const known = attachments.get(socket);
  if (known) return known;
  const attachment: Attachment = socket.deserializeAttachment();
  attachments.set(socket, attachment);
  return attachment;
}

export function attach(socket: WebSocket, attachment: Attachment): void {
  socket.serializeAttachment(attachment);
  attachments.set(socket, attachment);
}

/**
 * Closes a socket that sends too many messages in a row which change nothing. Replies pile up in the server's memory
 * if their receiver never reads them, so their number needs a bound.
 */
export function countMessage(socket: WebSocket, changedSomething: boolean): void {
  const attachment = attachmentOf(socket);
  const { wasted: before = 0 } = attachment;
  const wasted = changedSomething ? 0 : before + 1;
  if (wasted !== before) attach(socket, { ...attachment, wasted });
  if (wasted >= MAX_WASTED_MESSAGES) close(socket, CLOSE_MISUSED, "Too many refused or repeated messages");
}

export function refuseMessage(socket: WebSocket, id: unknown, failure: Failure): void {
  const message: ServerMessage = { type: "problem", id, problem: problemOf(failure, attachmentOf(socket).origin) };
  send(socket, JSON.stringify(message));
  countMessage(socket, false);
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
