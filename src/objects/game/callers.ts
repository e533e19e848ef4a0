// Who is asking a room.

import { sameHandle } from "../../competition/handles.ts";
import type { SeatIndex } from "../../domain/game/seat.ts";
import type { Viewer } from "../../domain/game/view.ts";
import { accept, refuse } from "../../domain/result.ts";
import { digest } from "../../platform/secrets.ts";
import type { CallResult, Failure } from "../../protocol/problems.ts";
import { callPlayer, NO_SUCH_GAME } from "../calls.ts";
import type { Env } from "../env.ts";
import type { History } from "./history.ts";
import type { LastSeen } from "./log.ts";
import { needsHost } from "./presence.ts";
import type { StoredGame } from "./stored-game.ts";

const NO_TOKEN: Failure = refuse("unauthorized", "This needs a seat. Send its token as Authorization: Bearer TOKEN.");
const WRONG_TOKEN: Failure = refuse("unauthorized", "This token holds no seat in this game.");
export const PRIVATE_GAME: Failure = refuse(
  "unauthorized",
  "This game is an attempt at a puzzle, so until the puzzle closes only its seat's token opens it.",
);

export interface Caller<Who extends Viewer = Viewer> {
  readonly stored: StoredGame;
  readonly history: History;
  readonly viewer: Who;
}

/** A seat by its token, or a spectator without one. */
export function identify(stored: StoredGame, token: string | undefined, by: LastSeen = "request"): CallResult<Caller> {
  const history = stored.current();
  if (!history) return NO_SUCH_GAME;
  const viewer = token === undefined ? null : history.seatOf(digest(token));
  if (viewer === undefined) return WRONG_TOKEN;
  if (viewer === null && isPrivate(history)) return PRIVATE_GAME;
  if (viewer !== null) noteHostSeen(stored, history, by);
  return accept({ stored, history, viewer });
}

/** A puzzle's game would give the fleet away to everyone else who is playing that puzzle. */
export function isPrivate({ game }: History): boolean {
  const { puzzle } = game.settings;
  return puzzle !== null && Date.now() < Date.parse(puzzle.closesAt);
}

export function identifySeat(stored: StoredGame, token: string | undefined): CallResult<Caller<SeatIndex>> {
  const caller = identify(stored, token);
  return caller.ok ? seatedOnly(caller.value) : caller;
}

export function seatedOnly({ stored, history, viewer }: Caller): CallResult<Caller<SeatIndex>> {
  return viewer === null ? NO_TOKEN : accept({ stored, history, viewer });
}

/** Whether one player has blocked another. An anonymous seat, which is `null`, neither blocks nor is blocked. */
export async function hasBlocked(env: Env, one: string | null, other: string | null): Promise<CallResult<boolean>> {
  if (one === null || other === null || sameHandle(one, other)) return accept(false);
  return callPlayer(env, one, "repeatable", (player) => player.blocks(other));
}

/**
 * Notes whether a host who waits for a stranger was last seen by socket or by request. This is stored, since a room
 * loses its memory when it hibernates. It is stored when a socket opens and not when it closes, since a restart drops
 * sockets without any event. A request made while a socket is open is not noted: it does not show that the host will
 * stay once the socket has closed.
 */
export function noteHostSeen(stored: StoredGame, history: History, presence: LastSeen): void {
  if (presence === history.hostSeen || !needsHost(history)) return;
  if (presence === "socket" || !stored.context.sockets.has(0)) stored.commit({ time: Date.now(), facts: [], presence });
}
