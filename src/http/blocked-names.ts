import type { Env } from "../objects/env.ts";
import { operatorSettings } from "../platform/operator.ts";
import { failureOf } from "../protocol/faults.ts";
import type { Failure } from "../protocol/problems.ts";

/** The fields in which any body gives a new name. Ships are as they were sent, since only a game can judge them. */
interface Names {
  readonly handle?: unknown;
  readonly name?: unknown;
  readonly rules?: { readonly ships?: unknown } | null;
}

/** Refuses a body whose names hold one of BLOCKED_WORDS. It names the field, and never the word. */
export function checkNames(env: Env, body: unknown): Failure | null {
  const { handle, name, rules }: Names = Object(body);
  const ships: unknown[] = Array.isArray(rules?.ships) ? rules.ships : [];
  const fields = [
    { path: ["handle"], text: handle },
    { path: ["name"], text: name },
    ...ships.map((ship, index) => ({ path: ["rules", "ships", index, "name"], text: Object(ship).name })),
  ];
  const { holdsBlockedWord } = operatorSettings(env);
  const faults = fields
    .filter(({ text }) => typeof text === "string" && holdsBlockedWord(text))
    .map(({ path }) => ({
      path,
      within: path[0],
      detail: `"${path.join(".")}" holds a word that this server does not allow. Choose another.`,
    }));
  return faults.length > 0 ? failureOf(faults) : null;
}
