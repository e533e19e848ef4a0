// Lean socket messages. Most shots change a view only in ways that follow from their events, so the server sends the
// events and a few fields, and the client works the view out. The server asks `isLean`, and the client calls `foldLean`.
import { cellAt } from "../board/cell.ts";
import { HIT, MISS, markAt, UNTRIED, withMark } from "../board/grid.ts";
import { formatTime } from "../time.ts";
import type { GameEvent } from "./facts.ts";
import type { Game } from "./game.ts";
import { otherSeat, withSeat } from "./seat.ts";
import { boardViewOf, type GameView, type Viewer } from "./view.ts";

/** The fields of a view that a shot changes, and that its event does not tell. */
export type NextFields = Pick<GameView, "version" | "turn" | "shotsDue" | "deadline" | "now">;

export function nextFieldsOf({ version, turn, shotsDue, deadline }: Game, now: number): NextFields {
  return { version, turn, shotsDue, deadline: deadline === null ? null : formatTime(deadline), now: formatTime(now) };
}

/**
 * Whether `foldLean` turns this viewer's view of `before` into their view of `after`, given the events between them.
 * The answer depends only on what the viewer may see, so the kind of a message gives nothing away.
 */
export function isLean(before: Game, after: Game, events: readonly GameEvent[], viewer: Viewer): boolean {
  return events.every((event) => {
    if (event.type !== "shot" || (event.result !== "miss" && event.result !== "hit")) return false;
    const target = otherSeat(event.seat);
    const [was, is] = [before.seats[target]?.board, after.seats[target]?.board];
    if (!was || !is || markAt(was.grid, cellAt(event.at)) !== UNTRIED) return false;
    // A sinking that is told as a hit still shows to some viewers, such as the ship's owner.
    return was.afloat.length === is.afloat.length || shipsSeen(before) === shipsSeen(after);

    function shipsSeen(game: Game): string {
      return JSON.stringify({ ...boardViewOf(game, target, viewer), grid: null });
    }
  });
}

/**
 * The view after a lean message, from the view that its socket gave last.
 * @example const game = "next" in message ? foldLean(last, message.events, message.next) : message.game;
 */
export function foldLean(view: GameView, events: readonly GameEvent[], next: NextFields): GameView {
  let { seats } = view;
  for (const event of events) {
    if (event.type !== "shot") continue;
    const [shooter, target] = [seats[event.seat], seats[otherSeat(event.seat)]];
    if (!shooter || !target?.board) continue;
    const isHit = event.result === "hit";
    const grid = withMark(target.board.grid, cellAt(event.at), isHit ? HIT : MISS);
    const marked = { ...target, board: { ...target.board, grid } };
    seats = withSeat([marked, marked], event.seat, {
      ...shooter,
      hits: shooter.hits + Number(isHit),
      misses: shooter.misses + Number(!isHit),
      shotsLeft: shooter.shotsLeft === null ? null : shooter.shotsLeft - 1,
    });
  }
  return { ...view, ...next, seats };
}
