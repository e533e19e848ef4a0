// What the home page shows. The address alone decides it, except for the moment between Play and the new game's id.
import { formatFragment, type Link, parseFragment } from "../../../client/game/link.ts";
import type { NewGame } from "../menu/choices.ts";

export type Screen =
  | { readonly kind: "menu"; readonly rival: string }
  | { readonly kind: "new game"; readonly newGame: NewGame }
  | { readonly kind: "game"; readonly link: Link };

/** `starting` is what the visitor has just asked for in the menu. */
export function screenOf(hash: string, starting?: NewGame): Screen {
  const link = parseFragment(hash);
  if (link) return { kind: "game", link };
  if (starting) return { kind: "new game", newGame: starting };
  return { kind: "menu", rival: new URLSearchParams(hash.slice(1)).get("challenge") ?? "" };
}

export function gameHref(id: string, shot?: number): string {
  return `/${formatFragment({ id, shot })}`;
}

export function challengeHref(handle: string): string {
  return `/#${new URLSearchParams({ challenge: handle })}`;
}
