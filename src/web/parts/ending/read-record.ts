import type { GameRecord } from "../../../client/index.ts";
import { withRuleDefaults } from "../../../domain/rules/rules.ts";
import { trouble } from "../../element/trouble.ts";

/** The type of a value, or the shapes of an object's fields, or in a list the shape of each item. `null` fits a `?` field. */
type Shape = string | readonly [Shape] | { readonly [field: string]: Shape };

const SHIPS: Shape = [{ name: "string", size: "number" }];
const SEAT: Shape = { name: "string", hits: "number", misses: "number", "board?": { grid: ["string"], ships: SHIPS } };
const RECORD: Shape = {
  game: {
    status: "string",
    opponent: "string",
    rules: { rows: "number", cols: "number", ships: SHIPS },
    seats: [SEAT],
  },
  events: [{ type: "string" }],
};

function firstGap(value: unknown, shape: Shape, path: string): string | undefined {
  if (typeof shape === "string") return typeof value === shape ? undefined : path;
  if (Array.isArray(shape)) {
    if (!Array.isArray(value)) return path;
    // A seat that was never taken is `null`.
    const gaps = value.map((item, index) => item !== null && firstGap(item, shape[0], `${path}[${index}]`));
    return gaps.find(Boolean) || undefined;
  }
  if (typeof value !== "object" || !value) return path;
  const gaps = Object.entries(shape).map(([name, part]) => {
    const field = name.replace("?", "");
    const given = (value as Record<string, unknown>)[field];
    return (given !== null || field === name) && firstGap(given, part, `${path}.${field}`);
  });
  return gaps.find(Boolean) || undefined;
}

/** A record is the page's own data. It may be incomplete, or have been saved before some of the rules existed. */
export function readRecord(record: GameRecord): GameRecord {
  const field = firstGap(record, RECORD, "record");
  if (field) throw trouble(field === "record" ? "attribute.record" : "attribute.recordField", { field });
  return { ...record, game: { ...record.game, rules: withRuleDefaults(record.game.rules) } };
}
