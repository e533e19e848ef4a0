import { escapeUnprintable, quote } from "../domain/format/text.ts";
import { accept, refuse } from "../domain/result.ts";
import { type Fault, failureOf } from "./faults.ts";
import { MAX_BODY_BYTES, MAX_JSON_DEPTH } from "./limits.ts";
import type { CallResult, Failure } from "./problems.ts";

export const TOO_LARGE: Failure = refuse("too_large", `Send at most ${MAX_BODY_BYTES} bytes at a time.`);

/** A string, with its colon if it is a key, or a bracket. */
const TOKEN = /("(?:[^"\\]|\\.)*")(\s*:)?|[[\]{}]/g;

/** Reads a body or a socket message. Blank text means `{}`. */
export function parseJson(text: string): CallResult<unknown> {
  // This drops a byte order mark too.
  const json = text.trim() || "{}";
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch (error) {
    const cause = error instanceof Error ? escapeUnprintable(error.message) : "";
    return refuse("invalid_json", `That is not valid JSON. ${cause}`);
  }
  const fault = faultInStructure(json);
  return fault ? failureOf([fault]) : accept(value);
}

/** `JSON.parse` keeps the last of two equal keys in silence, and builds nests that overflow whatever walks them. */
function faultInStructure(json: string): Fault | null {
  const levels: { keys: Set<string>; current?: string }[] = [];
  const path = (): string[] => levels.flatMap(({ current }) => current ?? []);
  for (const [token, literal, colon] of json.matchAll(TOKEN)) {
    if (token === "{" || token === "[") {
      if (levels.push({ keys: new Set() }) <= MAX_JSON_DEPTH) continue;
      return {
        path: path().slice(0, 1),
        within: path()[0],
        detail: `JSON may be nested ${MAX_JSON_DEPTH} levels deep at most.`,
      };
    }
    if (!literal) levels.pop();
    if (!colon) continue;
    const level = levels[levels.length - 1];
    const key: string = JSON.parse(literal);
    level.current = key;
    if (level.keys.has(key))
      return { path: path(), within: path().slice(0, -1)[0], detail: `${quote(key)} is given twice.` };
    level.keys.add(key);
  }
  return null;
}

/** JSON that is serialized already, marked with what it holds so that a wrong reply is a type error. */
export type Json<T> = string & { readonly holds: T };

export function toJson<T>(value: T): Json<T> {
  return JSON.stringify(value) as Json<T>;
}

/** Adds a serialized game to a reply's other fields, without parsing it again. */
export function withGame<Fields extends object, Game>(fields: Fields, game: Json<Game>): Json<Fields & { game: Game }> {
  const head = JSON.stringify(fields).slice(0, -1);
  return `${head}${head === "{" ? "" : ","}"game":${game}}` as Json<Fields & { game: Game }>;
}
