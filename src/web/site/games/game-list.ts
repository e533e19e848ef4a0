// Which games the menu lists, in what order, what each row says, and whose step is next. It is pure, so that a table can test it.
import type { GameView, MyGame } from "../../../client/index.ts";
import { isOffer } from "../../../client/player/my-games.ts";
import { outcomeOf } from "../../../domain/game/outcome.ts";
import { dueFromYou } from "../../../domain/game/viewing.ts";
import { isSlow } from "../../../domain/rules/rules.ts";
import { describeEnding } from "../../../domain/words/describe.ts";
import type { SavedSeat } from "../../element/seat-storage.ts";
import { formatRelative } from "../../language/format.ts";
import { describeClock, modeOf } from "../words/format.ts";
import { say } from "../words/say.ts";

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

/** Whether the visitor has just had their go, between these two views of a game that is played over days. */
export function isSlowMove(before: GameView, after: GameView): boolean {
  const isGoing = after.status === "playing" || after.status === "placing";
  return (
    before.id === after.id && after.you !== null && isGoing && isSlow(after.rules) && isAwaited(before) && !isDue(after)
  );
}

/** Among games that are as urgent, the one whose clock runs out first comes first. */
export function mostUrgentFirst(games: readonly MyGame[]): MyGame[] {
  const urgency = ({ game }: MyGame): number =>
    isAwaited(game) ? 3 : game.status === "finished" ? 2 : isDue(game) ? 1 : 0;
  const deadline = ({ game }: MyGame): number => (game.deadline ? Date.parse(game.deadline) : Number.MAX_SAFE_INTEGER);
  return games.toSorted((a, b) => urgency(b) - urgency(a) || deadline(a) - deadline(b));
}

/** The words of the link that opens a game. */
export function describeTurn(game: GameView): string {
  if (game.status === "finished") return say("games.seeResult");
  const due = isDue(game) && dueFromYou(game);
  return say(due ? `games.due.${due}` : game.status === "playing" ? "games.theirTurn" : "games.waiting");
}

/** What has happened that the visitor may not know. It is empty for a game that is just going on. */
export function describeNews(game: GameView): string {
  if (isOffer(game)) return describeTurn(game);
  const outcome = outcomeOf(game);
  if (!outcome) return "";
  const ending = describeEnding(game, say.about(game.rules));
  return outcome.kind === "win" ? `${say(outcome.winner === game.you ? "games.won" : "games.lost")} ${ending}` : ending;
}

/** What tells one game from another against the same opponent. */
export function describeMode(game: GameView): string[] {
  const { rated, tournament, rules, status, deadline, now, you, seats } = game;
  const own = seats[you ?? 0];
  const timeLeft =
    deadline && status !== "waiting" && isDue(game) && isSlow(rules) && Date.parse(deadline) - Date.parse(now);
  return [
    modeOf(game),
    rated && say("site.rated"),
    tournament && say("site.tournament"),
    timeLeft
      ? say("games.deadline", { when: formatRelative(timeLeft, say) })
      : rules.turnSeconds && describeClock(rules.turnSeconds),
    status === "playing" && own && say("games.fired", { count: own.hits + own.misses }),
  ].filter((words) => typeof words === "string");
}

/** Where two share a device, the seat that must have it, unless the game is over. Whoever has it keeps it while they have something to do. */
export function holderOf(game: GameView): 0 | 1 | undefined {
  if (game.status === "finished") return undefined;
  const seats = game.you === 1 ? ([1, 0] as const) : ([0, 1] as const);
  return seats.find((you) => dueFromYou({ ...game, you }));
}
