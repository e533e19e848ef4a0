import type { InputHTMLAttributes, VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { randomFleet } from "../../../domain/fleet/random-fleet.ts";
import { describeRules } from "../../../domain/format/commentary.ts";
import { seededRandom } from "../../../domain/random.ts";
import { PRESETS } from "../../../domain/rules/presets.ts";
import { MAX_SALVO, MAX_SIDE, MAX_SOLO_SHOTS, MIN_SIDE, type Rules } from "../../../domain/rules/rules.ts";
import { BoardPicture } from "../games/pictures.tsx";
import { Checkbox, Select } from "../ui/controls.tsx";
import { titleOf } from "../ui/words.ts";
import { type Choices, isSolo, rulesOf } from "./choices.ts";
import { changedRules, countsShips, fieldsOf, LABELS, LISTS, type ListName } from "./own-rules.ts";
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

  const input = (name: TypedField, label: string, attributes?: InputHTMLAttributes): VNode => (
    <label class="field">
      {label}
      <input
        {...(attributes as object)}
        value={choices[name]}
        onInput={({ currentTarget }) => onChoose({ [name]: currentTarget.value })}
      />
    </label>
  );
  const list = (name: ListName): VNode => (
    <Select
      label={LABELS[name]}
      value={choices[name]}
      options={Object.entries(LISTS[name]).map(([value, { label }]) => [value, label])}
      onChoose={(value) => onChoose({ [name]: value })}
    />
  );
  const side = { type: "number", min: MIN_SIDE, max: MAX_SIDE } as const;
  return (
    <details class="card own-rules" open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>Change the rules {isChanged && <small class="tag">changed</small>}</summary>
      {choices.rated && (
        <p class="note">A rated game is played by its mode’s own rules. Turn off Rated to change them.</p>
      )}
      {isOpen && !choices.rated && (
        <div class="rules-layout">
          <div class="stack">
            <div class="fields">
              <div class="pair">
                {input("rows", LABELS.rows, side)}
                {input("cols", LABELS.cols, side)}
              </div>
              {input("land", LABELS.land, { placeholder: "None, or cells like C3 D3", autocapitalize: "characters" })}
              {input("ships", countsShips(preset) ? "Number of ships" : "Ship sizes", {
                placeholder: "No straight ships",
              })}
              {list("lie")}
              {list("spacing")}
              {list("naming")}
              {isForTwo && list("turn")}
              {choices.turn === "salvo" && input("shipShots", LABELS.shipShots, { placeholder: "One each" })}
              {choices.turn === "fixed" &&
                input("salvoSize", LABELS.salvoSize, { type: "number", min: 1, max: MAX_SALVO })}
              {LISTS.turn[choices.turn].rules.turn === "salvo" && list("report")}
              {input("shotLimit", LABELS.shotLimit, {
                type: "number",
                min: 1,
                max: MAX_SOLO_SHOTS,
                placeholder: "None",
              })}
            </div>
            {isForTwo && (
              <Checkbox checked={choices.lastRound} onChange={(lastRound) => onChoose({ lastRound })}>
                A last round: both get as many turns, so there can be a draw
              </Checkbox>
            )}
            <ShapeEditor shapes={choices.shapes} onChange={(shapes) => onChoose({ shapes })} />
          </div>
          <div class="stack">
            <Preview choices={choices} />
            {isChanged && isForTwo && (
              <p class="note">
                An invite carries these rules. A quick match waits for somebody who chose the very same.
              </p>
            )}
            {isChanged && (
              <button type="button" onClick={() => onChoose(fieldsOf(preset))}>
                Reset to {titleOf(preset.name)}
              </button>
            )}
          </div>
        </div>
      )}
    </details>
  );
}

function Preview({ choices }: Pick<FormProps, "choices">): VNode {
  const rules = rulesOf(choices);
  const { opponent } = PRESETS[choices.preset];
  return (
    <div class="preview">
      {rules.ok && <SampleFleet rules={rules.value} />}
      <p role="status" class={rules.ok ? "note" : "error"}>
        {rules.ok ? describeRules({ rules: rules.value, opponent }) : rules.detail}
      </p>
    </div>
  );
}

function SampleFleet({ rules }: { readonly rules: Rules }): VNode {
  const ships = useMemo(
    () => randomFleet({ ...rules, partialFleet: false }, seededRandom(PREVIEW_SEED)),
    [JSON.stringify(rules)],
  );
  return <BoardPicture rules={rules} ships={ships} label="One way that the fleet could lie" />;
}
