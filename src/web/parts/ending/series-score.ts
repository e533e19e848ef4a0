// The running score of a game and its rematches.
import type { GameView } from "../../../client/index.ts";
import { savedSeat } from "../../element/seat-storage.ts";
import type { Session, Source } from "../../element/session.ts";

/** Each seat's wins. A player has the same seat in every rematch. */
export type Score = readonly [number, number];

const asked = new WeakSet<Session>();

function withResult([first, second]: Score, { winner }: GameView): Score {
  return [first + Number(winner === 0), second + Number(winner === 1)];
}

/** It reads back through the series as far as a game whose score this browser has stored, or one that has expired. */
async function scoreBefore(game: GameView, source: Source): Promise<Score> {
  const stored = savedSeat(source.shelf, game.id).score;
  if (stored || !game.previous) return stored ?? [0, 0];
  try {
    const { game: previous } = await source.seatIn(game.previous).read();
    return withResult(await scoreBefore(previous, source), previous);
  } catch (error) {
    if ((error as { code?: string }).code === "not_found") return [0, 0];
    throw error;
  }
}

/** The score with this game in it, from when it is known. Only a rematch has one. */
export function scoreOf(session: Session): Score | undefined {
  const { game, source, saved } = session;
  if (!game.previous || game.opponent === "none" || !source) return undefined;
  if (saved.score) return withResult(saved.score, game);
  if (!asked.has(session)) {
    asked.add(session);
    scoreBefore(game, source).then(
      (score) => session.save({ score }),
      () => {},
    );
  }
  return undefined;
}
