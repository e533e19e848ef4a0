// What the element's attributes mean. These functions take their values, and need no element.
import { type Link, parseFragment } from "../../client/game/link.ts";
import type { CreateRequest } from "../../client/index.ts";
import { trouble } from "./trouble.ts";

/** A stored bookmark lists the values of these in this order, so the list must never change. */
export const BOOKMARKED = [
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
] as const;

/** A change to one of these leaves the game on show as it is. `playerkey` is what React 18 makes of `playerKey`. */
export const LIVE = ["player-key", "playerkey", "sound", "share-url"] as const;

export const ATTRIBUTES = [...BOOKMARKED, "puzzle", "rated", "token", ...LIVE] as const;

export type Attributes = { readonly [Name in (typeof ATTRIBUTES)[number]]?: string };

/** React 18 writes `false` into an attribute, where others would leave it out. */
export function isRated({ rated = "false" }: Attributes): boolean {
  return rated !== "false";
}

/** The request that the attributes spell. The server judges the values, so that they are read in one place. */
export function requestOf(attributes: Attributes): CreateRequest {
  const text = (name: keyof Attributes): string | undefined => attributes[name]?.trim() || undefined;
  const json = (name: keyof Attributes): unknown => {
    const value = text(name);
    try {
      return value && (/^[a-z]+$/i.test(value) ? value : JSON.parse(value));
    } catch {
      throw trouble("attribute.json", { name });
    }
  };
  const request = Object.fromEntries([
    ...(["preset", "opponent", "level", "name", "seed"] as const).map((name) => [name, text(name)]),
    ...(["rules", "fleet", "first"] as const).map((name) => [name, json(name)]),
  ]);
  return { ...request, rated: isRated(attributes) || undefined, fleet: request.fleet ?? defaultFleet(request) };
}

/** Players place their own ships, except in a solo game, where the fleet is the one to find. */
export function defaultFleet({ preset = "", opponent }: { preset?: string; opponent?: string }): "random" | "later" {
  return (opponent ? /none/i.test(opponent) : /practice|turns/i.test(preset)) ? "random" : "later";
}

/** The `game` attribute holds an id, or a whole link as it was pasted. */
export function pinnedGame({ game }: Attributes): Link | undefined {
  const text = game?.trim();
  return text
    ? (parseFragment(text.replace(/^[^#]*/, "")) ?? { id: /[\da-f]{64}/i.exec(text)?.[0] ?? text })
    : undefined;
}
