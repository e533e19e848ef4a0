import { reportError } from "../../platform/errors.ts";
import { parseMessage, type SocketCommand } from "../../protocol/messages.ts";
import type { CallResult, Failure } from "../../protocol/problems.ts";
import { NO_SUCH_GAME } from "../calls.ts";
import type { SocketRequest } from "../shared/socket-request.ts";
import { attachmentOf, countMessage, isOpen, refuseMessage, send } from "../shared/sockets.ts";
import { type Caller, identify, seatedOnly } from "./callers.ts";
import { act } from "./commands.ts";
import type { StoredGame } from "./stored-game.ts";
import { Update } from "./update.ts";

export function openSocket(stored: StoredGame, request: SocketRequest): CallResult<Response> {
  const caller = identify(stored, request.token, request.isPoll ? "request" : "socket");
  if (!caller.ok) return caller;
  const accepted = acceptSocket(caller.value, request);
  stored.presence.changed(caller.value.history);
  return accepted;
}

function acceptSocket({ stored, history, viewer }: Caller, request: SocketRequest): CallResult<Response> {
  const { sockets, polls } = stored.context;
  const { game } = history;
  if (request.isPoll)
    return polls.accept(viewer, request, game.version, (_, after) => stored.reply(history, viewer, after));
  const greeting = new Update(stored.id, game, game, history.eventsAfter(request.after ?? game.version));
  return sockets.accept(viewer, request, greeting.message(viewer, false));
}

export function noteClosed(stored: StoredGame): void {
  try {
    // Settling the game notes that its host has left, if they have.
    const history = stored.current();
    if (history) stored.presence.changed(history);
  } catch (error) {
    reportError(error, { game: stored.id });
  }
}

/** This stays synchronous, so that no later update can overtake the result. */
export function answerMessage(stored: StoredGame, socket: WebSocket, data: string | ArrayBuffer): void {
  // Messages that were on their way still arrive after the socket is closed.
  if (!isOpen(socket)) return;
  const message = parseMessage(data);
  let failure: Failure | null;
  try {
    failure = runSocketCommand(stored, socket, message);
  } catch (error) {
    failure = reportError(error, { game: stored.id });
  }
  if (failure) refuseMessage(socket, message.id, failure);
}

function runSocketCommand(stored: StoredGame, socket: WebSocket, { id, command }: SocketCommand): Failure | null {
  if (!command.ok) return command;
  const history = stored.current();
  if (!history) return NO_SUCH_GAME;
  const { viewer, lean = false } = attachmentOf(socket);
  const caller = seatedOnly({ stored, history, viewer });
  if (!caller.ok) return caller;

  const before = history.game;
  const reply = act(caller.value, command.value.action, {
    idempotencyKey: command.value.idempotencyKey,
    sender: socket,
  });
  if (!reply.ok) return reply;
  // A retry brings no events: the socket has had them, live or through `after`.
  const update = stored.updateSince(before, history);
  send(socket, update.result(viewer, lean, id, reply.value));
  countMessage(socket, update.events.length > 0);
  return null;
}
