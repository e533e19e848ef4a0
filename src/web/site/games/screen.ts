// What the home page shows. The address alone decides it, except for the moment between Play and the new game's id.
import { formatFragment, type Link, parseFragment } from "../../../client/game/link.ts";
import type { NewGame } from "../menu/new-game.ts";

export type Screen =
  | { readonly kind: "menu"; readonly rival: string }
  | { readonly kind: "new game"; readonly newGame: NewGame }
  /** A `token` is a seat that the link carries from another device. */
  | { readonly kind: "game"; readonly link: Link; readonly token?: string };

/** `starting` is what the visitor has just asked for in the menu. */
export function screenOf(hash: string, starting?: NewGame): Screen {
  const link = parseFragment(hash);
  const fields = new URLSearchParams(hash.slice(1));
  if (link) return { kind: "game", link, token: fields.get("token") ?? undefined };
  if (starting) return { kind: "new game", newGame: starting };
  return { kind: "menu", rival: fields.get("challenge") ?? "" };
}

export function gameHref(id: string, shot?: number): string {
  return `/${formatFragment({ id, shot })}`;
}

export function seatHref(id: string, token: string): string {
  return `${gameHref(id)}&${new URLSearchParams({ token })}`;
}

export function challengeHref(handle: string): string {
  return `/#${new URLSearchParams({ challenge: handle })}`;
}
