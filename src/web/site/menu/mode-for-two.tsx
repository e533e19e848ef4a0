import type { VNode } from "preact";
import { RATED_PRESETS, type RatedPreset } from "../../../competition/level-ratings.ts";
import { PRESETS } from "../../../domain/rules/presets.ts";
import { FleetPicture } from "../games/pictures.tsx";
import { Select } from "../ui/controls.tsx";
import { titleOf } from "../ui/words.ts";

interface ModeProps {
  readonly chosen: RatedPreset;
  readonly onChoose: (preset: RatedPreset) => void;
}

/** A list of the modes for two, with the chosen one's fleet and rules beside it. */
export function ModeForTwo({ chosen, onChoose }: ModeProps): VNode {
  const { rules, description } = PRESETS[chosen];
  return (
    <div class="mode-for-two">
      <Select
        label="Mode"
        value={chosen}
        options={RATED_PRESETS.map((name) => [name, titleOf(name)])}
        onChoose={onChoose}
      />
      <FleetPicture rules={rules} />
      <p class="note">{description}</p>
    </div>
  );
}
