// The menu's choices, and how they are remembered.
import { PRESETS, type PresetName } from "../../../domain/rules/presets.ts";
import type { Level } from "../../../domain/rules/rules.ts";
import { NAME, recall, remember } from "../../element/seat-storage.ts";
import { fieldsOf, type RuleFields } from "./own-rules.ts";

/** The seconds for a move, or no clock, or whichever suits the opponent. */
export const CLOCKS = ["usual", "30", "60", "300", "86400", "259200", "none"] as const;

/** What belongs to one mode. */
type ModeChoices = RuleFields & { readonly hints: boolean };

/** As they stand in the form. Browsers store this, so fields may be added but not changed. */
export interface Choices extends ModeChoices {
  readonly preset: PresetName;
  /** Until one is chosen, the preset's level is used. */
  readonly level?: Level;
  readonly name: string;
  readonly place: boolean;
  readonly time: (typeof CLOCKS)[number];
  readonly rated: boolean;
  /** What was changed in each of the other modes. */
  readonly setAside?: { readonly [Preset in PresetName]?: Partial<ModeChoices> };
}

const CHOICES = "battleship choices";

/** With `needsTwo`, as for a challenge, a solo mode gives way to the classic one. */
export function lastChoices(needsTwo = false): Choices {
  const name = recall<string>(NAME) ?? "";
  // Up to release 0.3, the only clock was `clock`, of a minute.
  const { clock, ...saved } = recall<Partial<Choices> & { readonly clock?: boolean }>(CHOICES) ?? {};
  const usual = { place: false, time: clock ? "60" : "usual", rated: false } as const;
  const choices =
    saved.preset && Object.hasOwn(PRESETS, saved.preset)
      ? { ...usual, ...choicesOf(saved.preset), ...saved, name }
      : { ...usual, ...choicesOf("classic"), name };
  return needsTwo && isSolo(choices.preset) ? inMode(choices, "classic") : choices;
}

export function rememberChoices(choices: Choices): void {
  remember(CHOICES, choices);
  remember(NAME, choices.name);
}

/** A mode as it stands. */
export function choicesOf(preset: PresetName): ModeChoices & Pick<Choices, "preset"> {
  return { ...fieldsOf(PRESETS[preset]), preset, hints: PRESETS[preset].rules.hints };
}

/** The choices with another mode. Each mode keeps its own changes, so a look at another loses nothing. */
export function inMode(choices: Choices, preset: PresetName): Choices {
  const changes = Object.entries(choicesOf(choices.preset)).flatMap(([field, usual]) => {
    const value = choices[field as keyof ModeChoices];
    return JSON.stringify(value) === JSON.stringify(usual) ? [] : [[field, value]];
  });
  const setAside = { ...choices.setAside, [choices.preset]: Object.fromEntries(changes) };
  return { ...choices, ...choicesOf(preset), ...setAside[preset], setAside };
}

export function isSolo(preset: PresetName): boolean {
  return PRESETS[preset].opponent === "none";
}

export function levelOf({ level, preset }: Choices): Level {
  return level ?? PRESETS[preset].level ?? "medium";
}

/** The choices that count. A player plays under their handle, and a rated game is its mode as it stands. */
export function effectiveChoices(choices: Choices, isPlayer: boolean): Choices {
  const own = isPlayer ? { ...choices, name: "" } : choices;
  const isRated = isPlayer && choices.rated && !isSolo(choices.preset);
  return isRated ? { ...own, ...choicesOf(choices.preset) } : { ...own, rated: false };
}
