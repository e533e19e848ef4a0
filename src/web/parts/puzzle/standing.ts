// How a puzzle and its visitor stand: the day's scores, which are read again and again, and the days played.
import type { GameView, PuzzleView } from "../../../client/index.ts";
import { backOff } from "../../../client/transport/retry.ts";
import { outcomeOf } from "../../../domain/game/outcome.ts";
import { recall, remember } from "../../element/seat-storage.ts";
import type { Session } from "../../element/session.ts";
import type { Stage } from "../../element/stage.ts";
import { type History, localDay, type OldStreak, streakOf } from "./days.ts";

export interface Standing {
  readonly isOver: boolean;
  /** The game ended after its puzzle had closed. */
  readonly isLate: boolean;
  /** The shots that solved it, if they did. */
  readonly score?: number;
  readonly oldStreak?: OldStreak;
  history: History;
  /** What the server last said of the puzzle, or `null` if it has not answered. */
  puzzle?: PuzzleView | null;
}

/** A result and the par reach the puzzle a moment after a game, so the first pauses between readings are short. */
const PAUSES = [2, 5, 15];
const LONGEST_PAUSE = 60;

const standings = new WeakMap<Session, Standing>();

export function nowOf({ skew }: Session): number {
  return Date.now() + skew;
}

export function streakIn({ history, oldStreak }: Standing, session: Session): number {
  return streakOf(history, localDay(nowOf(session)), oldStreak);
}

/** It is begun afresh when the game ends. */
export function standingOf(session: Session, stage: Stage): Standing | undefined {
  const { game, events, source, saved } = session;
  const ended = events.find(({ type }) => type === "finished");
  const isOver = game.status === "finished";
  const known = standings.get(session);
  // A record has no server to ask, and a game's end says only in its event when it came.
  if (!game.puzzle || (isOver && !(source && ended))) return undefined;
  if (known?.isOver === isOver) return known;

  const { name, day, closesAt } = game.puzzle;
  const place = `${stage.server.shelf} ${name}/${game.preset}`;
  const isLate = Date.parse(`${ended?.time}`) >= Date.parse(closesAt);
  const score = scoreOf(game);
  let history = recall<History>(`battleship days ${place}`) ?? {};
  if (isOver && game.you === 0) {
    history = { ...history, [day]: history[day] ?? ((!isLate && score) || null) };
    // A player's days are kept by the server, and must not pass to whoever signs in here next.
    if (!saved.owner) remember(`battleship days ${place}`, history);
  }
  const standing = { isOver, isLate, score, history, oldStreak: recall<OldStreak>(`battleship streak ${place}`) };
  standings.set(session, standing);
  void keepCurrent(session, standing, stage, [name, game.preset, day]);
  return standing;
}

/** Each round also draws the element again, so that the time to the next puzzle and the date stay right. */
async function keepCurrent(session: Session, standing: Standing, stage: Stage, params: string[]): Promise<void> {
  const { signal } = session;
  const { server } = stage;
  const [name, preset, day] = params;
  const mine = await server.seating.puzzles?.(name, preset).catch(() => {});
  for (const { day, shots } of mine?.attempts ?? [])
    standing.history = { ...standing.history, [day]: shots ?? standing.history[day] ?? null };

  for (let round = 0; !signal.aborted && standings.get(session) === standing; round++) {
    // A puzzle that has not been begun makes way for the next day's.
    if (session.begin && localDay(nowOf(session)) !== day) return stage.retry();
    if (round === 0 || (!document.hidden && (standing.isOver || !standing.puzzle?.par))) {
      const reading = server.call("GET /puzzles/{name}/{preset}/{day}", { params, signal });
      standing.puzzle = (await reading.catch(() => {}))?.puzzle ?? standing.puzzle ?? null;
    }
    session.host.changed();
    await backOff(0, PAUSES[round] ?? LONGEST_PAUSE, signal);
  }
}

function scoreOf(game: GameView): number | undefined {
  const outcome = outcomeOf(game);
  const [seat] = game.seats;
  return seat && outcome?.kind === "win" && outcome.winner === 0 ? seat.hits + seat.misses : undefined;
}
