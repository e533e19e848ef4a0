import type { FleetInput } from "../client/index.ts";
import { type Fleet, type PlacementInput, parseFleet } from "../domain/fleet.ts";
import { emptyGrid } from "../domain/grid.ts";
import { accept, type Result, refuse } from "../domain/result.ts";
import type { Rules } from "../domain/rules.ts";
import { matchName, plural } from "../domain/text.ts";
import { lookOf, type Plan } from "./narrator.ts";
import { describeNotation, parseTyped, tidy } from "./notation.ts";
import { drawBoards, type Look } from "./picture.ts";
import type { Terminal } from "./terminal.ts";

type Placements = Readonly<Record<string, PlacementInput>>;

const DIRECTION = /(?<=\d|\s)[\s,]*(h|horizontal|across|v|vertical|down)$/i;

export async function askFleet(terminal: Terminal, plan: Plan): Promise<FleetInput> {
  const { rules } = plan;
  const look = lookOf(plan, terminal);
  const byHand = await terminal.askUntil("Place the ships by hand or at random? [random]", parseMethod);
  if (!byHand) return "random";

  const turning =
    rules.orientation === "any" && rules.ships.some(({ size }) => size > 1) ? ", then v to stand it upright" : "";
  const skipping = rules.partialFleet ? "skip to leave one out, " : "";
  terminal.say(`Give each ship's top-left cell (${describeNotation(look.notation)})${turning}.`);
  terminal.say(`Or type ${skipping}restart to begin again, or random.`);
  let placements: Placements = {};
  let fleet: Fleet = [];
  for (let index = 0; index < rules.ships.length; ) {
    const { name, size } = rules.ships[index];
    const ships = fleet.map((ship) => ({ ...ship, size: ship.cells.length, sunk: false }));
    terminal.draw(drawBoards([{ title: "Fleet", board: { grid: emptyGrid(rules), ships } }], look));
    const answer = await terminal.askUntil(`${name} (${plural(size, "cell")}):`, (line) =>
      parseAnswer(tidy(line), name, placements, rules, look),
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
  name: string,
  earlier: Placements,
  rules: Rules,
  { notation }: Look,
): Result<"random" | "restart" | "skip" | { placements: Placements; fleet: Fleet }> {
  const word = matchName(text, rules.partialFleet ? ["random", "restart", "skip"] : ["random", "restart"]);
  if (word) return accept(word);
  // "7H" is a cell as it stands, so a direction is looked for only when the whole line is none.
  const whole = parseTyped(text, notation);
  const heading = whole.ok ? null : DIRECTION.exec(text);
  const cell = heading ? parseTyped(text.slice(0, heading.index).trim(), notation) : whole;
  if (!cell.ok) return cell;
  const placements: Placements = {
    ...earlier,
    [name]: { at: cell.value, direction: /^[vd]/i.test(heading?.[1] ?? "") ? "v" : "h" },
  };
  const fleet = parseFleet(placements, { ...rules, partialFleet: true });
  return fleet.ok ? accept({ placements, fleet: fleet.value as Fleet }) : fleet;
}
