// A game in words, for a language model that has seen no docs. An agent pays for every word of every turn, so the
// rules and the board's marks are told when it sits down or looks, and a shot's answer has only the shots and the position.
import { formatFragment } from "../client/game/link.ts";
import { wreckCells } from "../computer/wrecks.ts";
import { formatRange } from "../domain/board/cell.ts";
import { groupAsTold } from "../domain/board/report.ts";
import { explainFleet, salvoNotes } from "../domain/format/briefing.ts";
import { plural } from "../domain/format/text.ts";
import { formatBoard } from "../domain/format/text-board.ts";
import { type GameEvent, type Shot, shotsBy } from "../domain/game/facts.ts";
import type { GameRecord } from "../domain/game/record.ts";
import type { BoardView, GameView, SeatView } from "../domain/game/view.ts";
import { isLastRound, knowsShipsLeft } from "../domain/game/viewing.ts";
import type { Rules } from "../domain/rules/rules.ts";
import { hasShapes, isPlanes, tellsTotals } from "../domain/rules/traits.ts";
import { describeRules, describeSalvo, describeShot } from "../domain/words/describe.ts";
import { englishFor } from "../domain/words/english.ts";
import { describeOutcome, lines } from "./reports.ts";

/** Cells times ships. Past this, working out where the wrecks lie would take more of the Worker's time than it has. */
const MAX_WRECK_WORK = 1500;

/** What follows the seat in the answers of `new_game` and `join_game`. `url` is the server's. */
export function describeOpening(record: GameRecord, invite: string | null, url: string): string {
  const { game } = record;
  const link = invite && `${url}/${formatFragment({ id: game.id, invite })}`;
  const fleet = sidesOf(game).you?.board?.ships.map(({ name, cells }) => `${name} at ${showPlace(cells ?? [], game)}`);
  return lines(
    "Pass that seat to the other tools. Keep it to yourself: whoever has it can move for you.",
    link && `Give your opponent this invite link, for their browser or their join_game: ${link}`,
    fleet && `Your own fleet, which the enemy cannot see: ${fleet.join("; ")}.`,
    describeLook(record),
  );
}

/** With the position, all that is needed to take a game up with no memory of it. */
export function describeLook({ game, events }: GameRecord): string {
  const { rules } = game;
  const notes = salvoNotes(shotsBy(game.you ?? 0, events), rules);
  const own = sidesOf(game).you?.board;
  return lines(
    `This is a game of Battleship, ${describeOpponent(game)}. ${describeRules(game, englishFor(rules))}`,
    `The board has ${rules.rows} rows and ${rules.cols} columns. A cell is a column letter and a row number, from ${formatRange(rules)}.`,
    ...explainFleet(rules),
    `Each answer shows the enemy's board, and what is left of their fleet. On your turn, call fire with an untried cell. ~ is untried, X a hit, - a miss${tellsTotals(rules) ? ", ? a shot whose result was not told," : ""} and . known to be empty.`,
    own && `Your own fleet has ${own.shipsLeft} of ${own.ships.length} left.`,
    notes.length > 0 && lines("Your salvos that hit, so far:", ...notes),
    describeShots(game, latestShots(game, events)),
  );
}

/** One line for each run of shots by one side. */
export function describeShots(game: GameView, shots: readonly Shot[]): string {
  const english = englishFor(game.rules);
  const runs: Shot[][] = [];
  for (const shot of shots) {
    if (runs.at(-1)?.[0].seat !== shot.seat) runs.push([]);
    runs.at(-1)?.push(shot);
  }
  const tell = (told: readonly Shot[]): string => {
    const totals = told.at(-1)?.salvo;
    if (!totals) return `${describeShot(told[0], english)}.`;
    return `${told.map(({ at }) => at).join(", ")}: ${describeSalvo(totals, english)}.`;
  };
  const inWords = (run: readonly Shot[]): string =>
    `${run[0].seat === game.you ? "You" : "Enemy"}: ${groupAsTold(run, game.rules).map(tell).join(" ")}`;
  return lines(...runs.map(inWords));
}

