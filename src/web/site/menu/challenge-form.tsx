import type { VNode } from "preact";
import { sameHandle } from "../../../competition/handles.ts";
import { useSignedIn } from "../account/signed-in.ts";
import { readHandle } from "../players/typed-handle.ts";
import { api } from "../server.ts";
import { fieldOf, Problem } from "../ui/controls.tsx";
import { useAction } from "../ui/hooks.ts";
import { say } from "../words/say.ts";
import type { NewGame } from "./new-game.ts";

interface ChallengeProps {
  /** The handle to have ready in the field. */
  readonly rival: string;
  /** It throws if the menu's choices make no game. */
  readonly newGame: (handle: string) => NewGame;
  readonly onStart: (game: NewGame) => void;
}

export function ChallengeForm({ rival, newGame, onStart }: ChallengeProps): VNode {
  const player = useSignedIn();
  const { run, clear, busy, error } = useAction();
  const challenge = (event: SubmitEvent): void => {
    event.preventDefault();
    const handle = readHandle(fieldOf(event, "rival"));
    run(
      async () => {
        const game = newGame(handle);
        if (sameHandle(player?.handle, handle)) throw new Error(say("menu.ownRival"));
        // The handle is looked up before the menu is left, so that a slip can be corrected where it was typed.
        await api.player(handle);
        onStart(game);
      },
      { not_found: say("menu.unknownRival", { handle }) },
    );
  };
  return (
    <form class="row challenge" onSubmit={challenge} onInput={clear}>
      <label class="field">
        {say("menu.rival")}
        <input
          name="rival"
          defaultValue={rival}
          placeholder={say("menu.rivalHandle")}
          autocomplete="off"
          autocapitalize="off"
        />
      </label>
      <button type="submit" class={rival ? "primary" : undefined} aria-busy={busy}>
        {say("menu.challenge")}
      </button>
      <Problem>{error}</Problem>
    </form>
  );
}
