import { launch, playMove } from "../domain/board/board.ts";
import { formatCell } from "../domain/board/cell.ts";
import type { Report } from "../domain/board/report.ts";
import { revealedFleet } from "../domain/fleet/fleet.ts";
import { type GameEvent, type Shot, shotsBy } from "../domain/game/facts.ts";
import type { GameRecord, Review, ReviewedShot, SeatReview } from "../domain/game/record.ts";
import { mapSeats, otherSeat, type SeatIndex } from "../domain/game/seat.ts";
import { salvoSizeOf } from "../domain/game/turns.ts";
import type { GameView } from "../domain/game/view.ts";
import type { Rules } from "../domain/rules/rules.ts";
import { rulesAgainst } from "./hint.ts";
import { clearsWater, type Knowledge, knowledgeOf } from "./knowledge/knowledge.ts";
import { cellNumber, numberedCell } from "./knowledge/places.ts";
import { sum } from "./odds/belief.ts";
import { cellOdds, inRows, toFourDecimals } from "./odds/cell-odds.ts";
import { roughOdds } from "./odds/rough-odds.ts";
import { isStraightGame } from "./straight/straight-odds.ts";

/**
 * Up to this many shots at untried cells, each gets a hint's odds. Later ones get rough odds, which bounds the work.
 * Rough odds take ships to be straight, so under other rules a board up to 15×15 is always reviewed in full.
 */
const FULL_SHOTS = 200;
const FULL_BOARD = 225;

type Move = readonly Report[];

/** `read` checks one seat's shots, for a record that comes from outside. */
export function reviewGame({ game, events }: GameRecord, read = (shots: Shot[]): Report[] => shots): Review {
  const { rules } = game;
  const shots = mapSeats((seat) => read(shotsBy(seat, events)));
  const untried = shots.map((fired) => new Set(fired.map(({ at }) => at)).size);
  const isInFull = !isStraightGame(rules) && rules.rows * rules.cols <= FULL_BOARD;
  const share = isInFull ? 1 : Math.min(1, FULL_SHOTS / sum(untried));
  return {
    seats: mapSeats((seat) => {
      const moves = moveStarts(game, events, seat).map((start, move, all) => shots[seat].slice(start, all[move + 1]));
      return moves.length > 0 ? reviewSeat(game, seat, moves, untried[seat] * share) : null;
    }),
  };
}

/** The odds as they stood when a seat chose one of its shots, by row and column. */
export function oddsBefore({ game, events }: GameRecord, seat: SeatIndex, shot: number): number[][] {
  const start = moveStarts(game, events, seat).findLast((first) => first <= shot);
  return inRows(cellOdds(knowledgeAfter(game, seat)(shotsBy(seat, events).slice(0, start))), game.rules);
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

function reviewSeat(game: GameView, seat: SeatIndex, moves: readonly Move[], fullShots: number): SeatReview {
  const knowledgeAt = knowledgeAfter(game, seat);
  const history: Report[] = [];
  const tried = new Set<string>();
  let odds: number[] | undefined;
  const shots = moves.flatMap((move) => {
    odds ??= cellOdds(knowledgeAt(history), history.length <= fullShots ? undefined : roughOdds);
    const reviewed = reviewMove(move, odds, game.rules);
    for (const shot of move.filter(({ at }) => !tried.has(at))) {
      tried.add(shot.at);
      history.push(shot);
      odds = undefined;
    }
    return reviewed;
  });
  // A salvo's totals do not say which shots hit, but the seat's own count is always the true one.
  const hits = game.seats[seat]?.hits ?? 0;
  const expected = sum(shots.map((shot) => shot.odds));
  const possible = sum(shots.map(({ best }) => best.odds));
  return {
    hits,
    expected: toFourDecimals(expected),
    luck: toFourDecimals(hits - expected),
    aim: possible > 0 ? toFourDecimals(expected / possible) : 1,
    shots,
  };
}

/** The likeliest shot is set against the likeliest cell, the second against the second, and so on. */
function reviewMove(move: Move, odds: readonly number[], rules: Rules): ReviewedShot[] {
  const cells = move.map(({ at }) => cellNumber(at, rules));
  const ranked = cells.toSorted((a, b) => odds[b] - odds[a]);
  const left = [...odds];
  const likeliest = ranked.map(() => {
    const top = Math.max(...left);
    const cell = ranked.find((fired) => left[fired] === top) ?? left.indexOf(top);
    left[cell] = -1;
    return cell;
  });
  return move.map(({ at, result }, index) => {
    const [own, best] = [cells[index], likeliest[ranked.indexOf(cells[index])]];
    const bestAt = odds[best] === odds[own] ? at : formatCell(numberedCell(best, rules));
    return { at, result, odds: odds[own], best: { at: bestAt, odds: odds[best] } };
  });
}
