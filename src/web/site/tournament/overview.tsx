// The tournaments page without a tournament: yours, and the form for a new one.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { tournamentPath } from "../../../client/game/link.ts";
import type { MyTournament } from "../../../client/index.ts";
import { RATED_PRESETS, type RatedPreset } from "../../../competition/level-ratings.ts";
import { MAX_AT_ONCE, MAX_GAMES_A_PAIR, MIN_TOURNAMENT_SECONDS } from "../../../competition/tournament.ts";
import { MAX_NAME_LENGTH } from "../../../domain/input/names.ts";
import { LEVELS, MAX_TURN_SECONDS } from "../../../domain/rules/rules.ts";
import type { Account } from "../account.ts";
import { describeError, useAction, useLoad } from "../hooks.ts";
import { Choice, fieldOf, Problem, titleOf } from "../parts.tsx";
import { SignIn } from "../sign-in.tsx";

export function Overview({ account }: { readonly account: Account | undefined }): VNode {
  return (
    <>
      <h2>Tournaments</h2>
      <p class="note">
        Everyone plays everyone, by hand or with a bot. You share one link, and the server keeps the pairings, the
        clocks and the table.{!account && " Running one takes a handle."}
      </p>
      {account ? (
        <>
          <Yours account={account} />
          <NewTournament account={account} />
        </>
      ) : (
        <SignIn />
      )}
    </>
  );
}

function Yours({ account }: { readonly account: Account }): VNode | null {
  const { value = [], error } = useLoad<readonly MyTournament[]>(
    async (show, signal) => show((await account.me.tournaments({ signal })).tournaments),
    [account],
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

function NewTournament({ account }: { readonly account: Account }): VNode {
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
    run(async () =>
      location.assign(tournamentPath({ id: (await account.me.createTournament(request)).tournament.id })),
    );
  };
  return (
    <form class="card stack" onSubmit={create}>
      <h3>A new tournament</h3>
      <label class="field">
        Name
        <input name="name" required maxLength={MAX_NAME_LENGTH} autocomplete="off" />
      </label>
      <Choice legend="Mode" value={preset} options={RATED_PRESETS} onChoose={setPreset} />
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
            <label key={level}>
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
