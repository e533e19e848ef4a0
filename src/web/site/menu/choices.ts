// The menu's choices, and what they ask of the element.
import { HANDLE } from "../../../competition/handles.ts";
import { plural } from "../../../domain/format/text.ts";
import { faultInName } from "../../../domain/input/names.ts";
import { accept, type Result, refuse } from "../../../domain/result.ts";
import { PRESETS, type Preset, type PresetName } from "../../../domain/rules/presets.ts";
import type { Level, RulesInput } from "../../../domain/rules/rules.ts";
import { resolveSettings, USUAL_SECONDS } from "../../../domain/rules/settings.ts";
import { NAME, recall, remember } from "../../element/seat-storage.ts";

/** As they stand in the form. */
export interface Choices {
  readonly preset: PresetName;
  /** Until one is chosen, the preset's. */
  readonly level?: Level;
  readonly name: string;
  readonly rows: string;
  readonly cols: string;
  readonly ships: string;
  readonly place: boolean;
  readonly hints: boolean;
  readonly clock: boolean;
  readonly rated: boolean;
}

/** The button that was pressed. */
export type Way = "computer" | "friend" | "match" | { readonly challenge: string };

export interface NewGame {
  readonly attributes: Readonly<Record<string, string>>;
  /** What only a player can ask for. */
  readonly asPlayer: { readonly rated?: true; readonly challenge?: string };
}

const CHOICES = "battleship choices";

export function lastChoices(isForTwo: boolean): Choices {
  const saved = recall<Choices>(CHOICES);
  // Release 0.1 kept the name among its notes.
  const name =
    recall<string>(NAME) ?? recall<string[][]>("battleship")?.find?.((note) => note?.[0] === "name")?.[1] ?? "";
  const usual = { ...choicesOf("classic"), place: false, clock: false, rated: false };
  return {
    ...usual,
    ...(saved && saved.preset in PRESETS && !(isForTwo && PRESETS[saved.preset].opponent === "none") && saved),
    name,
  };
}

export function rememberChoices(choices: Choices): void {
  remember(CHOICES, choices);
  remember(NAME, choices.name);
}

/** What choosing a mode resets. */
export function choicesOf(name: PresetName): Pick<Choices, "preset" | "rows" | "cols" | "ships" | "hints"> {
  const preset = PRESETS[name];
  const { rows, cols, ships, hints } = preset.rules;
  const sizes = countsShips(preset) ? String(ships.length) : ships.map(({ size }) => size).join(" ");
  return { preset: name, rows: String(rows), cols: String(cols), ships: sizes, hints };
}

/** Where all ships have one cell, people think of a count, and otherwise of sizes. */
export function countsShips({ rules }: Preset): boolean {
  return rules.ships.every(({ size }) => size === 1);
}

export function levelOf({ level, preset }: Choices): Level {
  return level ?? PRESETS[preset].level ?? "medium";
}

/** `rated` says whether the switch for that counts. */
export function newGameFor(choices: Choices, way: Way, rated: boolean): Result<NewGame> {
  const { preset, name, place } = choices;
  const opponent = way !== "computer" ? "human" : PRESETS[preset].opponent === "none" ? "none" : "computer";
  const challenge = typeof way === "object" ? way.challenge.replace(/^@/, "") : undefined;
  if (challenge !== undefined && !HANDLE.test(challenge))
    return refuse("invalid_request", "Type the handle of the player to challenge.");
  const nameFault = name.trim() && faultInName(name.trim());
  if (nameFault) return refuse("invalid_request", `Your name ${nameFault}.`);
  const rules = rated ? accept<RulesInput>({}) : rulesFor(choices, way);
  if (!rules.ok) return rules;
  const settings = resolveSettings({ preset, opponent, rules: rules.value });
  if (!settings.ok) return settings;

  const { shotLimit, ships, partialFleet } = settings.value.rules;
  const cells = ships.reduce((total, { size }) => total + size, 0);
  if (shotLimit !== null && cells > shotLimit && !partialFleet)
    return refuse(
      "invalid_rules",
      `These ships take ${plural(cells, "hit")}, and this mode has only ${plural(shotLimit, "shot")}. Use fewer.`,
    );
  const attributes = {
    preset,
    name,
    fleet: place && opponent !== "none" ? "later" : "random",
    rules: JSON.stringify(rules.value),
    ...(way === "match" ? { match: "" } : { opponent, level: opponent === "computer" ? levelOf(choices) : "" }),
  };
  return accept({ attributes, asPlayer: { rated: rated || undefined, challenge } });
}

function rulesFor(choices: Choices, way: Way): Result<RulesInput> {
  const usual = choicesOf(choices.preset).ships;
  const numbers = choices.ships
    .normalize("NFKC")
    .split(/[\s,;]+/)
    .filter(Boolean)
    .map(Number);
  if (numbers.length === 0 || !numbers.every((number) => Number.isInteger(number) && number > 0))
    return refuse("invalid_rules", `Give the ships as whole numbers, like ${usual}.`);
  const ships = countsShips(PRESETS[choices.preset]) && numbers.length === 1 ? numbers[0] : numbers;
  return accept({
    rows: Number(choices.rows),
    cols: Number(choices.cols),
    // The preset's own ships keep their names.
    ...(numbers.join(" ") !== usual && { ships }),
    hints: choices.hints && way === "computer",
    turnSeconds: choices.clock || way === "match" ? USUAL_SECONDS : null,
  });
}
