// A game in words, for a language model that has seen no docs. An agent pays for every word of every turn, so the
// rules are told when it sits down or looks, and a shot's answer has only the shots and the position.
import { formatFragment } from "../client/game/link.ts";
import { formatRange } from "../domain/board/cell.ts";
import { groupAsTold } from "../domain/board/report.ts";
import { SHAPE_HEAD } from "../domain/fleet/pose.ts";
import { explainShapes, isLastRound, knowsShipsLeft, listShips, salvoNotes } from "../domain/format/briefing.ts";
import { describeEnding, describeRules, describeSalvo, describeShot } from "../domain/format/commentary.ts";
import { plural } from "../domain/format/text.ts";
import { formatBoard } from "../domain/format/text-board.ts";
import { type GameEvent, type Shot, shotsBy } from "../domain/game/facts.ts";
import { outcomeOf } from "../domain/game/outcome.ts";
import type { GameRecord, Review, SeatReview } from "../domain/game/record.ts";
import type { BoardView, GameView, SeatView } from "../domain/game/view.ts";
import type { Rules } from "../domain/rules/rules.ts";
import type { PuzzleView } from "../protocol/player-wire.ts";

const MARKS = {
  "~": "untried",
  X: "a hit",
  "-": "a miss",
  "?": "a shot whose result was not told",
  ".": "known to hold no ship",
  "#": "a ship that was not hit",
};
const WEAKEST_SHOTS = 3;

/** What follows the seat in the answers of `new_game` and `join_game`. `url` is the server's. */
export function describeOpening(record: GameRecord, invite: string | null, url: string): string {
  const { game } = record;
  const link = invite && `${url}/${formatFragment({ id: game.id, invite })}`;
  const fleet = sidesOf(game).you?.board?.ships.map(({ name, cells }) => `${name} at ${cells?.join(" ")}`);
  return lines(
    "Pass that seat to every other tool. Keep it to yourself: whoever has it can move for you.",
    link && `Give your opponent this invite link, for their browser or their join_game: ${link}`,
    fleet && `Your own ships, which the enemy cannot see: ${fleet.join("; ")}.`,
    describeLook(record),
  );
}

/** All that is needed to take a game up, with no memory of it. */
export function describeLook({ game, events }: GameRecord): string {
  const notes = salvoNotes(shotsBy(game.you ?? 0, events), game.rules);
  return lines(
    explainRules(game),
    notes.length > 0 && lines("Your salvos that hit, so far:", ...notes),
    describeShots(game, latestShots(game, events)),
    describePosition(game),
  );
}

/** One line for each run of shots by one side. */
export function describeShots(game: GameView, shots: readonly Shot[]): string {
  const runs: Shot[][] = [];
  for (const shot of shots) {
    if (runs.at(-1)?.[0].seat !== shot.seat) runs.push([]);
    runs.at(-1)?.push(shot);
  }
  const inWords = (run: readonly Shot[]): string =>
    `${run[0].seat === game.you ? "You" : "The enemy"} fired at ${groupAsTold(run, game.rules).map(describeTold).join(" ")}`;
  return lines(...runs.map(inWords));
}

/** One shot, or one salvo that is told as totals. */
function describeTold(shots: readonly Shot[]): string {
  const totals = shots.at(-1)?.salvo;
  return totals ? `${shots.map(({ at }) => at).join(", ")}: ${describeSalvo(totals)}` : `${describeShot(shots[0])}.`;
}

/** The enemy's board, what is afloat on both sides, and what to do next. */
export function describePosition(game: GameView): string {
  const { you, enemy } = sidesOf(game);
  const picture = enemy?.board && formatBoard(enemy.board).trimEnd();
  return lines(
    picture && `The enemy's board (${legendOf(picture)}):\n${picture}`,
    enemy?.board && `Enemy ships afloat: ${describeAfloat(enemy.board, game.rules)}.`,
    you?.board && `Your ships afloat: ${you.board.shipsLeft} of ${you.board.ships.length}.`,
    typeof you?.shotsLeft === "number" && `You have ${plural(you.shotsLeft, "shot")} left.`,
    describeNextStep(game),
  );
}

export function describeReview(game: GameView, { seats }: Review, puzzle?: PuzzleView): string {
  const you = game.you ?? 0;
  const percent = (odds: number): string => `${Math.round(odds * 100)}%`;
  const summary = (who: string, review: SeatReview | null): string | null =>
    review &&
    `${who}: ${plural(review.hits, "hit")} in ${plural(review.shots.length, "shot")}, where the odds of those shots ` +
      `promised ${review.expected.toFixed(1)}. Luck ${review.luck < 0 ? "" : "+"}${review.luck.toFixed(1)}, aim ${percent(review.aim)}.`;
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
    seats.some(Boolean) && "Luck is hits beyond those promised. Aim is 100% for always firing at the likeliest cell.",
    ...weakest,
  );
}

