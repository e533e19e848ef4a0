// The names of players, ships, pools and enum values: which are allowed, and which count as the same.
import { isPrintable } from "../format/text.ts";

export const MAX_NAME_LENGTH = 40;

const VISIBLE = /[^\p{Z}\p{Default_Ignorable_Code_Point}]/u;

/** The form in which names are compared: without case, spaces, dashes and underscores. */
export function looseName(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s\p{Pd}_]/gu, "");
}

/** The canonical spelling of `input`, if it is one of `names`. */
export function matchName<Name extends string>(input: unknown, names: readonly Name[]): Name | undefined {
  if (typeof input !== "string") return undefined;
  // Programs send the canonical spelling, which spares them the normalizing.
  const exact = names.find((name) => name === input);
  if (exact !== undefined) return exact;
  const wanted = looseName(input);
  return names.find((name) => looseName(name) === wanted);
}

/** What is wrong with a trimmed name of a player, a ship or a pool, worded to follow "A name". */
export function faultInName(name: string): string | null {
  if (!VISIBLE.test(name) || [...name].length > MAX_NAME_LENGTH) return `must have 1 to ${MAX_NAME_LENGTH} characters`;
  return isPrintable(name) ? null : "must have no control or direction-override characters";
}

/** The letter that stands for a ship in the `letters` style of a board. */
export function initialOf(name: string): string {
  return [...name.toUpperCase()][0];
}
