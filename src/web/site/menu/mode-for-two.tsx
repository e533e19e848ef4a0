import type { VNode } from "preact";
import { RATED_PRESETS, type RatedPreset } from "../../../competition/level-ratings.ts";
import { PRESETS } from "../../../domain/rules/presets.ts";
import { FleetPicture } from "../games/pictures.tsx";
import { Select } from "../ui/controls.tsx";
import { modeName } from "../words/format.ts";
import { say } from "../words/say.ts";

interface ModeProps {
  readonly chosen: RatedPreset;
  readonly onChoose: (preset: RatedPreset) => void;
}

/** A list of the modes for two, with the chosen one's fleet and rules beside it. */
export function ModeForTwo({ chosen, onChoose }: ModeProps): VNode {
  return (
    <div class="mode-for-two">
      <Select
        label={say("site.mode")}
        value={chosen}
        options={RATED_PRESETS.map((name) => [name, modeName(name)])}
        onChoose={onChoose}
      />
      <FleetPicture rules={PRESETS[chosen].rules} />
      <p class="note">{say(`about.${chosen}`)}</p>
    </div>
  );
}
