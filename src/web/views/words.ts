// What the pages say of a game beyond the catalogue in domain/words.
import type { GameView } from "../../client/index.ts";
import { hasOwnRules } from "../../domain/rules/presets.ts";
import type { Say } from "../element/say.ts";

/** @example presetName("sea-battle", say); // "Sea battle" */
export function presetName(preset: string, say: Pick<Say, "named">): string {
  const name = preset.toLowerCase().replace(/[-_]/, " ");
  return say.named("mode", name[0].toUpperCase() + name.slice(1));
}

/** What a game is called: by its preset, unless its rules are somebody's own. */
export function modeName(game: Pick<GameView, "preset" | "rules">, say: Say): string {
  return hasOwnRules(game) ? say("invite.ownRules") : presetName(game.preset, say);
}
