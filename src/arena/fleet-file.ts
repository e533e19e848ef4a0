// Reads the file that `--fleets` names.
import { type Fleet, parseFleet } from "../domain/fleet/fleet.ts";
import { quote } from "../domain/format/text.ts";
import { accept, type Result, refuse } from "../domain/result.ts";
import type { Rules } from "../domain/rules/rules.ts";
import { isBody } from "./protocol.ts";

/** A fleet is one line of JSON, or a picture with a line for each row. Blank lines between fleets are passed over. */
export function parseFleetFile(text: string, rules: Rules): Result<Fleet[]> {
  const lines = text.split(/\r\n?|\n/);
  const fleets: Fleet[] = [];
  for (let index = 0; index < lines.length; ) {
    const line = lines[index].trim();
    if (line === "") {
      index++;
      continue;
    }
    const rows = /^[{["]/.test(line) ? undefined : pictureAt(lines, index, rules);
    const fleet = rows ? parseLayout(rows, rules) : parseJsonLine(line, rules);
    if (!fleet.ok) return refuse("invalid_fleet", `line ${index + 1}: ${fleet.detail}`);
    fleets.push(fleet.value);
    index += rows?.length ?? 1;
  }
  return fleets.length > 0 ? accept(fleets) : refuse("invalid_fleet", "it holds no fleet.");
}

/** A picture that is a row short ends at the next empty line, so that it cannot borrow a row from the one after it. */
function pictureAt(lines: readonly string[], start: number, { rows }: Rules): string[] {
  const picture = lines.slice(start, start + rows);
  return picture.includes("") ? picture.slice(0, picture.indexOf("")) : picture;
}

function parseJsonLine(line: string, rules: Rules): Result<Fleet> {
  let json: unknown;
  try {
    json = JSON.parse(line);
  } catch {
    return refuse("invalid_fleet", `${quote(line)} is not JSON. A fleet in JSON takes one whole line.`);
  }
  return parseLayout(isBody(json, "fleet") ? json.fleet : json, rules);
}

function parseLayout(input: unknown, rules: Rules): Result<Fleet> {
  const fleet = parseFleet(input, rules);
  if (!fleet.ok) return fleet;
  return typeof fleet.value === "string"
    ? refuse("invalid_fleet", `"${fleet.value}" is not a layout.`)
    : accept(fleet.value);
}
