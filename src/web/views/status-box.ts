import type { GameView } from "../../client/index.ts";
import { nameOf } from "../../domain/words/describe.ts";
import type { Slots } from "../../domain/words/sentence.ts";
import type { Say } from "../element/say.ts";
import type { StringKey } from "../element/strings.ts";
import { type Child, h, type Markup } from "./dom.ts";

type Content = Child | readonly Child[];

/** A headline, and the detail under it. */
export type Status = readonly [headline: Content, detail?: Content];

/** The live region: every result and every change of turn is announced from here. Beside boards its height is fixed, so that they stay put. */
export function statusBox([headline, detail]: Status, chips?: readonly Child[]): Markup {
  return h(
    "div.status",
    { part: "status", tabindex: 0 },
    h("div.chips", {}, chips),
    h("div", { role: "status" }, h("strong", {}, headline), h("p", {}, detail)),
  );
}

/** A sentence with a person's name, which is set apart so that it can be shortened, and cannot reorder the words around it. */
export function sayWithName(say: Say, key: StringKey, name: string, slots?: Slots): Child[] {
  return say.pieces(key, { ...slots, name: h("bdi", {}, name) });
}

/** One of a pair of sentences: "You: …" for the viewer's own seat, and "Ada: …" for another. */
export function sayOfSeat(
  say: Say,
  pair: "move" | "replay" | "review" | "said",
  game: GameView,
  seat: number,
  slots: Slots,
): Child[] {
  return sayWithName(say, `${pair}.${seat === game.you ? "yours" : "theirs"}`, nameOf(game, seat, say), slots);
}
