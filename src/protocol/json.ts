import { type JSONPath, type JSONVisitor, visit } from "jsonc-parser";
import { escapeUnprintable, quote } from "../domain/format/text.ts";
import { accept, refuse } from "../domain/result.ts";
import { type Fault, failureOf } from "./faults.ts";
import { MAX_BODY_BYTES, MAX_JSON_DEPTH } from "./limits.ts";
import type { CallResult, Failure } from "./problems.ts";

export const TOO_LARGE: Failure = refuse("too_large", `Send at most ${MAX_BODY_BYTES} bytes at a time.`);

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
  const levels: Set<string>[] = [];
  let fault: Fault | null = null;
  const stop = (path: JSONPath, within: PropertyKey | undefined, detail: string): never => {
    fault = { path, within, detail };
    // The visitor can be stopped in no other way, and it too would overflow.
    throw fault;
  };
  const enter: JSONVisitor["onObjectBegin"] = (_offset, _length, _line, _column, path) => {
    if (levels.push(new Set()) > MAX_JSON_DEPTH)
      stop(path().slice(0, 1), path()[0], `JSON may be nested ${MAX_JSON_DEPTH} levels deep at most.`);
  };
  const leave = (): unknown => levels.pop();
  const onObjectProperty: JSONVisitor["onObjectProperty"] = (key, _offset, _length, _line, _column, path) => {
    const keys = levels[levels.length - 1];
    if (keys.has(key)) stop([...path(), key], path()[0], `${quote(key)} is given twice.`);
    keys.add(key);
  };
  try {
    visit(json, { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave, onObjectProperty });
  } catch (error) {
    if (error !== fault) throw error;
  }
  return fault;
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
