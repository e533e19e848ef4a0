import type { InputHTMLAttributes, VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { randomFleet } from "../../../domain/fleet/random-fleet.ts";
import { seededRandom } from "../../../domain/random.ts";
import { PRESETS } from "../../../domain/rules/presets.ts";
import type { Rules } from "../../../domain/rules/rules.ts";
import { describeRules } from "../../../domain/words/describe.ts";
import { BoardPicture } from "../games/pictures.tsx";
import { Checkbox, Select } from "../ui/controls.tsx";
import { modeName } from "../words/format.ts";
import { type Key, say } from "../words/say.ts";
import { type Choices, isSolo } from "./choices.ts";
import { landExample, toggleLand } from "./land-field.ts";
import {
  boardOf,
  changedRules,
  countsShips,
  fieldsOf,
  LISTS,
  type ListName,
  playableRules,
  RANGES,
} from "./own-rules.ts";
import { ShapeEditor } from "./shape-editor.tsx";

/** The preview's layout comes from a fixed seed, so that it does not jump about at every key press. */
const PREVIEW_SEED = "5ea5".repeat(16);

type TypedField = "rows" | "cols" | "ships" | "land" | "shipShots" | "salvoSize" | "shotLimit";

interface FormProps {
  readonly choices: Choices;
  readonly onChoose: (change: Partial<Choices>) => void;
}

/** Lets a host change any rule of the chosen mode. It is folded away unless some are changed. */
export function RulesForm({ choices, onChoose }: FormProps): VNode {
  const preset = PRESETS[choices.preset];
  const changed = changedRules(choices, preset);
  const isChanged = !changed.ok || Object.keys(changed.value).length > 0;
  const [isOpen, setOpen] = useState(isChanged);
  const isForTwo = !isSolo(preset.name);

  const input = (name: TypedField, label: Key, attributes?: InputHTMLAttributes): VNode => (
    <label class="field">
      {say(label)}
      <input
        {...(attributes as object)}
        value={choices[name]}
        onInput={({ currentTarget }) => onChoose({ [name]: currentTarget.value })}
      />
    </label>
  );
  const list = (name: ListName): VNode => (
    <Select
      label={say(`form.${name}`)}
      value={choices[name]}
      options={Object.keys(LISTS[name]).map((value) => [value, say(`form.${name}.${value}` as Key)])}
      onChoose={(value) => onChoose({ [name]: value })}
    />
  );
  const number = (name: keyof typeof RANGES, placeholder?: string): VNode =>
    input(name, `form.${name}`, { type: "number", ...RANGES[name], placeholder });
  return (
    <details
      class="card own-rules"
      open={isOpen}
      onKeyDown={ignoreEnter}
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
    >
      <summary>
        {say("form.title")} {isChanged && <small class="tag">{say("form.changed")}</small>}
      </summary>
      {choices.rated && <p class="note">{say("form.rated")}</p>}
      {isOpen && !choices.rated && (
        <div class="rules-layout">
          <div class="stack">
            <div class="fields">
              <div class="pair">
                {number("rows")}
                {number("cols")}
              </div>
              {input("land", "form.land", {
                placeholder: say("form.landExample", { cells: landExample() }),
                autocapitalize: "characters",
              })}
              {input("ships", countsShips(preset) ? "form.shipCount" : "form.shipSizes", {
                placeholder: say("form.noShips"),
              })}
              {list("lie")}
              {list("spacing")}
              {list("naming")}
              {isForTwo && list("turn")}
              {choices.turn === "salvo" && input("shipShots", "form.shipShots", { placeholder: say("form.oneEach") })}
              {choices.turn === "fixed" && number("salvoSize")}
              {LISTS.turn[choices.turn].turn === "salvo" && list("report")}
              {number("shotLimit", say("form.noLimit"))}
            </div>
            {isForTwo && (
              <Checkbox checked={choices.lastRound} onChange={(lastRound) => onChoose({ lastRound })}>
                {say("form.lastRound")}
              </Checkbox>
            )}
            <ShapeEditor shapes={choices.shapes} onChange={(shapes) => onChoose({ shapes })} />
          </div>
          <div class="stack">
            <Preview choices={choices} onChoose={onChoose} />
            {isChanged && isForTwo && <p class="note">{say("form.sharing")}</p>}
            {isChanged && (
              <button type="button" onClick={() => onChoose(fieldsOf(preset))}>
                {say("form.reset", { mode: modeName(preset.name) })}
              </button>
            )}
          </div>
        </div>
      )}
    </details>
  );
}

/** In a field, Enter would press the form's first button, and start a game. */
function ignoreEnter(event: KeyboardEvent): void {
  if (event.key === "Enter" && (event.target as Element).matches("input, select")) event.preventDefault();
}

/** The board stays while the rules cannot be played, so that an island which is in the way can be taken off. */
function Preview({ choices, onChoose }: FormProps): VNode {
  const preset = PRESETS[choices.preset];
  const playable = playableRules(choices, preset);
  const rules: Rules | undefined = playable.ok ? playable.value : boardOf(choices, preset);
  const ships = useMemo(
    () => (playable.ok ? randomFleet({ ...playable.value, partialFleet: false }, seededRandom(PREVIEW_SEED)) : []),
    [JSON.stringify(playable)],
  );
  const onTap = (cell: string): void => onChoose({ land: toggleLand(choices.land, cell) });
  return (
    <div class="preview">
      {rules && <BoardPicture rules={rules} ships={ships} label={say("form.preview")} onTap={onTap} />}
      {rules && <p class="note">{say("form.tapLand")}</p>}
      <p role="status" class={playable.ok ? "note" : "error"}>
        {playable.ok ? describeRules({ ...preset, rules: playable.value }, say.about(playable.value)) : playable.detail}
      </p>
    </div>
  );
}
