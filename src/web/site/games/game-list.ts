// Which games the menu lists, in what order, and what each row says. It is pure, so that a table can test it.
import type { GameView, MyGame } from "../../../client/index.ts";
import { isOffer } from "../../../client/player/my-games.ts";
import { describeEnding, dueFromYou } from "../../../domain/format/commentary.ts";
import { plural } from "../../../domain/format/text.ts";
import { outcomeOf } from "../../../domain/game/outcome.ts";
import type { SavedSeat } from "../../element/seat-storage.ts";
import { titleOf } from "../ui/words.ts";

/** Offers of a rematch come soon after a game, so only the last few, and only for so long, are watched for one. */
const RECENT_GAMES = 3;
const RECENT_MS = 86_400_000;

/**
 * The stored seats, newest first, whose games the page must ask about. A player's unfinished games and offers come with
 * their list, so a seat of theirs is asked about only once it has left that list. `listed` is absent until it has loaded.
 */
export function seatsToFollow(
  seats: readonly SavedSeat[],
  listed: readonly MyGame[] | undefined,
  now: number,
): SavedSeat[] {
  // A puzzle is reached by its own page.
  const held = seats.filter(({ token, puzzle }) => token && !puzzle);
  const hasLeftList = ({ id }: SavedSeat): boolean => listed?.every(({ game }) => game.id !== id) ?? false;
  const unfinished = held.filter((seat) => !seat.over && (!seat.owner || hasLeftList(seat)));
  const recent = held.filter(({ over, owner, at = 0 }) => over && !owner && now - at < RECENT_MS);
  return [...unfinished, ...recent.slice(0, RECENT_GAMES)];
}

/** A game that is over is listed until its end has been seen. An offer that was never accepted just goes. */
export function isListed({ over }: SavedSeat, { status, you, seats }: GameView): boolean {
  return status !== "finished" || (!over && you !== null && seats[you] !== null);
}

/** Whether the next step is the visitor's. Somebody who has offered a rematch is waiting for the answer. */
export function isDue(game: GameView): boolean {
  const isOwnOffer = game.status === "waiting" && game.previous !== null && !isOffer(game);
  return game.status !== "finished" && !isOwnOffer && dueFromYou(game) !== null;
}

/** Whether a person is waiting for the visitor in this game. */
export function isAwaited(game: GameView): boolean {
  return game.opponent === "human" && isDue(game);
}

export function mostUrgentFirst(games: readonly MyGame[]): MyGame[] {
  const urgency = ({ game }: MyGame): number =>
    isAwaited(game) ? 3 : game.status === "finished" ? 2 : isDue(game) ? 1 : 0;
  return games.toSorted((a, b) => urgency(b) - urgency(a));
}

/** The words of the link that opens a game. */
export function describeTurn(game: GameView): string {
  if (game.status === "finished") return "See the result";
  if (isDue(game)) return dueFromYou(game) ?? "";
  return game.status === "playing" ? "Their turn" : "Waiting";
}

/** What has happened that the visitor may not know. It is empty for a game that is just going on. */
export function describeNews(game: GameView): string {
  if (isOffer(game)) return game.previous ? "offers a rematch" : "challenges you";
  const outcome = outcomeOf(game);
  if (!outcome) return "";
  const verdict = outcome.kind !== "win" ? "" : outcome.winner === game.you ? "You won. " : "You lost. ";
  return verdict + describeEnding(game);
}

/** What tells one game from another against the same opponent. */
export function describeMode({ preset, rated, tournament, rules, status, you, seats }: GameView): string[] {
  const own = seats[you ?? 0];
  return [
    titleOf(preset),
    rated && "rated",
    tournament && "tournament",
    rules.turnSeconds && `${rules.turnSeconds} s a move`,
    status === "playing" && own && `${plural(own.hits + own.misses, "shot")} fired`,
  ].filter((words) => typeof words === "string");
}
