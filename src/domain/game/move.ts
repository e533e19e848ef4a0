import { fireAt } from "../board/board.ts";
import { cellAt, formatCell, parseCell } from "../board/cell.ts";
import { CLEARED, type Grid, markAt, UNTRIED } from "../board/grid.ts";
import { plural } from "../format/text.ts";
import { accept, type Result, refuse } from "../result.ts";
import type { Rules } from "../rules/rules.ts";
import { outcomeAfterMove } from "./ending.ts";
import { evolve } from "./evolve.ts";
import type { Fact } from "./facts.ts";
import { boardAt, type Game } from "./game.ts";
import { finishedFact } from "./outcome.ts";
import { checkPhase } from "./phase.ts";
import { otherSeat, type SeatIndex } from "./seat.ts";

/** Takes a move whole or not at all. Checks the phase, the turn, the count and the cells, in that order. */
export function decideMove(game: Game, seat: SeatIndex, inputs: readonly unknown[]): Result<Fact[]> {
  const wrongPhase = checkPhase(game, "fire", "playing");
  if (wrongPhase) return wrongPhase;
  if (game.turn !== seat) return refuse("not_your_turn", "It is your opponent's turn. Wait for their move.");
  const { grid } = boardAt(game, otherSeat(seat));
  const cells = parseMove(inputs, { rules: game.settings.rules, grid, count: game.shotsDue });
  return cells.ok ? accept(resolve(game, seat, cells.value)) : cells;
}

/** The canonical cells of a move of `count` shots at this grid. It needs nothing that the shooter was not told. */
export function parseMove(
  inputs: readonly unknown[],
  { rules, grid, count }: { readonly rules: Rules; readonly grid: Grid; readonly count: number },
): Result<string[]> {
  if (inputs.length !== count)
    return refuse("wrong_shot_count", `This move takes ${plural(count, "shot")}, and you sent ${inputs.length}.`);
  const parsed = inputs.map((input) => parseCell(input, rules));
  const names: string[] = [];
  for (const cell of parsed) {
    if (!cell.ok) continue;
    const name = formatCell(cell.value);
    if (names.includes(name)) return refuse("wrong_shot_count", `${name} is named twice. A salvo's cells must differ.`);
    names.push(name);
  }
  for (const cell of parsed) if (!cell.ok) return cell;
  if (rules.repeats === "miss") return accept(names);

  for (const name of names) {
    const mark = markAt(grid, cellAt(name));
    if (mark === UNTRIED) continue;
    const clear = rules.land.includes(name) ? "is land" : "is clear water beside a sunken ship";
    const why = mark === CLEARED ? clear : "has been fired at already";
    return refuse("already_targeted", `${name} ${why}. Choose an untried cell.`);
  }
  return accept(names);
}

function resolve(game: Game, seat: SeatIndex, cells: readonly string[]): Fact[] {
  const shots = fireAt(boardAt(game, otherSeat(seat)), cells, game.settings.rules);
  const facts = shots.map((shot): Fact => ({ type: "shot", seat, ...shot }));
  const outcome = outcomeAfterMove(evolve(game, facts, 0), seat, shots[shots.length - 1].result !== "miss");
  return outcome ? [...facts, finishedFact(outcome)] : facts;
}
