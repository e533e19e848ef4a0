// The menu's choices, how they are remembered, and what they ask of the element.
import { HANDLE } from "../../../competition/handles.ts";
import { SHAPE_HEAD } from "../../../domain/fleet/pose.ts";
import { plural } from "../../../domain/format/text.ts";
import { faultInName } from "../../../domain/input/names.ts";
import { accept, type Result, refuse } from "../../../domain/result.ts";
import { PRESETS, type PresetName } from "../../../domain/rules/presets.ts";
import type { Level, Rules } from "../../../domain/rules/rules.ts";
import { resolveSettings, USUAL_SECONDS } from "../../../domain/rules/settings.ts";
import { NAME, recall, remember } from "../../element/seat-storage.ts";
import { changedRules, fieldsOf, inFormWords, type RuleFields } from "./own-rules.ts";

/** As they stand in the form. Browsers store this, so fields may be added but not changed. */
export interface Choices extends RuleFields {
  readonly preset: PresetName;
  /** Until one is chosen, the preset's level is used. */
  readonly level?: Level;
  readonly name: string;
  readonly place: boolean;
  readonly hints: boolean;
  readonly clock: boolean;
  readonly rated: boolean;
}

/** Whom the pressed button asks to play. */
export type Against = "computer" | "friend" | "stranger" | { readonly challenge: string };

export interface NewGame {
  readonly attributes: Readonly<Record<string, string>>;
  /** What only a player can ask for. */
  readonly asPlayer: { readonly rated?: true; readonly challenge?: string };
}

const CHOICES = "battleship choices";

/** With `needsTwo`, as for a challenge, a solo mode gives way to the classic one. */
export function lastChoices(needsTwo = false): Choices {
  // Release 0.1 kept the name in its one list of notes.
  const name =
    recall<string>(NAME) ?? recall<string[][]>("battleship")?.find?.((note) => note?.[0] === "name")?.[1] ?? "";
  const saved = recall<Choices>(CHOICES);
  const isUsable = saved && Object.hasOwn(PRESETS, saved.preset) && !(needsTwo && isSolo(saved.preset));
  const choices = isUsable ? { ...choicesOf(saved.preset), ...saved } : choicesOf("classic");
  return { place: false, clock: false, rated: false, ...choices, name };
}

export function rememberChoices(choices: Choices): void {
  remember(CHOICES, choices);
  remember(NAME, choices.name);
}

/** What choosing a mode resets. */
export function choicesOf(preset: PresetName): RuleFields & Pick<Choices, "preset" | "hints"> {
  return { ...fieldsOf(PRESETS[preset]), preset, hints: PRESETS[preset].rules.hints };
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
  return isRated ? { ...own, ...choicesOf(choices.preset), clock: true } : { ...own, rated: false };
}

/** The whole rules that the form stands for, or in its own words why they cannot be played. */
export function rulesOf(choices: Choices): Result<Rules> {
  const { preset } = choices;
  const changed = changedRules(choices, PRESETS[preset]);
  if (!changed.ok) return changed;
  const settings = resolveSettings({ preset, rules: changed.value });
  if (!settings.ok) return refuse(settings.code, inFormWords(settings.detail));

  const { rules } = settings.value;
  const hits = rules.ships.reduce((sum, { size, shape }) => sum + (shape?.join().includes(SHAPE_HEAD) ? 1 : size), 0);
  if (!isSolo(preset) || rules.partialFleet || hits <= (rules.shotLimit ?? hits)) return accept(rules);
  return refuse(
    "invalid_rules",
    `These ships take ${plural(hits, "hit")}, and this mode has only ${plural(rules.shotLimit ?? 0, "shot")}. Use fewer.`,
  );
}

export function newGameFor(choices: Choices, against: Against): Result<NewGame> {
  const { preset, name, place, rated } = choices;
  const challenge = typeof against === "object" ? against.challenge.replace(/^@/, "") : undefined;
  if (challenge !== undefined && !HANDLE.test(challenge))
    return refuse("invalid_request", "Type the handle of the player to challenge.");
  const nameFault = name.trim() && faultInName(name.trim());
  if (nameFault) return refuse("invalid_request", `Your name ${nameFault}.`);
  const playable = rulesOf(choices);
  const changed = playable.ok ? changedRules(choices, PRESETS[preset]) : playable;
  if (!changed.ok) return changed;

  const rules = {
    ...changed.value,
    hints: choices.hints && against === "computer",
    turnSeconds: choices.clock || against === "stranger" ? USUAL_SECONDS : null,
  };
  const opponent = against !== "computer" ? "human" : isSolo(preset) ? "none" : "computer";
  const attributes = {
    preset,
    name,
    fleet: place && opponent !== "none" ? "later" : "random",
    rules: JSON.stringify(rated ? {} : rules),
    ...(against === "stranger" ? { match: "" } : { opponent, level: opponent === "computer" ? levelOf(choices) : "" }),
  };
  return accept({ attributes, asPlayer: { rated: rated || undefined, challenge } });
}
