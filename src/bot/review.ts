import { formatCell } from "../domain/board/cell.ts";
import type { Report } from "../domain/board/report.ts";
import { type GameEvent, type Shot, shotsBy } from "../domain/game/facts.ts";
import type { GameRecord, Review, ReviewedShot, SeatReview } from "../domain/game/record.ts";
import { mapSeats, type SeatIndex } from "../domain/game/seat.ts";
import type { Rules } from "../domain/rules/rules.ts";
import { rulesAgainst } from "./hint.ts";
import { knowledgeOf } from "./knowledge/knowledge.ts";
import { cellNumber, numberedCell } from "./knowledge/places.ts";
import { sum } from "./odds/belief.ts";
import { cellOdds, inRows, toFourDecimals } from "./odds/cell-odds.ts";
import { roughOdds } from "./odds/rough-odds.ts";

/** Up to this many shots at untried cells, each gets a hint's odds. Later ones get rough odds, which bounds the work. */
const FULL_SHOTS = 200;

type Move = readonly Report[];

/** `read` checks one seat's shots, for a record that comes from outside. */
export function reviewGame({ game, events }: GameRecord, read = (shots: Shot[]): Report[] => shots): Review {
  const shots = mapSeats((seat) => read(shotsBy(seat, events)));
  const untried = shots.map((fired) => new Set(fired.map(({ at }) => at)).size);
  const share = Math.min(1, FULL_SHOTS / sum(untried));
  return {
    seats: mapSeats((seat) => {
      const moves = moveStarts(game.rules, events, seat).map((start, move, all) =>
        shots[seat].slice(start, all[move + 1]),
      );
      if (moves.length === 0) return null;
      // A salvo's totals do not say which shots hit, but the seat's own count is always the true one.
      const hits = game.seats[seat]?.hits ?? 0;
      return reviewSeat(rulesAgainst(game, seat), moves, hits, untried[seat] * share);
    }),
  };
}

/** The odds as they stood when a seat chose one of its shots, by row and column. */
export function oddsBefore({ game, events }: GameRecord, seat: SeatIndex, shot: number): number[][] {
  const start = moveStarts(game.rules, events, seat).findLast((first) => first <= shot);
  const rules = rulesAgainst(game, seat);
  return inRows(cellOdds(knowledgeOf(rules, shotsBy(seat, events).slice(0, start))), rules);
}

/** Which of a seat's shots began a move. Salvos alternate, so one is a run of the same seat's shots. */
function moveStarts({ turn }: Rules, events: readonly GameEvent[], seat: SeatIndex): number[] {
  const shooters = events.flatMap((event) => (event.type === "shot" ? [event.seat] : []));
  const begins = shooters.flatMap((shooter, index) =>
    shooter === seat ? [turn !== "salvo" || shooters[index - 1] !== seat] : [],
  );
  return [...begins.keys()].filter((shot) => begins[shot]);
}

function reviewSeat(rules: Rules, moves: readonly Move[], hits: number, fullShots: number): SeatReview {
  const history: Report[] = [];
  const tried = new Set<string>();
  let odds: number[] | undefined;
  const shots = moves.flatMap((move) => {
    odds ??= cellOdds(knowledgeOf(rules, history), history.length <= fullShots ? undefined : roughOdds);
    const reviewed = reviewMove(move, odds, rules);
    for (const shot of move.filter(({ at }) => !tried.has(at))) {
      tried.add(shot.at);
      history.push(shot);
      odds = undefined;
    }
    return reviewed;
  });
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
