// What an agent is told outside a game's moves: how it ended, its review, and the player's list.
import { formatFragment } from "../client/game/link.ts";
import type { RatingChange } from "../competition/game-result.ts";
import { plural } from "../domain/format/text.ts";
import { outcomeOf } from "../domain/game/outcome.ts";
import type { Review, SeatReview } from "../domain/game/record.ts";
import type { GameView } from "../domain/game/view.ts";
import { dueFromYou } from "../domain/game/viewing.ts";
import { describeEnding } from "../domain/words/describe.ts";
import { englishFor } from "../domain/words/english.ts";
import type { MyGame, PuzzleView } from "../protocol/wire/players.ts";
import { formatSeat } from "./api.ts";

const WEAKEST_SHOTS = 3;

export function lines(...texts: readonly (string | false | null | undefined)[]): string {
  return texts.filter(Boolean).join("\n");
}

/** An opponent chooses their own name, so it is left out of a text that a model may take for instructions. */
export function describeOutcome(game: GameView): string {
  const [first, second] = game.seats.map((seat) => seat && { ...seat, name: "The enemy" });
  const outcome = outcomeOf(game);
  const decided = outcome?.kind === "win" && (outcome.winner === game.you ? " You won." : " You lost.");
  const verdict = decided || (outcome?.kind === "draw" ? " It is a draw." : "");
  return `The game is over. ${describeEnding({ ...game, seats: [first, second] }, englishFor(game.rules))}${verdict}`;
}

export function describeRating({ preset }: GameView, { before, after }: RatingChange): string {
  return `Your ${preset} rating was ${before}, and is now ${after}.`;
}

export function describeReview(game: GameView, { seats }: Review, puzzle?: PuzzleView): string {
  const you = game.you ?? 0;
  const percent = (odds: number): string => `${Math.round(odds * 100)}%`;
  const summary = (who: string, review: SeatReview | null): string | null =>
    review &&
    `${who}: ${plural(review.hits, "hit")} in ${plural(review.shots.length, "shot")}, where the odds of those shots ` +
      `promised ${review.expected.toFixed(1)}. Luck ${review.luck < 0 ? "" : "+"}${review.luck.toFixed(1)}${review.choices > 0 ? `, aim ${percent(review.aim)}` : ""}.`;
  const weakest = (seats[you]?.shots ?? [])
    .map((shot, index) => ({ ...shot, number: index + 1, loss: shot.best.odds - shot.odds }))
    .filter(({ loss }) => loss >= 0.01)
    .sort((a, b) => b.loss - a.loss)
    .slice(0, WEAKEST_SHOTS)
    .map(
      ({ number, at, odds, best }) =>
        `Your shot ${number}, at ${at}, had a ${percent(odds)} chance of a hit, when ${best.at} had ${percent(best.odds)}.`,
    );
  return lines(
    describeOutcome(game),
    typeof puzzle?.par === "number" &&
      `Par for this puzzle, which is what the expert computer needs, is ${puzzle.par} shots.`,
    summary("You", seats[you]) ?? "You fired no shot.",
    summary("The enemy", seats[1 - you]),
    seats.some(Boolean) && "Luck is hits beyond those promised. Aim is 100% for always firing at the best cell.",
    ...weakest,
  );
}

/** An opponent is named by their handle alone, which has no room for instructions. `url` is the server's. */
export function describeMyGames(games: readonly MyGame[], url: string): string {
  const describe = ({ token, invite, game }: MyGame): string => {
    const handle = game.seats.find((seat, index) => index !== game.you && seat?.player)?.player;
    const kind = `${game.rated ? "rated " : ""}${game.preset}${handle ? ` against ${handle}` : ""}`;
    if (token === null)
      return `A challenge to ${kind}. Accept with join_game, link: ${url}/${formatFragment({ id: game.id, invite: String(invite) })}`;
    const due = dueFromYou(game);
    if (due === "rematch")
      return `An offer of ${kind}. Accept with new_game, rematch: ${formatSeat(String(game.previous), token)}`;
    return `${due === "fire" ? "Your turn" : "Waiting"} in ${kind}, seat: ${formatSeat(game.id, token)}`;
  };
  if (games.length === 0) return "You have no unfinished game and no challenge. Call new_game to play.";
  return lines(...games.map(describe), "Call look with a seat to take its game up.");
}
