import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { GameView } from "../../../client/index.ts";
import { isSlow } from "../../../domain/rules/rules.ts";
import { nameOf } from "../../../domain/words/describe.ts";
import { say } from "../words/say.ts";
import { isAwaited, isSlowMove } from "./game-list.ts";
import { gameHref } from "./screen.ts";

/** Long enough to see what a shot did, and to choose to stay. */
const PAUSE_MS = 3000;

interface NextProps {
  /** The game on show. */
  readonly game: GameView;
  /** The other games in which a person is waiting for the visitor, most urgent first. */
  readonly awaited: readonly GameView[];
}

/** The way to the next game. After a move in a game that is played over days, it goes there by itself. */
export function NextGame({ game, awaited }: NextProps): VNode | null {
  const next = awaited.find(({ status }) => status !== "waiting");
  const [stays, setStays] = useState(false);
  const [isLeaving, setLeaving] = useState(false);
  const before = useRef(game);
  useEffect(() => {
    // An opponent who answers at once is still there, and the game with them goes on.
    if (isAwaited(game) || game.status === "finished") setLeaving(false);
    else if (isSlowMove(before.current, game)) setLeaving(Boolean(next));
    before.current = game;
  }, [game]);

  const target = isLeaving && !stays ? next?.id : undefined;
  useEffect(() => {
    if (!target) return undefined;
    const timer = setTimeout(() => location.assign(gameHref(target)), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [target]);

  if (!next) return null;
  const name = nameOf(next, next.you === 0 ? 1 : 0, say);
  return (
    <div class={target || !isSlow(next.rules) ? "bar-below" : "row after-game"}>
      <a class="button primary" href={gameHref(next.id)}>
        {say("games.next", { name })}
      </a>
      {target && (
        <button type="button" onClick={() => setStays(true)}>
          {say("games.stay")}
        </button>
      )}
      <span class="note" role="status">
        {target && say("games.goingOn", { name })}
      </span>
    </div>
  );
}