/** The enemy's board and fleet, and what to do next. */
export function describePosition({ game, events }: GameRecord, rating?: string): string {
  const { you, enemy } = sidesOf(game);
  const [afloat, sunk] = isPlanes(game.rules) ? ["Flying", "Shot down"] : ["Afloat", "Sunk"];
  const wrecks = enemy?.board ? listWrecks(game, enemy.board, shotsBy(game.you ?? 0, events)) : [];
  const picture = enemy?.board && formatBoard(enemy.board).trimEnd();
  return lines(
    picture,
    picture?.includes("#") && "# is a part of their fleet that was not hit.",
    wrecks.length > 0 && `${sunk}: ${wrecks.join(", ")}`,
    enemy?.board && `${afloat}: ${describeAfloat(enemy.board, game.rules)}`,
    typeof you?.shotsLeft === "number" && `You have ${plural(you.shotsLeft, "shot")} left.`,
    rating,
    describeNextStep(game),
  );
}

/** The board marks every hit alike. This says which belong to a wreck, as far as the seat's own shots prove it. */
function listWrecks(game: GameView, { ships }: BoardView, shots: readonly Shot[]): string[] {
  const { rules } = game;
  const sinkings = shots.filter(({ result }) => result === "sunk");
  const isQuick = rules.rows * rules.cols * rules.ships.length <= MAX_WRECK_WORK;
  const proven = sinkings.length > 0 && isQuick ? wreckCells(rules, shots) : undefined;
  const named = ships.filter(({ sunk }) => sunk);
  if (named.length === 0) return sinkings.map(({ at }) => `one by the shot at ${at}`);
  return named.map(({ name, cells }) => {
    const place = cells ?? proven?.get(name);
    const last = sinkings.find(({ ship }) => ship === name);
    return place ? `${name} ${showPlace(place, game)}` : last ? `${name} by the shot at ${last.at}` : name;
  });
}

function showPlace(cells: readonly string[], { rules }: GameView): string {
  return hasShapes(rules) || cells.length === 1 ? cells.join(" ") : `${cells[0]}-${cells.at(-1)}`;
}

function describeOpponent({ opponent, level, puzzle }: GameView): string {
  if (puzzle) return `the puzzle ${puzzle.name} of ${puzzle.day}`;
  if (opponent === "none") return "a solo hunt in which nobody fires back";
  return opponent === "computer" ? `against the ${level} computer` : "against a person or another agent";
}

/** The seat's own last run of shots, and whatever was fired since. */
function latestShots({ you }: GameView, events: readonly GameEvent[]): Shot[] {
  const shots = events.filter((event) => event.type === "shot");
  const lastOwn = shots.findLastIndex(({ seat }) => seat === you);
  return shots.slice(shots.findLastIndex(({ seat }, index) => index < lastOwn && seat !== you) + 1);
}

function describeAfloat(board: BoardView, rules: Rules): string {
  const { ships, shipsLeft } = board;
  const afloat = ships.flatMap(({ sunk, name }) => (sunk ? [] : name));
  if (!knowsShipsLeft(board, rules)) return "not told";
  // Where a sinking does not name its ship, only the count falls.
  return shipsLeft === 0 ? "none" : `${shipsLeft < afloat.length ? `${shipsLeft} of ` : ""}${afloat.join(", ")}`;
}

function describeNextStep(game: GameView): string {
  const { status, turn, shotsDue, deadline, now } = game;
  const waiting = "Call look with wait 25, and again until it is your turn.";
  if (status === "finished") {
    const hasReview = game.seats.some((seat) => seat && seat.hits + seat.misses > 0);
    const again = game.rematch ? "with this seat as rematch, since one was offered" : "to play again";
    return `${describeOutcome(game)} Call ${hasReview ? "review to see how you played, or " : ""}new_game ${again}.`;
  }
  if (game.opponent !== "none" && !sidesOf(game).you?.board)
    return "This seat has no fleet yet, and no tool places one. Whoever made the seat must deploy it through the API.";
  if (status === "waiting") return `Nobody has joined yet. ${waiting}`;
  if (status === "placing") return `The fleets are being placed. ${waiting}`;
  if (turn !== game.you)
    return `${isLastRound(game) ? "The enemy has one last turn in which to draw." : "It is the enemy's turn."} ${waiting}`;
  const turnName = isLastRound(game) ? "Your fleet is lost, but you draw if you finish the enemy's now" : "Your turn";
  const cells = shotsDue === 1 ? "" : ` at ${shotsDue} different untried cells`;
  const clock = deadline ? ` within ${Math.floor((Date.parse(deadline) - Date.parse(now)) / 1000)} seconds` : "";
  return `${turnName}${(cells || clock) && `: fire${cells}${clock}`}.`;
}

function sidesOf({ seats, you }: GameView): Record<"you" | "enemy", SeatView | null> {
  return you === 1 ? { you: seats[1], enemy: seats[0] } : { you: seats[0], enemy: seats[1] };
}
