import { reportError } from "../../platform/errors.ts";
import { withGame } from "../../protocol/json.ts";
import { parseMessage, type SocketCommand } from "../../protocol/messages.ts";
import type { CallResult, Failure } from "../../protocol/problems.ts";
import { NO_SUCH_GAME } from "../calls.ts";
import type { SocketRequest } from "../socket-request.ts";
import { attachmentOf, countMessage, isOpen, refuseMessage, send } from "../sockets.ts";
import { identify, seatedOnly } from "./callers.ts";
import { act } from "./commands.ts";
import type { StoredGame } from "./stored-game.ts";

export function openSocket(live: StoredGame, request: SocketRequest): CallResult<Response> {
  const caller = identify(live, request.token, "socket");
  if (!caller.ok) return caller;
  const { history, viewer } = caller.value;
  return live.sockets.accept(viewer, request, live.update(history, viewer, request.after ?? history.game.version));
}

/** This stays synchronous, so that no later update can overtake the result. */
export function answerMessage(live: StoredGame, socket: WebSocket, data: string | ArrayBuffer): void {
  // Messages that were on their way still arrive after the socket is closed.
  if (!isOpen(socket)) return;
  const message = parseMessage(data);
  let failure: Failure | null;
  try {
    failure = obey(live, socket, message);
  } catch (error) {
    failure = reportError(error, { game: live.id });
  }
  if (failure) refuseMessage(socket, message.id, failure);
}

function obey(live: StoredGame, socket: WebSocket, { id, command }: SocketCommand): Failure | null {
  if (!command.ok) return command;
  const history = live.current();
  if (!history) return NO_SUCH_GAME;
  const attachment = attachmentOf(socket);
  const caller = seatedOnly({ live, history, viewer: attachment.viewer });
  if (!caller.ok) return caller;

  const { version } = history.game;
  const reply = act(caller.value, command.value.action, { key: command.value.key, sender: socket });
  if (!reply.ok) return reply;
  // A retry brings no events: the socket has had them, live or through `after`.
  const events = history.eventsAfter(version);
  send(socket, withGame({ type: "result", id, ...reply.value, events }, live.view(history, attachment.viewer)));
  countMessage(socket, attachment, events.length > 0);
  return null;
}
