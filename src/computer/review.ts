import { launch, playMove } from "../domain/board/board.ts";
import { formatCell } from "../domain/board/cell.ts";
import type { Report } from "../domain/board/report.ts";
import { revealedFleet } from "../domain/fleet/fleet.ts";
import { type GameEvent, type Shot, shotsBy } from "../domain/game/facts.ts";
import type { GameRecord, Review, ReviewedShot, SeatReview } from "../domain/game/record.ts";
import { otherSeat, type SeatIndex } from "../domain/game/seat.ts";
import { salvoSizeOf } from "../domain/game/turns.ts";
import type { GameView } from "../domain/game/view.ts";
import type { Rules } from "../domain/rules/rules.ts";
import { rulesAgainst } from "./hint.ts";
import { clearsWater, type Knowledge, knowledgeOf } from "./knowledge/knowledge.ts";
import { cellNumber, numberedCell } from "./knowledge/places.ts";
import { type Advice, adviceFor, inRows, toFourDecimals } from "./odds/advice.ts";
import { sum } from "./odds/belief.ts";
import { isStraightGame } from "./straight/straight-odds.ts";

/** Cells whose worth differs by less than this differ by rounding alone. */
const ROUNDING = 0.000_15;

type Move = readonly Report[];
/** Checks one seat's shots, for a record that comes from outside. */
type ShotReader = (shots: Shot[]) => Report[];

interface JudgedShot {
  readonly shot: ReviewedShot;
  readonly worth: number;
  readonly bestWorth: number;
  readonly wasChoice: boolean;
}

export function reviewGame(record: GameRecord, read?: ShotReader): Review {
  const steps = reviewInSteps(record, read);
  for (let step = steps.next(); ; step = steps.next()) if (step.done) return step.value;
}

/** It yields after each move, which takes as long as a hint, so that the caller can let other work go on. */
export function* reviewInSteps(record: GameRecord, read: ShotReader = (shots) => shots): Generator<void, Review> {
  return { seats: [yield* reviewSeat(record, 0, read), yield* reviewSeat(record, 1, read)] };
}

/** The odds as they stood when a seat chose one of its shots, by row and column. */
export function oddsBefore({ game, events }: GameRecord, seat: SeatIndex, shot: number): number[][] {
  const start = moveStarts(game, events, seat).findLast((first) => first <= shot);
  return inRows(adviceFor(knowledgeAfter(game, seat)(shotsBy(seat, events).slice(0, start))).odds, game.rules);
}

/** Which of a seat's shots began a move. */
function moveStarts({ rules, seats }: GameView, events: readonly GameEvent[], seat: SeatIndex): number[] {
  const shooters = events.flatMap((event) => (event.type === "shot" ? [event.seat] : []));
  // Salvos alternate until the other seat has no shots left. From then on this seat's ships, and its salvo, stay the same.
  const aloneFrom = shooters.lastIndexOf(otherSeat(seat)) + 1;
  const afloat = rules.ships.filter((_, ship) => !seats[seat]?.board?.ships[ship]?.sunk);
  const lastSalvos = salvoSizeOf(afloat, rules);
  const beginsMove = (index: number): boolean =>
    rules.turn !== "salvo" ||
    (index >= aloneFrom ? (index - aloneFrom) % lastSalvos === 0 : shooters[index - 1] !== seat);
  const begins = shooters.flatMap((shooter, index) => (shooter === seat ? [beginsMove(index)] : []));
  return [...begins.keys()].filter((shot) => begins[shot]);
}

/** Gives what a seat knew after some of its shots. Each call must be given at least the shots of the one before. */
function knowledgeAfter(game: GameView, seat: SeatIndex): (history: readonly Report[]) => Knowledge {
  const rules = rulesAgainst(game, seat);
  const ships = game.seats[otherSeat(seat)]?.board?.ships ?? [];
  if (!clearsWater(rules) || isStraightGame(rules) || !ships.every(({ cells }) => cells))
    return (history) => knowledgeOf(rules, history);
  // The seat also saw the water that each sinking cleared, so the shots are played again to get the grid that it saw.
  let board = launch(revealedFleet(ships), rules);
  let played = 0;
  return (history) => {
    for (; played < history.length; played++) board = playMove(board, [history[played].at], rules).board;
    return knowledgeOf(rules, history, board.grid);
  };
}

function* reviewSeat(
  { game, events }: GameRecord,
  seat: SeatIndex,
  read: ShotReader,
): Generator<void, SeatReview | null> {
  const fired = read(shotsBy(seat, events));
  if (fired.length === 0) return null;
  const moves = moveStarts(game, events, seat).map((start, move, all) => fired.slice(start, all[move + 1]));
  const knowledgeAt = knowledgeAfter(game, seat);
  const history: Report[] = [];
  const tried = new Set<string>();
  const judged: JudgedShot[] = [];
  let advice: Advice | undefined;
  for (const move of moves) {
    advice ??= adviceFor(knowledgeAt(history));
    judged.push(...judgeMove(move, advice, game.rules));
    // A repeated shot tells nothing, so the advice stands after it.
    for (const shot of move.filter(({ at }) => !tried.has(at))) {
      tried.add(shot.at);
      history.push(shot);
      advice = undefined;
    }
    yield;
  }
  // A salvo's totals do not say which shots hit, but the seat's own count is always the true one.
  const hits = game.seats[seat]?.hits ?? 0;
  const expected = sum(judged.map(({ shot }) => shot.odds));
  const possible = sum(judged.map(({ bestWorth }) => bestWorth));
  const review = {
    hits,
    expected: toFourDecimals(expected),
    luck: toFourDecimals(hits - expected),
    aim: possible > 0 ? toFourDecimals(sum(judged.map(({ worth }) => worth)) / possible) : 1,
    choices: judged.filter(({ wasChoice }) => wasChoice).length,
    shots: judged.map(({ shot }) => shot),
  };
  return review;
}

/** The best shot is set against the best cell, the second against the second, and so on. */
function judgeMove(move: Move, { odds, worth, untried }: Advice, rules: Rules): JudgedShot[] {
  const cells = move.map(({ at }) => cellNumber(at, rules));
  const ranked = cells.toSorted((a, b) => worth[b] - worth[a]);
  const least = Math.min(...[...untried, ...cells].map((cell) => worth[cell]));
  const left = [...worth];
  const bestCells = ranked.map(() => {
    const top = Math.max(...left);
    const cell = ranked.find((fired) => left[fired] === top) ?? left.indexOf(top);
    left[cell] = -1;
    return cell;
  });
  return move.map(({ at, result }, index) => {
    const [own, rival] = [cells[index], bestCells[ranked.indexOf(cells[index])]];
    const best = worth[rival] === worth[own] ? own : rival;
    return {
      shot: { at, result, odds: odds[own], best: { at: formatCell(numberedCell(best, rules)), odds: odds[best] } },
      worth: worth[own],
      bestWorth: worth[best],
      wasChoice: worth[best] - least > ROUNDING,
    };
  });
}
