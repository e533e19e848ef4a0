import type { FleetInput } from "../../client/node.ts";
import { emptyGrid } from "../../domain/board/grid.ts";
import { cellNamesOf } from "../../domain/fleet/berth.ts";
import { type Fleet, parseFleet } from "../../domain/fleet/fleet.ts";
import { type PlacementInput, parsePlace } from "../../domain/fleet/parse-place.ts";
import { plural } from "../../domain/format/text.ts";
import { matchName } from "../../domain/input/names.ts";
import { accept, type Result, refuse } from "../../domain/result.ts";
import type { Rules, ShipClass } from "../../domain/rules/rules.ts";
import type { Terminal } from "../terminal.ts";
import { lookOf, type Plan } from "./narrator.ts";
import { describeNotation, parseTyped, tidy } from "./notation.ts";
import { drawBoards, type Look } from "./picture.ts";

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
  const turning =
    rules.orientation === "any" && rules.ships.some(({ size }) => size > 1) ? ", then v to stand it upright" : "";
  const skipping = rules.partialFleet ? "skip to leave one out, " : "";
  terminal.say(`Give each ship's top-left cell (${describeNotation(look.notation)})${turning}, or its two ends.`);
  terminal.say(`Or type ${skipping}restart to begin again, or random.`);
  let placements: Placements = {};
  let fleet: Fleet = [];
  for (let index = 0; index < rules.ships.length; ) {
    const { name, size } = rules.ships[index];
    const ships = fleet.map((ship) => ({ ...ship, size: ship.cells.length, sunk: false }));
    terminal.draw(drawBoards([{ title: "Fleet", board: { grid: emptyGrid(rules), ships } }], look));
    const answer = await terminal.askUntil(`${name} (${plural(size, "cell")}):`, (line) =>
      parseAnswer(tidy(line), rules.ships[index], placements, rules, look),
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
  { name, size }: ShipClass,
  earlier: Placements,
  rules: Rules,
  { notation }: Look,
): Result<"random" | "restart" | "skip" | { placements: Placements; fleet: Fleet }> {
  const word = matchName(text, rules.partialFleet ? ["random", "restart", "skip"] : ["random", "restart"]);
  if (word) return accept(word);
  const berth = parsePlace(text, size, rules, (cell) => parseTyped(String(cell), notation));
  if (!berth.ok) return refuse(berth.code, berth.detail[0].toUpperCase() + berth.detail.slice(1));
  const placements: Placements = { ...earlier, [name]: cellNamesOf(berth.value) };
  const fleet = parseFleet(placements, { ...rules, partialFleet: true });
  return fleet.ok ? accept({ placements, fleet: fleet.value as Fleet }) : fleet;
}
