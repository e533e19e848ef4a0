// The rematch of a finished game, from its offer until both have sat down to it or it is called off.
import type { GameRecord, GameView } from "../../../client/index.ts";
import { type SavedSeat, saveSeat } from "../../element/seat-storage.ts";
import type { Session } from "../../element/session.ts";

/** The rematch that each session follows. A new offer may come after one that was called off. */
const followed = new WeakMap<Session, string>();

/** An offer is shown only while it stands, so the game that it made is followed too. */
export async function followRematch(session: Session): Promise<void> {
  const { source, signal, game } = session;
  if (!game.rematch || !source || followed.get(session) === game.rematch) return;
  followed.set(session, game.rematch);
  for await (const { game: next } of source.seatIn(game.rematch).follow({ signal })) {
    if (followed.get(session) !== next.id) return;
    takeRematch(session, next, session.next?.status === "waiting");
    if (next.status !== "waiting") return;
  }
}

/** `isAwaited` says that the visitor has asked for it or seen it offered, and so is taken there once it begins. */
export function takeRematch(session: Session, next: GameView, isAwaited: boolean): void {
  if (session.signal.aborted || (next.id === session.next?.id && next.version < session.next.version)) return;
  const { token, owner, fleet } = session.saved;
  session.next = next;
  if (token) session.save({ token, owner, fleet, over: next.status === "finished" }, next.id);
  if (session.game.you !== null && isAwaited && !next.seats.includes(null)) session.source?.moveOn(next);
  session.host.changed();
}

/**
 * Which game of a series of rematches to show for one that was asked for. A rematch that is only offered is shown on
 * the game before it. If `goesOn`, as for a player's old link, it is the last rematch that was taken up.
 */
export async function currentOfSeries(
  asked: GameRecord,
  { url, token, owner, fleet }: SavedSeat,
  read: (id: string) => Promise<GameRecord>,
  goesOn: boolean,
): Promise<GameRecord> {
  const { previous, seats } = asked.game;
  let record = previous && seats.includes(null) ? await read(previous).catch(() => asked) : asked;
  while (goesOn && record.game.rematch) {
    const next = await read(record.game.rematch).catch(() => {});
    if (!next || next.game.seats.includes(null)) break;
    saveSeat(url, record.game.id, { over: true });
    record = next;
  }
  if (token && record !== asked) saveSeat(url, record.game.id, { token, owner, fleet });
  return record;
}
