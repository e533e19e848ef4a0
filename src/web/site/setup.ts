import { PRESETS, type Preset, type PresetName } from "../../domain/presets.ts";
import { accept, type Result, refuse } from "../../domain/result.ts";
import type { RulesInput } from "../../domain/rules.ts";
import { resolveSettings } from "../../domain/settings.ts";

/** Where all ships have one cell, people think of a count, and otherwise of sizes. */
export function countsShips({ rules }: Preset): boolean {
  return rules.ships.every(({ size }) => size === 1);
}

export function shipsText(preset: Preset): string {
  const { ships } = preset.rules;
  return countsShips(preset) ? String(ships.length) : ships.map(({ size }) => size).join(" ");
}

export function presetIn(form: FormData): Preset {
  return PRESETS[form.get("preset") as PresetName];
}

/** The element's attributes for the menu's choices. `way` is the button that was pressed. */
export function attributesFor(form: FormData, way: string): Result<Record<string, string>> {
  const preset = presetIn(form);
  const player = { preset: preset.name, name: String(form.get("player")), fleet: form.has("place") ? "" : "random" };
  const opponent = way === "friend" ? "human" : preset.opponent === "none" ? "none" : "computer";
  const numbers = String(form.get("ships"))
    .normalize("NFKC")
    .split(/[\s,;]+/)
    .filter(Boolean)
    .map(Number);
  const ships = countsShips(preset) && numbers.length === 1 ? numbers[0] : numbers;
  const rules: RulesInput = {
    rows: Number(form.get("rows")),
    cols: Number(form.get("cols")),
    // The preset's own ships keep their names.
    ...(numbers.join(" ") !== shipsText(preset) && { ships }),
    hints: form.has("hints") && opponent !== "human",
    turnSeconds: form.has("clock") ? 60 : null,
  };
  if (numbers.length === 0 || !numbers.every(Number.isInteger)) {
    return refuse("invalid_rules", `Give the ships as whole numbers, like ${shipsText(preset)}.`);
  }
  if (way === "match") {
    const isStandard = !rules.ships && rules.rows === preset.rules.rows && rules.cols === preset.rules.cols;
    if (isStandard) return accept({ ...player, match: "" });
    return refuse(
      "invalid_request",
      "A quick match uses the mode’s own board and ships. Invite a friend to play yours.",
    );
  }
  const settings = resolveSettings({ preset: preset.name, opponent, rules });
  if (!settings.ok) return settings;
  return accept({
    ...player,
    opponent,
    rules: JSON.stringify(rules),
    level: opponent === "computer" ? String(form.get("level")) : "",
  });
}
