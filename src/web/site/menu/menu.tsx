import type { ComponentChildren, VNode } from "preact";
import { useSignedIn } from "../account/signed-in.ts";
import { useServer } from "../server.ts";
import { Art } from "./art.tsx";
import { StartForm, type StartProps } from "./start-form.tsx";

interface MenuProps extends StartProps {
  /** Goes between the heading and the form. */
  readonly children: ComponentChildren;
}

export function Menu({ rival, onStart, children }: MenuProps): VNode {
  const player = useSignedIn();
  const { createKey, players, puzzles } = useServer();
  return (
    <>
      <div class="hero">
        <div>
          <h2>Find their fleet before they find yours.</h2>
          <p>
            Play the computer, a friend or a stranger. {createKey ? "Every" : "No account is needed, and every"} game
            can be checked for fair play.
          </p>
          {puzzles && (
            <a class="button to-puzzle" href="/puzzle">
              Today’s puzzle <span class="note">One fleet for everyone</span>
            </a>
          )}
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
        <StartForm rival={rival} onStart={onStart} />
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