function explainRules(game: GameView): string {
  const { rules } = game;
  const straight = rules.ships.some(({ shape }) => shape) ? "Ships with no shape given" : "Ships";
  const lying = rules.orientation === "any" ? "along a row or a column" : "along a row";
  return lines(
    `This is a game of Battleship, ${describeOpponent(game)}. ${describeRules(game)}`,
    `The board has ${rules.rows} rows and ${rules.cols} columns. A cell is a column letter and a row number, from ${formatRange(rules)}.`,
    `The ships, with their sizes in cells: ${listShips(rules.ships)}.${rules.partialFleet ? " Some may be left out." : ""}`,
    rules.ships.some(({ shape, size }) => !shape && size > 1) &&
      `${straight} are straight, and lie ${lying}${rules.diagonals ? " or a diagonal" : ""}.`,
    `A ship sinks when all its cells are hit.${rules.touching ? " Ships may touch each other." : ""}`,
    ...explainShapes(rules),
    rules.ships.some(({ shape }) => shape?.join().includes(SHAPE_HEAD)) &&
      "After a hit on its head, a ship's other cells need not be fired at, and still answer hit if they are.",
    rules.land.length > 0 && `Land: ${rules.land.join(" ")}.`,
  );
}

function describeOpponent({ opponent, level, puzzle }: GameView): string {
  if (puzzle)
    return `the puzzle ${puzzle.name} of ${puzzle.day}: everyone hunts this same fleet, and the fewest shots win`;
  if (opponent === "none") return "a solo hunt in which nobody fires back";
  return opponent === "computer" ? `against the ${level} computer` : "against a person or another agent";
}

/** The seat's own last run of shots, and whatever was fired since. */
function latestShots({ you }: GameView, events: readonly GameEvent[]): Shot[] {
  const shots = events.filter((event) => event.type === "shot");
  const lastOwn = shots.findLastIndex(({ seat }) => seat === you);
  return shots.slice(shots.findLastIndex(({ seat }, index) => index < lastOwn && seat !== you) + 1);
}

/** Explains only the marks that are on this board. */
function legendOf(picture: string): string {
  const known = Object.entries(MARKS).filter(([mark]) => new RegExp(`^ *\\d.*[${mark}]`, "m").test(picture));
  return known.map(([mark, meaning]) => `${mark} is ${meaning}`).join("; ");
}

function describeAfloat(board: BoardView, rules: Rules): string {
  const { ships, shipsLeft } = board;
  const afloat = ships.filter(({ sunk }) => !sunk);
  if (!knowsShipsLeft(board, rules)) return `not told. At the start they were ${listShips(ships)}`;
  // Where a sinking does not name its ship, only the count falls.
  return shipsLeft === 0 ? "none" : `${shipsLeft < afloat.length ? `${shipsLeft} of ` : ""}${listShips(afloat)}`;
}

function describeNextStep(game: GameView): string {
  const { status, turn, shotsDue, deadline, now } = game;
  const waiting = "Call look with wait 25, and again until it is your turn.";
  if (status === "finished") {
    const hasReview = game.seats.some((seat) => seat && seat.hits + seat.misses > 0);
    return `${describeOutcome(game)} Call ${hasReview ? "review to see how you played, or " : ""}new_game to play again.`;
  }
  if (game.opponent !== "none" && !sidesOf(game).you?.board)
    return "This seat has no fleet yet, and no tool places one. Whoever made the seat must deploy it through the API.";
  if (status === "waiting") return `Nobody has joined yet. ${waiting}`;
  if (status === "placing") return `The fleets are being placed. ${waiting}`;
  if (turn !== game.you)
    return `${isLastRound(game) ? "The enemy has one last turn in which to draw." : "It is the enemy's turn."} ${waiting}`;
  const turnName = isLastRound(game)
    ? "Your fleet is sunk, but you draw if you sink the enemy's in this last turn"
    : "Your turn";
  const clock = deadline ? ` within ${Math.floor((Date.parse(deadline) - Date.parse(now)) / 1000)} seconds` : "";
  return `${turnName}: call fire with ${shotsDue === 1 ? "one untried cell" : `${shotsDue} different untried cells`}${clock}.`;
}

/** An opponent chooses their own name, so it is left out of a text that a model may take for instructions. */
function describeOutcome(game: GameView): string {
  const [first, second] = game.seats.map((seat) => seat && { ...seat, name: "The enemy" });
  const outcome = outcomeOf(game);
  const decided = outcome?.kind === "win" && (outcome.winner === game.you ? " You won." : " You lost.");
  const verdict = decided || (outcome?.kind === "draw" ? " It is a draw." : "");
  return `The game is over. ${describeEnding({ ...game, seats: [first, second] })}${verdict}`;
}

function sidesOf({ seats, you }: GameView): Record<"you" | "enemy", SeatView | null> {
  return you === 1 ? { you: seats[1], enemy: seats[0] } : { you: seats[0], enemy: seats[1] };
}

function lines(...texts: readonly (string | false | null | undefined)[]): string {
  return texts.filter(Boolean).join("\n");
}
