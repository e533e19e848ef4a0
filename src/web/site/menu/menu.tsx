import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { MAX_NAME_LENGTH } from "../../../domain/input/names.ts";
import { PRESETS } from "../../../domain/rules/presets.ts";
import { LEVELS, MAX_SIDE, MIN_SIDE } from "../../../domain/rules/rules.ts";
import { useSignedIn } from "../account/signed-in.ts";
import { api, useServer } from "../server.ts";
import { Choice, fieldOf, Problem } from "../ui/controls.tsx";
import { useAction } from "../ui/hooks.ts";
import { titleOf } from "../ui/words.ts";
import { Art } from "./art.tsx";
import {
  type Choices,
  choicesOf,
  countsShips,
  lastChoices,
  levelOf,
  type NewGame,
  newGameFor,
  rememberChoices,
  type Way,
} from "./choices.ts";

interface MenuProps {
  /** The handle to have ready in the challenge field. */
  readonly rival: string;
  readonly onStart: (game: NewGame) => void;
  /** Goes between the heading and the form. */
  readonly children: ComponentChildren;
}

export function Menu({ rival, onStart, children }: MenuProps): VNode {
  const player = useSignedIn();
  const { createKey, players } = useServer();
  return (
    <>
      <div class="hero">
        <div>
          <h2>Find their fleet before they find yours.</h2>
          <p>
            Play the computer, a friend or a stranger. {createKey ? "Every" : "No account is needed, and every"} game
            can be checked for fair play.
          </p>
        </div>
        <Art />
      </div>
      {children}
      {createKey && !player ? (
        <p class="card">
          Only members can start games here, but anyone can follow an invite.{" "}
          {players && <a href="/account">Sign in or claim a handle.</a>}
        </p>
      ) : (
        <Form rival={rival} onStart={onStart} isPlayer={Boolean(player)} />
      )}
      <section class="help" aria-labelledby="help">
        <h2 id="help">How to play</h2>
        <ol>
          <li>
            <strong>Hide your fleet.</strong> Ships lie across or down, and never overlap. Take a random layout or place
            your own.
          </li>
          <li>
            <strong>Fire.</strong> Pick a cell in the enemy’s waters. A ring is a miss and a cross is a hit. With a
            keyboard, the arrows move and Enter fires.
          </li>
          <li>
            <strong>Sink them all.</strong> A ship sinks when each of its cells is hit. The first to sink the other’s
            whole fleet wins.
          </li>
        </ol>
      </section>
    </>
  );
}

function Form({ rival, onStart, isPlayer }: Omit<MenuProps, "children"> & { readonly isPlayer: boolean }): VNode {
  const [choices, setChoices] = useState(() => lastChoices(Boolean(rival)));
  const { run, error, clear } = useAction();
  const preset = PRESETS[choices.preset];
  const isSolo = preset.opponent === "none";
  const isRated = isPlayer && choices.rated && !isSolo;
  // A rated game is the mode as it stands, so that is what the form shows meanwhile.
  const shown = isRated ? { ...choices, ...choicesOf(choices.preset), clock: true } : { ...choices, rated: false };

  const choose = (change: Partial<Choices>): void => {
    setChoices({ ...choices, ...change });
    rememberChoices({ ...choices, ...change });
    clear();
  };
  const start = (event: Event, way: Way): void => {
    event.preventDefault();
    run(
      async () => {
        const game = newGameFor(isPlayer ? { ...choices, name: "" } : choices, way, isRated);
        if (!game.ok) throw new Error(game.detail);
        const { challenge } = game.value.asPlayer;
        if (challenge) await api.player(challenge);
        onStart(game.value);
      },
      { not_found: `There is no player called ${typeof way === "object" && way.challenge}. Check the spelling.` },
    );
  };
  const check = (name: "place" | "hints" | "clock" | "rated", label: string, disabled: boolean): VNode => (
    <label>
      <input
        type="checkbox"
        checked={shown[name]}
        disabled={disabled}
        onChange={({ currentTarget }) => choose({ [name]: currentTarget.checked })}
      />
      {label}
    </label>
  );
  const text = (name: "name" | "rows" | "cols" | "ships"): { value: string; onInput: (event: Event) => void } => ({
    value: shown[name],
    onInput: ({ currentTarget }) => choose({ [name]: (currentTarget as HTMLInputElement).value }),
  });
  const side = { type: "number", min: MIN_SIDE, max: MAX_SIDE, required: true, disabled: isRated } as const;

  return (
    <div id="menu">
      {isPlayer && !isSolo && (
        <form class="row challenge" onSubmit={(event) => start(event, { challenge: fieldOf(event, "rival") })}>
          <label class="field">
            Challenge a player
            <input
              name="rival"
              key={rival}
              defaultValue={rival}
              placeholder="Their handle"
              autocomplete="off"
              autocapitalize="off"
            />
          </label>
          <button type="submit">Challenge</button>
        </form>
      )}
      <form autocomplete="off" onSubmit={(event) => start(event, (event.submitter as HTMLButtonElement).value as Way)}>
        <fieldset>
          <legend>Mode</legend>
          <div id="modes">
            {Object.values(PRESETS).map(({ name, description }) => (
              <label key={name}>
                <input
                  type="radio"
                  name="preset"
                  checked={name === choices.preset}
                  onChange={() => choose(choicesOf(name))}
                />
                <strong>{titleOf(name)}</strong>
                <span>{description}</span>
              </label>
            ))}
          </div>
          <p id="about">{preset.description}</p>
        </fieldset>
        <div class="options">
          <Choice
            legend="Computer’s level"
            value={levelOf(choices)}
            options={LEVELS}
            disabled={isSolo}
            onChoose={(level) => choose({ level })}
          />
          <div class="board">
            <label class="field">
              Rows
              <input {...side} {...text("rows")} />
            </label>
            <label class="field">
              Columns
              <input {...side} {...text("cols")} />
            </label>
            <label class="field">
              {countsShips(preset) ? "Number of ships" : "Ship sizes"}
              <input required disabled={isRated} {...text("ships")} />
            </label>
          </div>
          <div class="checks">
            {check("place", "Place my own ships", isSolo)}
            {check("hints", "Allow hints", isRated)}
            {check("clock", "60 seconds a move", isRated)}
            {isPlayer && check("rated", "Rated", isSolo)}
          </div>
          {!isPlayer && (
            <label class="field">
              Your name
              <input maxLength={MAX_NAME_LENGTH} autocomplete="nickname" placeholder="Optional" {...text("name")} />
            </label>
          )}
        </div>
        <div class="start">
          <Problem>{error}</Problem>
          <button type="submit" value="computer" class="primary">
            {isSolo ? "Play solo" : "Play the computer"}
          </button>
          <button type="submit" value="friend" disabled={isSolo}>
            Invite a friend
          </button>
          <button type="submit" value="match" disabled={isSolo}>
            Quick match
          </button>
        </div>
      </form>
    </div>
  );
}
