// What a player who has only text needs spelled out, since a page would draw it. The terminal and the agents share it.
import { groupAsTold } from "../board/report.ts";
import { drawnPose, formOf, type Pose, SHAPE_CELL, SHAPE_HEAD } from "../fleet/pose.ts";
import type { Shot } from "../game/facts.ts";
import type { Rules, ShipClass } from "../rules/rules.ts";
import { hasHead, hasShapes, isPlanes } from "../rules/traits.ts";
import { describeSalvo } from "../words/describe.ts";
import { englishFor } from "../words/english.ts";

/** @example listShips(PRESETS.classic.rules.ships); // "Carrier (5), Battleship (4), …" */
export function listShips(ships: readonly ShipClass[]): string {
  return ships.map(({ name, size }) => `${name} (${size})`).join(", ");
}

/** The fleet, how it lies and how it is beaten, as lines for a reader who has never seen the game. */
export function explainFleet(rules: Rules): string[] {
  const { ships, land } = rules;
  const noun = isPlanes(rules) ? "plane" : "ship";
  const lying = rules.orientation === "any" ? "a row or a column" : "a row";
  const lines = [
    `The ${noun}s, with their sizes in cells: ${listShips(ships)}.${rules.partialFleet ? " Some may be left out." : ""}`,
    ships.some(({ shape, size }) => !shape && size > 1) &&
      `${hasShapes(rules) ? "Ships with no shape given" : "Ships"} are straight, and lie along ${lying}${rules.diagonals ? " or a diagonal" : ""}.`,
    !isPlanes(rules) && `A ship ${ships.some(hasHead) ? "with no head " : ""}sinks when all its cells are hit.`,
    rules.touching && `${isPlanes(rules) ? "Planes" : "Ships"} may touch each other.`,
    ...explainShapes(rules),
    ships.some(hasHead) && `After a hit on its head, a ${noun}'s other cells need no shot, and still answer hit.`,
    land.length > 0 && `Land: ${land.join(" ")}.`,
  ];
  return lines.filter((line) => line !== false);
}

/** Each different shape of the fleet, as a line that names its ships and then its drawing. */
export function explainShapes({ ships, orientation }: Rules): string[] {
  const turning = orientation === "any" ? "turned or mirrored in any way" : "just as drawn";
  return ships.flatMap((ship) => {
    const alike = ships.filter((other) => formOf(other) === formOf(ship));
    if (!ship.shape || alike[0] !== ship) return [];
    const pose = drawnPose(ship.shape);
    const names = alike.map(({ name }) => name).join(", ");
    const head = pose.head ? `, with the head at ${SHAPE_HEAD}` : "";
    return [`The shape of ${names}, ${turning}${head}:`, ...drawPose(pose).map((row) => `  ${row}`)];
  });
}

/** A row of text for each row of the pose, spaced as a board's cells are. */
export function drawPose({ height, width, cells, head }: Pose): string[] {
  const marks = Array.from({ length: height }, () => Array<string>(width).fill("."));
  for (const { row, col } of cells) marks[row][col] = SHAPE_CELL;
  if (head) marks[head.row][head.col] = SHAPE_HEAD;
  return marks.map((row) => row.join(" "));
}

/**
 * A line for each of one seat's salvos that hit something, where only totals are told. These are the notes that a
 * player keeps on paper, since the board does not show which cells were fired at together.
 */
export function salvoNotes(shots: readonly Shot[], rules: Rules, showCell = (at: string): string => at): string[] {
  return groupAsTold(shots, rules).flatMap((salvo) => {
    const totals = salvo.at(-1)?.salvo;
    return totals?.hits
      ? [`${salvo.map(({ at }) => showCell(at)).join(", ")}: ${describeSalvo(totals, englishFor(rules))}.`]
      : [];
  });
}
