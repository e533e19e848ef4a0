import type { FleetInput } from "../../client/node.ts";
import { type Cell, isOnBoard } from "../../domain/board/cell.ts";
import { emptyGrid } from "../../domain/board/grid.ts";
import { type Fleet, parseFleet } from "../../domain/fleet/fleet.ts";
import { type PlacementInput, parsePlace } from "../../domain/fleet/parse-place.ts";
import { cellNamesOf, cellsOf, type Place } from "../../domain/fleet/place.ts";
import { posesOf } from "../../domain/fleet/pose.ts";
import { drawPose } from "../../domain/format/briefing.ts";
import { plural } from "../../domain/format/text.ts";
import { matchName } from "../../domain/input/names.ts";
import { accept, type Result, refuse } from "../../domain/result.ts";
import type { ShipClass } from "../../domain/rules/rules.ts";
import { allowsDiagonals, allowsPartFleet } from "../../domain/rules/traits.ts";
import type { Terminal } from "../terminal.ts";
import { lookOf, type Plan } from "./narrator.ts";
import { describeNotation, parseTyped, showCell, tidy } from "./notation.ts";
import { drawBoards, drawNumbered, type Look } from "./picture.ts";

type Placements = Readonly<Record<string, PlacementInput>>;

/** Asks whether to place by hand, unless `random` says so one way or the other. */
export async function chooseFleet(terminal: Terminal, plan: Plan, random?: boolean): Promise<FleetInput> {
  const byHand =
    random === undefined
      ? await terminal.askUntil("Place the ships by hand or at random? [random]", parseMethod)
      : !random;
  return byHand ? askFleet(terminal, plan) : "random";
}

async function askFleet(terminal: Terminal, plan: Plan): Promise<FleetInput> {
  const { rules } = plan;
  const look = lookOf(plan, terminal);
  const straight = rules.ships.filter(({ shape }) => !shape);
  const turning =
    rules.orientation === "any" && straight.some(({ size }) => size > 1) ? ", then v to stand it upright" : "";
  const skipping = allowsPartFleet(rules) ? "skip to leave one out, " : "";
  const which = straight.length < rules.ships.length ? "each straight ship" : "each ship";
  if (straight.length > 0)
    terminal.say(`Give ${which}'s top-left cell (${describeNotation(look.notation)})${turning}, or its two ends.`);
  if (allowsDiagonals(rules)) terminal.say("For a ship that lies diagonally, give its two ends.");
  if (straight.length < rules.ships.length)
    terminal.say(
      "For a shaped ship, give the cell for its drawing's top-left corner and the drawing's number, or all its cells.",
    );
  terminal.say(`Or type ${skipping}restart to begin again, or random.`);
  let placements: Placements = {};
  let fleet: Fleet = [];
  for (let index = 0; index < rules.ships.length; ) {
    const ship = rules.ships[index];
    const ships = fleet.map((placed) => ({ ...placed, size: placed.cells.length, sunk: false }));
    terminal.draw(drawBoards([{ title: "Fleet", board: { grid: emptyGrid(rules), ships } }], look));
    if (ship.shape) terminal.draw(drawNumbered(posesOf(ship, rules).map(drawPose)));
    const example = ship.shape ? `, as in ${showCell("A1", look.notation)} 1` : "";
    const answer = await terminal.askUntil(`${ship.name} (${plural(ship.size, "cell")}${example}):`, (line) =>
      parseAnswer(tidy(line), ship, placements, look),
    );
    if (answer === "random") return answer;
    if (answer === "restart") [placements, fleet, index] = [{}, [], 0];
    else if (answer === "skip") index++;
    else [placements, fleet, index] = [answer.placements, answer.fleet, index + 1];
  }
  return placements;
}

function parseMethod(line: string): Result<boolean> {
  const text = tidy(line);
  if (matchName(text, ["", "r", "random", "at random"]) !== undefined) return accept(false);
  return matchName(text, ["h", "hand", "by hand", "m", "manual"])
    ? accept(true)
    : refuse("invalid_request", "Type hand or random.");
}

function parseAnswer(
  text: string,
  ship: ShipClass,
  earlier: Placements,
  look: Look,
): Result<"random" | "restart" | "skip" | { placements: Placements; fleet: Fleet }> {
  const { rules } = look;
  const word = matchName(text, allowsPartFleet(rules) ? ["random", "restart", "skip"] : ["random", "restart"]);
  if (word) return accept(word);
  const place = parseTypedPlace(text, ship, look);
  if (!place.ok) return refuse(place.code, place.detail[0].toUpperCase() + place.detail.slice(1));
  const placements: Placements = { ...earlier, [ship.name]: cellNamesOf(place.value) };
  const fleet = parseFleet(placements, { ...rules, partialFleet: true });
  return fleet.ok ? accept({ placements, fleet: fleet.value as Fleet }) : fleet;
}

/** Reads a place as the API does. A shaped ship may also be given as a corner and the number of one of its drawings. */
function parseTypedPlace(text: string, ship: ShipClass, { rules, notation }: Look): Result<Place> {
  const readCell = (cell: unknown): Result<Cell> => parseTyped(String(cell), notation);
  const [, start = text, number = "1"] = (!readCell(text).ok && /^(.*?)[\s,;]+(\d+)$/.exec(text)) || [];
  const corner = readCell(start);
  if (!ship.shape || !corner.ok) return parsePlace(text, ship, rules, readCell);

  const poses = posesOf(ship, rules);
  const pose = poses[Number(number) - 1];
  if (!pose) return refuse("invalid_fleet", `There is no drawing ${number}. Choose from 1 to ${poses.length}.`);
  const cells = cellsOf({ ...corner.value, pose });
  return cells.every((cell) => isOnBoard(cell, rules))
    ? parsePlace(cells, ship, rules)
    : refuse("invalid_fleet", `From ${start}, drawing ${number} runs off the board.`);
}
