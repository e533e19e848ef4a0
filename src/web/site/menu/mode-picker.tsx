import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { PRESET_NAMES, PRESETS, type PresetName } from "../../../domain/rules/presets.ts";
import { FleetPicture } from "../games/pictures.tsx";
import { modeName } from "../words/format.ts";
import { type Key, say } from "../words/say.ts";
import { isSolo } from "./choices.ts";

/** The few that a newcomer sees. The last gives its place to whichever other mode is chosen. */
const FEATURED: readonly PresetName[] = ["classic", "salvo", "duel", "planes"];

/** A preset's group follows from its rules, so a new preset finds its own place. */
function groupOf(name: PresetName): Key {
  return `menu.group.${isSolo(name) ? "solo" : PRESETS[name].rules.turn}`;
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
            aria-label={modeName(name)}
            aria-describedby={`about-${name}`}
            checked={name === chosen}
            onChange={() => onChoose(name)}
          />
          <strong>{modeName(name)}</strong>
          <small>
            {PRESETS[name].rules.rows}×{PRESETS[name].rules.cols}
          </small>
          <FleetPicture rules={PRESETS[name].rules} />
          <span id={`about-${name}`}>{say(`about.${name}`)}</span>
        </label>
      ))}
    </div>
  );
  const groups = [...new Set(PRESET_NAMES.map(groupOf))];
  return (
    <fieldset class={showsAll ? "mode-picker" : "mode-picker brief"}>
      <legend>{say("site.mode")}</legend>
      <button type="button" class="link" aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
        {showsAll ? say("menu.fewerModes") : say("menu.allModes", { count: PRESET_NAMES.length })}
      </button>
      {showsAll
        ? groups.map((group) => (
            <div key={group}>
              <h3>{say(group)}</h3>
              {cards(PRESET_NAMES.filter((name) => groupOf(name) === group))}
            </div>
          ))
        : cards(FEATURED.includes(chosen) ? FEATURED : FEATURED.with(-1, chosen))}
      <p class="about">{say(`about.${chosen}`)}</p>
    </fieldset>
  );
}
