import type { ComponentChildren, VNode } from "preact";
import { MembersOnly } from "../account/members-only.tsx";
import { useSignedIn } from "../account/signed-in.ts";
import { Hall } from "../hall/hall.tsx";
import { useServer } from "../server.ts";
import { say } from "../words/say.ts";
import { Art } from "./art.tsx";
import { StartForm, type StartProps } from "./start-form.tsx";

interface MenuProps extends StartProps {
  /** Goes between the heading and the form. */
  readonly children: ComponentChildren;
}

export function Menu({ rival, onStart, children }: MenuProps): VNode {
  const player = useSignedIn();
  const { createKey, puzzles } = useServer();
  return (
    <>
      <div class="hero">
        <div>
          <h2>{say("menu.headline")}</h2>
          <p>{say(createKey ? "menu.pitchClosed" : "menu.pitch")}</p>
          {puzzles && (
            <a class="button to-puzzle" href="/puzzle">
              {say("daily.title")} <span class="note">{say("menu.puzzleNote")}</span>
            </a>
          )}
        </div>
        <Art />
      </div>
      {children}
      {createKey && !player ? (
        <>
          <MembersOnly />
          <Hall />
        </>
      ) : (
        <StartForm rival={rival} onStart={onStart} />
      )}
      <section class="help" aria-labelledby="help">
        <h2 id="help">{say("help.title")}</h2>
        <ol>
          {(["hide", "fire", "sink"] as const).map((step) => (
            <li key={step}>
              <strong>{say(`help.${step}`)}</strong> {say(`help.${step}How`)}
            </li>
          ))}
        </ol>
      </section>
    </>
  );
}
