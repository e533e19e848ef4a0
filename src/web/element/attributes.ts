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
