import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { sameHandle } from "../../../competition/handles.ts";
import { MAX_NAME_LENGTH } from "../../../domain/input/names.ts";
import { LEVELS } from "../../../domain/rules/rules.ts";
import { USUAL_SECONDS } from "../../../domain/rules/settings.ts";
import { useSignedIn } from "../account/signed-in.ts";
import { api } from "../server.ts";
import { Checkbox, Choice, fieldOf, Problem } from "../ui/controls.tsx";
import { useAction } from "../ui/hooks.ts";
import {
  type Against,
  type Choices,
  choicesOf,
  effectiveChoices,
  isSolo,
  lastChoices,
  levelOf,
  type NewGame,
  newGameFor,
  rememberChoices,
} from "./choices.ts";
import { ModePicker } from "./mode-picker.tsx";
import { RulesForm } from "./rules-form.tsx";

export interface StartProps {
  /** The handle to have ready in the challenge field. */
  readonly rival: string;
  readonly onStart: (game: NewGame) => void;
}

export function StartForm({ rival, onStart }: StartProps): VNode {
  const player = useSignedIn();
  const [typed, setTyped] = useState(() => lastChoices(Boolean(rival)));
  const choices = effectiveChoices(typed, Boolean(player));
  const solo = isSolo(choices.preset);
  const starting = useAction();
  const challenging = useAction();

  const choose = (change: Partial<Choices>): void => {
    setTyped({ ...typed, ...change });
    rememberChoices({ ...typed, ...change });
    starting.clear();
    challenging.clear();
  };
  const newGame = (against: Against): NewGame => {
    const game = newGameFor(choices, against);
    if (!game.ok) throw new Error(game.detail);
    return game.value;
  };
  const start = (event: SubmitEvent): void => {
    event.preventDefault();
    starting.run(async () => onStart(newGame((event.submitter as HTMLButtonElement).value as Against)));
  };
  const challenge = (event: SubmitEvent): void => {
    event.preventDefault();
    const typedHandle = fieldOf(event, "rival");
    challenging.run(
      async () => {
        const game = newGame({ challenge: typedHandle });
        // The handle is looked up before the menu is left, so that a slip can be corrected where it was typed.
        const { handle } = (await api.player(String(game.asPlayer.challenge))).player;
        if (sameHandle(player?.handle, handle)) throw new Error("You cannot challenge yourself.");
        onStart(game);
      },
      { not_found: `There is no player called ${typedHandle}. Check the spelling.` },
    );
  };
  const option = (name: "place" | "hints" | "clock" | "rated", label: string, disabled: boolean): VNode => (
    <Checkbox checked={choices[name]} disabled={disabled} onChange={(checked) => choose({ [name]: checked })}>
      {label}
    </Checkbox>
  );

  return (
    <div id="menu">
      {player && !solo && (
        <form class="row challenge" onSubmit={challenge}>
          <label class="field">
            Challenge a player
            <input
              name="rival"
              defaultValue={rival}
              placeholder="Their handle"
              autocomplete="off"
              autocapitalize="off"
            />
          </label>
          <button type="submit" class={rival ? "primary" : undefined} aria-busy={challenging.busy}>
            Challenge
          </button>
          <Problem>{challenging.error}</Problem>
        </form>
      )}
      <form autocomplete="off" noValidate onSubmit={start}>
        <ModePicker chosen={choices.preset} onChoose={(preset) => choose(choicesOf(preset))} />
        <div class="options">
          <Choice
            legend="Computer’s level"
            value={levelOf(choices)}
            options={LEVELS}
            disabled={solo}
            onChoose={(level) => choose({ level })}
          />
          {!player && (
            <label class="field">
              Your name
              <input
                maxLength={MAX_NAME_LENGTH}
                autocomplete="nickname"
                placeholder="Optional"
                value={choices.name}
                onInput={({ currentTarget }) => choose({ name: currentTarget.value })}
              />
            </label>
          )}
          <div class="checks">
            {option("place", "Place my own ships", solo)}
            {option("hints", "Allow hints", choices.rated)}
            {option("clock", `${USUAL_SECONDS} seconds a move`, choices.rated)}
            {player && option("rated", "Rated", solo)}
          </div>
        </div>
        <RulesForm choices={choices} onChoose={choose} />
        <div class="start">
          <Problem>{starting.error}</Problem>
          <button type="submit" value="computer" class="primary">
            {solo ? "Play solo" : "Play the computer"}
          </button>
          <button type="submit" value="friend" disabled={solo}>
            Invite a friend
          </button>
          <button type="submit" value="stranger" disabled={solo}>
            Quick match
          </button>
        </div>
      </form>
    </div>
  );
}
