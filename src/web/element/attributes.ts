import { type Link, parseFragment } from "../../client/game/link.ts";
import type { CreateRequest } from "../../client/index.ts";

export const ATTRIBUTES = [
  "api",
  "preset",
  "opponent",
  "level",
  "name",
  "rules",
  "fleet",
  "first",
  "seed",
  "match",
  "game",
];

/** The request that the attributes spell. The server judges the values, so that they are read in one place. */
export function requestOf(element: Element): CreateRequest {
  const text = (name: string): string | undefined => element.getAttribute(name)?.trim() || undefined;
  const json = (name: string): unknown => {
    const value = text(name);
    try {
      return value && (/^[a-z]+$/i.test(value) ? value : JSON.parse(value));
    } catch {
      throw new Error(`The ${name} attribute is not valid JSON.`);
    }
  };
  return Object.fromEntries([
    ...["preset", "opponent", "level", "name", "seed"].map((name) => [name, text(name)]),
    ...["rules", "fleet", "first"].map((name) => [name, json(name)]),
  ]);
}

/** Players place their own ships, except in a solo game, where the fleet is the one to find. */
export function defaultFleet({ preset = "", opponent }: { preset?: string; opponent?: string }): "random" | "later" {
  return (opponent ? /none/i.test(opponent) : /practice|turns/i.test(preset)) ? "random" : "later";
}

/** The `game` attribute holds an id, or a whole link as it was pasted. */
export function pinnedGame(element: Element): Link | undefined {
  const text = element.getAttribute("game")?.trim();
  return text
    ? (parseFragment(text.replace(/^[^#]*/, "")) ?? { id: /[\da-f]{64}/i.exec(text)?.[0] ?? text })
    : undefined;
}

/** Attributes of HTML's own that are not properties under the same name. Frameworks' have a dash or the like in theirs. */
const GLOBAL = /[^a-z]|^(class|is|tabindex|accesskey|exportparts|contenteditable|item\w+)$/;

export function warnOfStrayAttributes(element: Element): void {
  for (const name of element.getAttributeNames()) {
    if (!ATTRIBUTES.includes(name) && !(name in element) && !GLOBAL.test(name))
      console.warn(`<battleship-game> has no attribute "${name}". It takes ${ATTRIBUTES.join(", ")}.`);
  }
}
