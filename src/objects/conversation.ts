import { accept } from "../domain/result.ts";
import { NO_SUCH_GAME } from "../platform/stubs.ts";
import { type Message, SUBPROTOCOL } from "../protocol/messages.ts";
import type { Outcome } from "../protocol/problems.ts";
import type { ServerMessage } from "../protocol/wire.ts";
import { NO_TOKEN, type Room } from "./room.ts";
import { attachmentOf, HOUSE_FULL } from "./sockets.ts";

/** A socket cannot travel by RPC, so the Worker sends this as a header of its upgrade request. */
export interface SocketRequest {
  readonly token?: string;
  readonly after?: number;
  readonly origin: string;
  readonly offersSubprotocol: boolean;
}

export function openSocket(room: Room, { token, after, origin, offersSubprotocol }: SocketRequest): Outcome<Response> {
  const visit = room.visit(token);
  if (!visit.ok) return visit;
  const { ledger, viewer } = visit.value;
  const webSocket = room.sockets.accept(viewer, origin, room.update(ledger, viewer, after ?? ledger.game.version));
  if (!webSocket) return HOUSE_FULL;
  const headers: HeadersInit = offersSubprotocol ? { "Sec-WebSocket-Protocol": SUBPROTOCOL } : {};
  return accept(new Response(null, { status: 101, webSocket, headers }));
}

export function answer(room: Room, socket: WebSocket, { id, command }: Message): Outcome<ServerMessage> {
  if (!command.ok) return command;
  const ledger = room.current();
  if (!ledger) return NO_SUCH_GAME;
  const { viewer } = attachmentOf(socket);
  if (viewer === null) return NO_TOKEN;

  const { version } = ledger.game;
  const exchange = room.act({ ledger, viewer }, command.value.action, command.value.key, socket);
  if (!exchange.ok) return exchange;
  // A retry brings no events: the socket has had them, live or through `after`.
  const events = ledger.eventsAfter(version);
  return accept({ type: "result", id, ...exchange.value, events, game: room.view(ledger, viewer) });
}
