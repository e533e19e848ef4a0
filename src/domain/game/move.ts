import { afterShot, reportOn } from "../board/board.ts";
import { cellAt, formatCell, parseCell } from "../board/cell.ts";
import { CLEARED, markAt, UNTRIED } from "../board/grid.ts";
import { plural } from "../format/text.ts";
import { accept, type Result, refuse } from "../result.ts";
import { MAX_SOLO_SHOTS } from "../rules/rules.ts";
import type { Fact } from "./facts.ts";
import { boardAt, type Game, isSolo, shotsFired } from "./game.ts";
import { checkPhase } from "./phase.ts";
import { otherSeat, type SeatIndex } from "./seat.ts";

/** Takes a move whole or not at all. Checks the phase, the turn, the count and the cells, in that order. */
export function decideMove(game: Game, seat: SeatIndex, inputs: readonly unknown[]): Result<Fact[]> {
  const wrongPhase = checkPhase(game, "fire", "playing");
  if (wrongPhase) return wrongPhase;
  if (game.turn !== seat) return refuse("not_your_turn", "It is your opponent's turn. Wait for their move.");
  if (inputs.length !== game.shotsDue) {
    return refuse(
      "wrong_shot_count",
      `This move takes ${plural(game.shotsDue, "shot")}, and you sent ${inputs.length}.`,
    );
  }
  const cells = parseTargets(game, seat, inputs);
  return cells.ok ? accept(resolve(game, seat, cells.value)) : cells;
}

function parseTargets(game: Game, seat: SeatIndex, inputs: readonly unknown[]): Result<string[]> {
  const { rules } = game.settings;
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

  const { grid } = boardAt(game, otherSeat(seat));
  for (const name of names) {
    const mark = markAt(grid, cellAt(name));
    if (mark === UNTRIED) continue;
    const why = mark === CLEARED ? "is clear water beside a sunken ship" : "has been fired at already";
    return refuse("already_targeted", `${name} ${why}. Choose an untried cell.`);
  }
  return accept(names);
}

function resolve(game: Game, seat: SeatIndex, cells: readonly string[]): Fact[] {
  const { rules } = game.settings;
  const facts: Fact[] = [];
  let board = boardAt(game, otherSeat(seat));
  for (const at of cells) {
    const report = reportOn(board, at, rules);
    facts.push({ type: "shot", seat, at, result: report.result, ship: report.ship });
    board = afterShot(board, report, rules);
    if (board.afloat.length === 0) return [...facts, { type: "finished", winner: seat, reason: "sunk" }];
  }
  if (isSolo(game) && shotsFired(game, seat) + cells.length >= (rules.shotLimit ?? MAX_SOLO_SHOTS)) {
    facts.push({ type: "finished", winner: otherSeat(seat), reason: "out_of_shots" });
  }
  return facts;
}
