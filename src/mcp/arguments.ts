// Arguments as models really send them: JSON inside a string, a blank for what they do not mean, and cells as prose.
import * as z from "zod";
import { parseFragment } from "../client/game/link.ts";
import { splitCells } from "../domain/board/cell-list.ts";
import { isRecord } from "../domain/input/guards.ts";
import { fields } from "../protocol/fields.ts";
import type { CallResult } from "../protocol/problems.ts";
import { validate } from "../protocol/validate.ts";
import { refusal } from "./api.ts";

export type Arguments = Readonly<Record<string, unknown>>;

/** A JSON Schema for each argument of a tool. */
export type Properties = Readonly<Record<string, { readonly type?: string; readonly [keyword: string]: unknown }>>;

/** Makes the reader of one tool's arguments. It refuses an unknown one, and leaves the API to judge the values. */
export function argumentReader(properties: Properties): (input: unknown) => Arguments {
  const known = fields(Object.fromEntries(Object.keys(properties).map((name) => [name, z.unknown().optional()])));
  const read = (name: string, value: unknown): unknown => {
    if (properties[name].type === "string") return value;
    const parsed = fromJson(value);
    return name === "rules" && isRecord(parsed) ? withoutBlanks(parsed, (_, rule) => fromJson(rule)) : parsed;
  };
  return (input) => withoutBlanks(accepted(validate(known, input)), read);
}

export function accepted<T>(result: CallResult<T>): T {
  if (result.ok) return result.value;
  throw refusal(result.detail);
}

function withoutBlanks(input: Arguments, read: (name: string, value: unknown) => unknown): Arguments {
  const entries = Object.entries(input).map(([name, value]) => [name, read(name, value)]);
  return Object.fromEntries(entries.filter(([, value]) => !isBlank(value)));
}

function isBlank(value: unknown): boolean {
  if (typeof value === "string") return /^\s*(null|\{\s*\})?\s*$/.test(value);
  return value === null || (isRecord(value) && Object.keys(value).length === 0);
}

/** A string that is not JSON stays as it is. */
function fromJson(value: unknown): unknown {
  try {
    return typeof value === "string" ? JSON.parse(value) : value;
  } catch {
    return value;
  }
}

/** The commas of CJK, Arabic, Armenian, Ethiopic, Mongolian and N'Ko text. NFKC has made the wide ones plain. */
const SEPARATOR = /[、،؛՝፣᠂߸&]|\band\b/gi;

/** The cells of a move, not yet checked. Two numbers are one cell, as `[row, col]`. */
export function readCells(cells: unknown): unknown[] {
  if (cells === undefined) throw refusal('"cells" is needed: the cell to fire at, as in "B7".');
  const list = [cells].flat();
  if (list.length === 2 && list.every((each) => typeof each === "number")) return [list];
  return list.flatMap((cell) =>
    typeof cell === "string" ? splitCells(cell.normalize("NFKC").replace(SEPARATOR, ",")) : [cell],
  );
}

/** Only the link's fragment is read. Its address may be any page that embeds the game, and is never fetched. */
export function readInvite(input: unknown): { readonly id: string; readonly invite: string } {
  // A link that was quoted from a chat may have an escaped ampersand, and punctuation after it.
  const [fragment = ""] = /#[\w=&%-]*battleship=[\w=&%-]+/.exec(String(input).replaceAll("&amp;", "&")) ?? [];
  const link = parseFragment(fragment);
  if (link?.invite) return { id: link.id, invite: link.invite };
  throw refusal('"link" must be the whole invite link, which ends in #battleship=…&invite=…');
}
