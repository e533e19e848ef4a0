// Reads shots as other programs report them: in any spelling, and perhaps without the names of sunken ships.
import { type CellInput, formatCell, parseCell } from "../../domain/board/cell.ts";
import { type Report, type SalvoTotals, SHOT_RESULTS } from "../../domain/board/report.ts";
import { quote } from "../../domain/format/text.ts";
import { isRecord, isWithin } from "../../domain/input/guards.ts";
import { matchName } from "../../domain/input/names.ts";
import type { Rules } from "../../domain/rules/rules.ts";
import { hasHead } from "../../domain/rules/traits.ts";
import { isStraightGame } from "../straight/straight-odds.ts";
import { nameSinkings } from "./name-sinkings.ts";

export interface ReportInput {
  readonly at: CellInput;
  readonly result: Report["result"];
  readonly ship?: string | null;
  /** The totals, on the last shot of a salvo under `report: "salvo"`. */
  readonly salvo?: SalvoTotals | null;
}

type Fault = (detail: string) => RangeError;

export function readHistory(input: readonly ReportInput[], rules: Rules): Report[] {
  if (!Array.isArray(input)) throw new TypeError(`The history must be a list of shots, not ${quote(input)}.`);
  const tried = new Set<string>();
  const sunk = new Set<string>();
  let salvoStart = 0;

  const history = input.map((shot: unknown, index): Report => {
    const fault: Fault = (detail) => new RangeError(`Shot ${index + 1} of the history: ${detail}`);
    if (!isRecord(shot)) throw fault(`${quote(shot)} is not {at, result, ship}.`);
    if (shot.seat !== undefined && shot.seat !== (input[0].seat ?? shot.seat))
      throw fault(`seat ${quote(shot.seat)} fired it, but the history must hold one seat's shots.`);
    const cell = parseCell(shot.at, rules);
    if (!cell.ok) throw fault(cell.detail);
    const at = formatCell(cell.value);
    const result = matchName(shot.result, SHOT_RESULTS);
    if (!result) throw fault(`${quote(shot.result)} is not a result. Use ${SHOT_RESULTS.join(", ")}.`);
    const ship = readShip(shot.ship, rules, fault);

    if (rules.report === "salvo") {
      if (result === "sunk") throw fault(`under report "salvo" a sinking is told in "salvo", and not as a result.`);
      if (!shot.salvo && index === input.length - 1) throw fault(`it ends a salvo, so it needs the totals in "salvo".`);
      if (!shot.salvo) return { at, result, ship: null };
      const salvo = readTotals(shot.salvo, index + 1 - salvoStart, rules, fault);
      salvoStart = index + 1;
      return { at, result, ship: null, salvo };
    }
    if (result === "unknown" || shot.salvo) throw fault(`"unknown" and "salvo" need rules with report "salvo".`);
    // A repeat tells nothing new, whatever is said of it.
    if (tried.has(at)) return { at, result: "miss", ship: null };
    tried.add(at);
    if (ship && result === "miss") throw fault(`a miss cannot be on ${quote(ship)}.`);
    // A ship that a hit on its head sank can be hit again.
    if (
      ship &&
      sunk.has(ship) &&
      (result === "sunk" || !rules.ships.some((each) => each.name === ship && hasHead(each)))
    )
      throw fault(`${quote(ship)} is sunk already.`);
    if (ship && result === "sunk") sunk.add(ship);
    return rules.sinkings === "silent" && result === "sunk" ? { at, result: "hit", ship: null } : { at, result, ship };
  });
  return isStraightGame(rules) ? nameSinkings(history, rules) : history;
}

function readShip(input: unknown, { ships }: Rules, fault: Fault): string | null {
  if (input === undefined || input === null) return null;
  const names = ships.map(({ name }) => name);
  const ship = matchName(input, names);
  if (ship === undefined) throw fault(`there is no ship called ${quote(input)}. Use ${names.join(", ")}.`);
  return ship;
}

function readTotals(input: unknown, size: number, rules: Rules, fault: Fault): SalvoTotals {
  const { size: given = size, hits, ships = [], sunk = [] } = isRecord(input) ? input : { hits: null };
  if (given !== size) throw fault(`its salvo has the size ${quote(given)}, but the history has ${size} for it.`);
  if (!isWithin(hits, 0, size) || !Array.isArray(ships) || !Array.isArray(sunk))
    throw fault(`${quote(input)} is not a salvo's totals, which are {size, hits, ships, sunk}.`);
  if (ships.length > hits || sunk.length > hits) throw fault("its salvo names more ships than it has hits.");
  return {
    size,
    hits,
    ships: ships.flatMap((ship) => readShip(ship, rules, fault) ?? []),
    sunk: rules.sinkings === "silent" ? [] : sunk.map((ship) => readShip(ship, rules, fault)),
  };
}
