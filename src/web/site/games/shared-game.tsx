import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import type { GameView } from "../../../client/index.ts";
import { nameOf } from "../../../domain/words/describe.ts";
import { saveSeat } from "../../element/seat-storage.ts";
import { api } from "../server.ts";
import { Problem } from "../ui/controls.tsx";
import { describeError } from "../ui/errors.ts";
import { useLoad, useTitle } from "../ui/hooks.ts";
import { say } from "../words/say.ts";
import { holderOf } from "./game-list.ts";
import { GamePanel } from "./game-panel.tsx";
import { sharedTokens } from "./shared-device.ts";

interface SharedProps {
  readonly id: string;
  readonly onGame: (game: GameView) => void;
  readonly children: ComponentChildren;
}

/** A game of two people at one device. It opens covered, since a reload may be anybody's. */
export function SharedGame({ id, onGame, children }: SharedProps): VNode {
  const first = useLoad<GameView>(async (show, signal) => show((await api.game(id).read({ signal })).game), [id]);
  const [latest, setLatest] = useState<GameView>();
  const [isCovered, setCovered] = useState(true);
  const game = latest ?? first.value;
  if (!game) return <Problem>{first.error ? describeError(first.error) : ""}</Problem>;

  const holder = holderOf(game);
  const name = nameOf(game, holder ?? 0, say);
  if (isCovered && holder !== undefined) {
    const uncover = (): void => {
      setLatest({ ...game, you: holder });
      setCovered(false);
    };
    return <Cover name={name} onReady={uncover} />;
  }
  const noteGame = (shown: GameView): void => {
    if (shown.status === "finished") saveSeat(location.origin, id, { over: true });
    setLatest(shown);
    onGame(shown);
  };
  return (
    <div class="shared">
      <GamePanel attributes={{ game: id, token: sharedTokens(id)?.[game.you ?? 0] ?? "" }} onGame={noteGame}>
        {children}
      </GamePanel>
      {holder !== undefined && holder !== game.you && (
        <div class="bar-below">
          <button type="button" class="primary" ref={takeFocus} onClick={() => setCovered(true)}>
            {say("shared.pass", { name })}
          </button>
        </div>
      )}
    </div>
  );
}

function Cover({ name, onReady }: { readonly name: string; readonly onReady: () => void }): VNode {
  useTitle();
  return (
    <section class="card cover">
      <h2>{say("shared.pass", { name })}</h2>
      <p class="note">{say("shared.hidden")}</p>
      <button type="button" class="primary" ref={takeFocus} onClick={onReady}>
        {say("shared.ready", { name })}
      </button>
    </section>
  );
}

/** The button is not in the document yet when its `ref` is called. */
function takeFocus(button: HTMLElement | null): void {
  queueMicrotask(() => button?.focus({ preventScroll: true }));
}
