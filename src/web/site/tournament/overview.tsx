// The tournaments page without a tournament: yours, and the form for a new one.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { tournamentPath } from "../../../client/game/link.ts";
import type { MyTournament } from "../../../client/index.ts";
import type { RatedPreset } from "../../../competition/level-ratings.ts";
import { MAX_AT_ONCE, MAX_GAMES_A_PAIR, MIN_TOURNAMENT_SECONDS } from "../../../competition/tournament.ts";
import { MAX_NAME_LENGTH } from "../../../domain/input/names.ts";
import { LEVELS, MAX_TURN_SECONDS } from "../../../domain/rules/rules.ts";
import { KeyReminder } from "../account/save-your-key.tsx";
import { SignIn } from "../account/sign-in.tsx";
import type { SignedInPlayer } from "../account/signed-in.ts";
import { ModeForTwo } from "../menu/mode-for-two.tsx";
import { fieldOf, Problem } from "../ui/controls.tsx";
import { describeError } from "../ui/errors.ts";
import { useAction, useLoad } from "../ui/hooks.ts";
import { titleOf } from "../ui/words.ts";

export function Overview({ player }: { readonly player: SignedInPlayer | undefined }): VNode {
  return (
    <>
      <KeyReminder />
      <h2>Tournaments</h2>
      <p class="note">
        Everyone plays everyone, by hand or with a bot. You share one link, and the server keeps the pairings, the
        clocks and the table.{!player && " Running one takes a handle."}
      </p>
      {player ? (
        <>
          <Yours player={player} />
          <NewTournament player={player} />
        </>
      ) : (
        <SignIn />
      )}
    </>
  );
}

function Yours({ player }: { readonly player: SignedInPlayer }): VNode | null {
  const { value = [], error } = useLoad<readonly MyTournament[]>(
    async (show, signal) => show((await player.me.tournaments({ signal })).tournaments),
    [player],
  );
  if (error) return <Problem>{describeError(error)}</Problem>;
  return value.length === 0 ? null : (
    <ul class="card list" aria-label="Your tournaments">
      {value.toReversed().map(({ id, name, status, invite }) => (
        <li key={id}>
          <a href={tournamentPath({ id })}>
            <bdi>{name}</bdi>
          </a>
          <span class="note">
            {titleOf(status)}
            {invite && ", and you run it"}
          </span>
        </li>
      ))}
    </ul>
  );
}

function NewTournament({ player }: { readonly player: SignedInPlayer }): VNode {
  const [preset, setPreset] = useState<RatedPreset>("classic");
  const { run, error, busy } = useAction();
  const create = (event: Event): void => {
    event.preventDefault();
    const number = (name: string): number => Number(fieldOf(event, name));
    const levels = LEVELS.filter((level) => fieldOf(event, level));
    const request = {
      name: fieldOf(event, "name"),
      preset,
      games: number("games"),
      atOnce: number("atOnce"),
      rules: { turnSeconds: number("seconds") },
      levels,
    };
    run(async () => location.assign(tournamentPath({ id: (await player.me.createTournament(request)).tournament.id })));
  };
  return (
    <form class="card stack" onSubmit={create}>
      <h3>A new tournament</h3>
      <label class="field">
        Name
        <input name="name" required maxLength={MAX_NAME_LENGTH} autocomplete="off" />
      </label>
      <ModeForTwo chosen={preset} onChoose={setPreset} />
      <div class="columns narrow">
        <label class="field">
          Games for each pair
          <input name="games" type="number" defaultValue="2" min={2} max={MAX_GAMES_A_PAIR} step={2} required />
        </label>
        <label class="field">
          Seconds a move
          <input
            name="seconds"
            type="number"
            defaultValue="60"
            min={MIN_TOURNAMENT_SECONDS}
            max={MAX_TURN_SECONDS}
            required
          />
        </label>
        <label class="field">
          Games at once
          <input name="atOnce" type="number" defaultValue="1" min={1} max={MAX_AT_ONCE} required />
        </label>
      </div>
      <p class="note">Two games a pair, one at a time, suits people. Bots can play ten or more, several at once.</p>
      <fieldset>
        <legend>The computer enters as</legend>
        <div class="checks">
          {LEVELS.map((level) => (
            <label key={level} class="check">
              <input type="checkbox" name={level} />
              {titleOf(level)}
            </label>
          ))}
        </div>
      </fieldset>
      <Problem>{error}</Problem>
      <button type="submit" class="primary" aria-busy={busy}>
        Create it
      </button>
    </form>
  );
}
