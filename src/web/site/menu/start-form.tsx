import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { MAX_NAME_LENGTH } from "../../../domain/input/names.ts";
import { LEVELS } from "../../../domain/rules/rules.ts";
import { USUAL_SECONDS } from "../../../domain/rules/settings.ts";
import { useSignedIn } from "../account/signed-in.ts";
import { gameHref } from "../games/screen.ts";
import { startShared } from "../games/shared-device.ts";
import { Hall } from "../hall/hall.tsx";
import { useServer } from "../server.ts";
import { Checkbox, Choice, Problem, Select } from "../ui/controls.tsx";
import { useAction } from "../ui/hooks.ts";
import { describeClock, levelName } from "../words/format.ts";
import { say } from "../words/say.ts";
import { ChallengeForm } from "./challenge-form.tsx";
import {
  type Choices,
  CLOCKS,
  effectiveChoices,
  inMode,
  isSolo,
  lastChoices,
  levelOf,
  rememberChoices,
} from "./choices.ts";
import { ModePicker } from "./mode-picker.tsx";
import { type Against, FRIEND_SECONDS, type NewGame, newGameFor } from "./new-game.ts";
import { RulesForm } from "./rules-form.tsx";

export interface StartProps {
  /** The handle to have ready in the challenge field. */
  readonly rival: string;
  readonly onStart: (game: NewGame) => void;
}

export function StartForm({ rival, onStart }: StartProps): VNode {
  const player = useSignedIn();
  const { createKey } = useServer();
  const [typed, setTyped] = useState(() => lastChoices(Boolean(rival)));
  const choices = effectiveChoices(typed, Boolean(player));
  const solo = isSolo(choices.preset);
  const { run, clear, error } = useAction();

  const choose = (change: Partial<Choices>): void => {
    setTyped({ ...typed, ...change });
    rememberChoices({ ...typed, ...change });
    clear();
  };
  const newGame = (against: Against): NewGame => {
    const game = newGameFor(choices, against);
    if (!game.ok) throw new Error(game.detail);
    return game.value;
  };
  const start = (against: Against): void =>
    run(async () => {
      if (against !== "shared") onStart(newGame(against));
      else location.assign(gameHref(await startShared(newGame(against), createKey ? player : undefined)));
    });
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    start((event.submitter as HTMLButtonElement).value as Against);
  };
  const withPerson = (against: "friend" | "stranger" | "hall" | "shared"): VNode => (
    <button type="submit" value={against} disabled={solo}>
      {say(`menu.${against}`)}
    </button>
  );

  return (
    <div id="menu">
      {player && !solo && (
        <ChallengeForm rival={rival} newGame={(challenge) => newGame({ challenge })} onStart={onStart} />
      )}
      <form autocomplete="off" noValidate onSubmit={submit}>
        <ModePicker chosen={choices.preset} onChoose={(preset) => choose(inMode(typed, preset))} />
        <Options choices={choices} onChoose={choose} />
        <RulesForm choices={choices} onChoose={choose} />
        <div class="start">
          <Problem>{error}</Problem>
          <button type="submit" value="computer" class="primary">
            {say(solo ? "menu.solo" : "menu.computer")}
          </button>
          {withPerson("friend")}
          {withPerson("stranger")}
        </div>
        <div class="more-ways">
          {withPerson("hall")}
          {withPerson("shared")}
        </div>
      </form>
      <Hall onList={() => start("hall")} onPlayComputer={() => start("computer")} />
    </div>
  );
}

function Options({
  choices,
  onChoose,
}: {
  readonly choices: Choices;
  onChoose(change: Partial<Choices>): void;
}): VNode {
  const player = useSignedIn();
  const solo = isSolo(choices.preset);
  const option = (name: "place" | "hints" | "rated", disabled: boolean): VNode => (
    <Checkbox checked={choices[name]} disabled={disabled} onChange={(checked) => onChoose({ [name]: checked })}>
      {say(`menu.${name}`)}
    </Checkbox>
  );
  const usualClocks = { friend: say.duration(FRIEND_SECONDS), stranger: say.duration(USUAL_SECONDS) };
  return (
    <div class="options">
      <div>
        <Choice
          legend={say("menu.level")}
          value={levelOf(choices)}
          options={LEVELS.map((level) => [level, levelName(level)])}
          disabled={solo}
          onChoose={(level) => onChoose({ level })}
        />
        {option("hints", choices.rated)}
      </div>
      <div>
        <Select
          label={say("menu.clock")}
          value={choices.time}
          options={CLOCKS.map((time) => [
            time,
            time === "usual" ? say("menu.usualClock") : describeClock(Number(time)),
          ])}
          onChoose={(time) => onChoose({ time })}
        />
        {choices.time === "usual" && <p class="note">{say("menu.usualClockNote", usualClocks)}</p>}
      </div>
      <div>
        {!player && (
          <label class="field">
            {say("menu.name")}
            <input
              maxLength={MAX_NAME_LENGTH}
              autocomplete="nickname"
              placeholder={say("menu.optional")}
              value={choices.name}
              onInput={({ currentTarget }) => onChoose({ name: currentTarget.value })}
            />
          </label>
        )}
        {option("place", solo)}
        {player && option("rated", solo)}
      </div>
    </div>
  );
}
