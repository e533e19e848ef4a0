import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { PRESET_NAMES, PRESETS, type PresetName } from "../../../domain/rules/presets.ts";
import { FleetPicture } from "../games/pictures.tsx";
import { titleOf } from "../ui/words.ts";
import { isSolo } from "./choices.ts";

/** The few that a newcomer sees. The last gives its place to whichever other mode is chosen. */
const FEATURED: readonly PresetName[] = ["classic", "salvo", "duel", "planes"];

/** A preset's group follows from its rules, so a new preset finds its own place. */
function groupOf(name: PresetName): string {
  if (isSolo(name)) return "On your own";
  if (PRESETS[name].rules.turn === "salvo") return "Several shots a turn";
  return PRESETS[name].rules.turn === "streak" ? "A hit keeps the turn" : "One shot a turn";
}

interface PickerProps {
  readonly chosen: PresetName;
  readonly onChoose: (preset: PresetName) => void;
}

export function ModePicker({ chosen, onChoose }: PickerProps): VNode {
  const [showsAll, setShowsAll] = useState(false);
  const cards = (names: readonly PresetName[]): VNode => (
    <div class="modes">
      {names.map((name) => (
        <label key={name}>
          <input
            type="radio"
            name="preset"
            aria-label={titleOf(name)}
            aria-describedby={`about-${name}`}
            checked={name === chosen}
            onChange={() => onChoose(name)}
          />
          <strong>{titleOf(name)}</strong>
          <small>
            {PRESETS[name].rules.rows}×{PRESETS[name].rules.cols}
          </small>
          <FleetPicture rules={PRESETS[name].rules} />
          <span id={`about-${name}`}>{PRESETS[name].description}</span>
        </label>
      ))}
    </div>
  );
  const groups = [...new Set(PRESET_NAMES.map(groupOf))];
  return (
    <fieldset class={showsAll ? "mode-picker" : "mode-picker brief"}>
      <legend>Mode</legend>
      <button type="button" class="link" aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
        {showsAll ? "Fewer modes" : `All ${PRESET_NAMES.length} modes`}
      </button>
      {showsAll
        ? groups.map((group) => (
            <div key={group}>
              <h3>{group}</h3>
              {cards(PRESET_NAMES.filter((name) => groupOf(name) === group))}
            </div>
          ))
        : cards(FEATURED.includes(chosen) ? FEATURED : FEATURED.with(-1, chosen))}
      <p class="about">{PRESETS[chosen].description}</p>
    </fieldset>
  );
}
