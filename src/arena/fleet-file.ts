// Reads the file that `--fleets` names.
import { type Fleet, parseFleet } from "../domain/fleet/fleet.ts";
import { quote } from "../domain/format/text.ts";
import { accept, type Result, refuse } from "../domain/result.ts";
import type { Rules } from "../domain/rules/rules.ts";
import { isBody } from "./protocol.ts";

/** A spreadsheet saves an empty row as its separators alone. */
const BLANK = /^[\s,;]*$/;
const JSON_LINE = /^\s*[{["]/;
/** Some programs put quotes around each mark of a row. */
const QUOTED_MARKS = /^"[^"]?"[,;\t]/;

/** A fleet is one line of JSON, or a picture with a line for each row. Blank lines between fleets are passed over. */
export function parseFleetFile(text: string, rules: Rules): Result<Fleet[]> {
  const lines = text.split(/\r\n?|\n/).map((line) => (QUOTED_MARKS.test(line) ? line.replaceAll('"', "") : line));
  // Only where the file is one picture can a blank line safely be taken for a row of water.
  const alone = parseLayout(lines.join("\n"), rules);
  // A picture may have a title above it, and a line of JSON would pass for one.
  if (alone.ok && !lines.slice(0, -rules.rows).some((line) => JSON_LINE.test(line))) return accept([alone.value]);

  const fleets: Fleet[] = [];
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index].trim();
    if (BLANK.test(line)) continue;
    const picture = JSON_LINE.test(line) ? undefined : pictureAt(lines, index, rules);
    const fleet = picture ? parseLayout(picture, rules) : parseJsonLine(line, rules);
    if (!fleet.ok) return refuse("invalid_fleet", `line ${index + 1}: ${fleet.detail}`);
    fleets.push(fleet.value);
    if (picture) index += picture.length - 1;
  }
  return fleets.length > 0 ? accept(fleets) : refuse("invalid_fleet", "it holds no fleet.");
}

/** A picture that is a row short ends at the next blank line, so that it cannot borrow a row from the one after it. */
function pictureAt(lines: readonly string[], start: number, { rows }: Rules): string[] {
  const picture = lines.slice(start, start + rows);
  const end = picture.findIndex((line) => BLANK.test(line));
  return end < 0 ? picture : picture.slice(0, end);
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
