// The form for a new tournament, which says what each choice asks of a room full of people.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { tournamentPath } from "../../../client/game/link.ts";
import type { RatedPreset } from "../../../competition/level-ratings.ts";
import {
  MAX_AT_ONCE,
  MAX_ENTRANTS,
  MAX_GAMES_A_PAIR,
  MIN_TOURNAMENT_SECONDS,
  TOURNAMENT_FORMATS,
} from "../../../competition/tournament.ts";
import { estimate, type Plan, suggestPlan } from "../../../competition/tournaments/plan.ts";
import { MAX_NAME_LENGTH } from "../../../domain/input/names.ts";
import { PRESETS } from "../../../domain/rules/presets.ts";
import { LEVELS, MAX_TURN_SECONDS, type Rules } from "../../../domain/rules/rules.ts";
import type { SignedInPlayer } from "../account/signed-in.ts";
import { ModeForTwo } from "../menu/mode-for-two.tsx";
import { fieldOf, Problem, Select } from "../ui/controls.tsx";
import { useAction } from "../ui/hooks.ts";
import { levelName } from "../words/format.ts";
import { say } from "../words/say.ts";

const SHORTEST: Plan = { format: "knockout", games: 1 };

export function NewTournament({ player }: { readonly player: SignedInPlayer }): VNode {
  const [preset, setPreset] = useState<RatedPreset>("classic");
  const [people, setPeople] = useState(12);
  const [minutes, setMinutes] = useState(45);
  // The plan follows the suggestion until the organizer changes it.
  const [chosen, setChosen] = useState<Plan>();
  const { rules } = PRESETS[preset];
  const plan = chosen ?? suggestPlan(people, minutes, rules) ?? SHORTEST;
  const isKnockout = plan.format === "knockout";
  const { run, error, busy } = useAction();
  const create = (event: Event): void => {
    event.preventDefault();
    const asked = new FormData(event.currentTarget as HTMLFormElement).getAll("level");
    const request = {
      ...plan,
      name: fieldOf(event, "name"),
      preset,
      atOnce: Number(fieldOf(event, "atOnce")),
      lateEntry: fieldOf(event, "lateEntry") !== "",
      rules: { turnSeconds: Number(fieldOf(event, "seconds")) },
      levels: LEVELS.filter((level) => asked.includes(level)),
    };
    run(async () => location.assign(tournamentPath({ id: (await player.me.createTournament(request)).tournament.id })));
  };
  return (
    <form class="card stack" onSubmit={create}>
      <h3>{say("cup.new")}</h3>
      <label class="field">
        {say("cup.name")}
        <input name="name" required maxLength={MAX_NAME_LENGTH} autocomplete="off" />
      </label>
      <ModeForTwo chosen={preset} onChoose={setPreset} />
      <div class="columns narrow">
        <NumberField label={say("cup.people")} value={people} min={2} max={MAX_ENTRANTS} onChange={setPeople} />
        <NumberField label={say("cup.minutes")} value={minutes} min={1} onChange={setMinutes} />
        <Select
          label={say("cup.format")}
          value={plan.format}
          options={TOURNAMENT_FORMATS.map((format) => [format, say(`cup.format.${format}`)])}
          onChoose={(format) => setChosen({ ...plan, format })}
        />
        <NumberField
          label={say("cup.games")}
          value={plan.games}
          min={1}
          max={MAX_GAMES_A_PAIR}
          onChange={(games) => setChosen({ ...plan, games })}
        />
      </div>
      <Outlook plan={plan} people={people} minutes={minutes} rules={rules} onSuggestion={() => setChosen(undefined)} />
      {!isKnockout && (
        <label class="check">
          <input type="checkbox" name="lateEntry" defaultChecked />
          {say("cup.lateEntry")}
        </label>
      )}
      <div class="columns narrow">
        <NumberField
          label={say("cup.seconds")}
          name="seconds"
          value={60}
          min={MIN_TOURNAMENT_SECONDS}
          max={MAX_TURN_SECONDS}
        />
        <NumberField label={say("cup.atOnce")} name="atOnce" value={1} min={1} max={MAX_AT_ONCE} />
        {isKnockout && (
          <label class="field">
            {say("cup.levels")}
            <select name="level">
              <option value="">–</option>
              {LEVELS.map((level) => (
                <option key={level} value={level}>
                  {levelName(level)}
                </option>
              ))}
            </select>
          </label>
        )}
      </div>
      <p class="note">{say("cup.forBots")}</p>
      {!isKnockout && (
        <fieldset>
          <legend>{say("cup.levels")}</legend>
          <div class="checks">
            {LEVELS.map((level) => (
              <label key={level} class="check">
                <input type="checkbox" name="level" value={level} />
                {levelName(level)}
              </label>
            ))}
          </div>
        </fieldset>
      )}
      <Problem>{error}</Problem>
      <button type="submit" class="primary" aria-busy={busy}>
        {say("cup.create")}
      </button>
    </form>
  );
}

interface OutlookProps {
  readonly plan: Plan;
  readonly people: number;
  readonly minutes: number;
  readonly rules: Rules;
  readonly onSuggestion: () => void;
}

function Outlook({ plan, people, minutes, rules, onSuggestion }: OutlookProps): VNode {
  const { fewest, most, minutes: needed } = estimate(plan, people, rules);
  const suggestion = suggestPlan(people, minutes, rules);
  const isTooLong = needed > minutes;
  const seconds = needed < 120 ? needed * 60 : Math.round(needed / 60) * 3600;
  return (
    <div class="stack outlook">
      <p role="status">
        {say(fewest === most ? "cup.each" : "cup.each.range", { fewest, count: most })}{" "}
        {say("cup.takes", { time: say.duration(seconds) })}{" "}
        <strong class={isTooLong ? "down" : "up"}>
          {say(isTooLong ? (suggestion ? "cup.tooLong" : "cup.nothingFits") : "cup.fits")}
        </strong>
      </p>
      {isTooLong && suggestion && (
        <button type="button" onClick={onSuggestion}>
          {say(`cup.suggest.${suggestion.format}`, { count: suggestion.games })}
        </button>
      )}
    </div>
  );
}

interface NumberFieldProps {
  readonly label: string;
  readonly name?: string;
  readonly value: number;
  readonly min: number;
  readonly max?: number;
  readonly onChange?: (value: number) => void;
}

/** What is half typed stays as it is. It is replaced only when `value` changes. */
function NumberField({ label, value, onChange, ...attributes }: NumberFieldProps): VNode {
  const [typed, setTyped] = useState({ text: `${value}`, value });
  const onInput = ({ currentTarget }: Event): void => {
    const { validity, valueAsNumber, value: text } = currentTarget as HTMLInputElement;
    const isTaken = validity.valid && onChange !== undefined;
    setTyped({ text, value: isTaken ? valueAsNumber : value });
    if (isTaken) onChange(valueAsNumber);
  };
  return (
    <label class="field">
      {label}
      <input
        type="number"
        required
        {...attributes}
        value={typed.value === value ? typed.text : value}
        onInput={onInput}
      />
    </label>
  );
}
