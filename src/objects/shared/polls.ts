import type { Viewer } from "../../domain/game/view.ts";
import { accept } from "../../domain/result.ts";
import { MAX_CONNECTIONS_PER_SEAT, MAX_SPECTATORS } from "../../protocol/limits.ts";
import type { CallResult } from "../../protocol/problems.ts";
import type { SocketRequest } from "./socket-request.ts";
import { attach, attachmentOf, close, isOpen, send, tooManySpectators } from "./sockets.ts";

/** A poll keeps its place for at least this long, so that a crowd cannot chase itself round in a loop. */
const LEAST_WAIT_MS = 1000;
const TAG = "poll";

/** The reply to a poll that has news. With an empty one, the Worker reads the object again. */
type Reply = (viewer: Viewer, after: number) => string;

/**
 * An object's long polls. Each waits in the Worker (http/long-poll.ts), which holds a hibernating socket to the object,
 * so that the object sleeps and is not billed meanwhile.
 */
export class Polls {
  readonly #state: DurableObjectState;

  constructor(state: DurableObjectState) {
    this.#state = state;
  }

  /** Gives the reply at once if `version` is news already, and otherwise a socket that will bring it. */
  accept(viewer: Viewer, { after = 0, origin }: SocketRequest, version: number, reply: Reply): CallResult<Response> {
    if (version > after) return accept(new Response(reply(viewer, after)));
    const peers = this.of(viewer);
    if (peers.length >= (viewer === null ? MAX_SPECTATORS : MAX_CONNECTIONS_PER_SEAT)) {
      const oldest = peers.reduce((a, b) => (attachmentOf(a).order < attachmentOf(b).order ? a : b));
      if (viewer === null && Date.now() - attachmentOf(oldest).order < LEAST_WAIT_MS)
        return tooManySpectators(MAX_SPECTATORS);
      // The oldest is the likeliest to have hung up unnoticed, and can ask again if it has not.
      close(oldest, 1000, "Replaced by a newer poll");
    }
    const { 0: webSocket, 1: server } = new WebSocketPair();
    this.#state.acceptWebSocket(server, [TAG, `${TAG} ${viewer}`]);
    attach(server, { viewer, origin, order: Date.now(), after });
    return accept(new Response(null, { status: 101, webSocket }));
  }

  of(viewer: Viewer): WebSocket[] {
    return this.#state.getWebSockets(`${TAG} ${viewer}`).filter(isOpen);
  }

  has(viewer: Viewer): boolean {
    return this.of(viewer).length > 0;
  }

  /** Answers the polls to which `version` is news, and says if there were any. Equal replies are serialized once. */
  announce(version: number, reply: Reply): boolean {
    const replies = new Map<string, string>();
    for (const socket of this.#state.getWebSockets(TAG)) {
      const { viewer, after = 0 } = attachmentOf(socket);
      if (version <= after || !isOpen(socket)) continue;
      const kind = `${viewer} ${after}`;
      const text = replies.get(kind) ?? reply(viewer, after);
      replies.set(kind, text);
      send(socket, text);
      close(socket, 1000, "Answered");
    }
    return replies.size > 0;
  }
}
