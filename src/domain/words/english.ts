// The catalogue in plain English, for the terminal and the agents' tools. The pages speak it in their own languages.
import type { Rules } from "../rules/rules.ts";
import { isPlanes } from "../rules/traits.ts";
import { ENDING_SENTENCES, GAME_SENTENCES, type GameKey, VARIANT_SENTENCES } from "./catalogue.ts";
import { formatDuration, formFor, type Sentence, type Slots, type Speaker } from "./sentence.ts";

const SENTENCES: Readonly<Record<string, Sentence>> = { ...GAME_SENTENCES, ...VARIANT_SENTENCES, ...ENDING_SENTENCES };

/** @example describeShot(shot, englishFor(game.rules)); // "B7, shot down a plane" */
export function englishFor(rules: Rules, cell = (at: string): string => at): Speaker<GameKey> {
  const say = (key: GameKey, slots: Slots = {}): string => {
    const sentence = (isPlanes(rules) && SENTENCES[`${key}.planes`]) || SENTENCES[key];
    return formFor(sentence, slots.count, "en").replace(/{(\w+)}/g, (_, slot: string) => String(slots[slot]));
  };
  return Object.assign(say, {
    cell,
    named: (_kind: string, name: string) => name,
    list: (items: readonly string[]) => new Intl.ListFormat("en-GB").format(items),
    duration: (seconds: number) => formatDuration(seconds, "en"),
  });
}
