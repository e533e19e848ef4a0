import type { ComponentChildren, HTMLAttributes, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { GameReply, GameView } from "../../client/index.ts";
import { ratingChangeIn } from "../../client/player/my-games.ts";
import type { RatingChange } from "../../competition/game-result.ts";
import { dueFromYou } from "../../domain/format/commentary.ts";
import "../element/element.ts";
import type { Seating } from "../element/game-picker.ts";
import type { Account } from "./account.ts";
import { describeError, useLoad, useTitle } from "./hooks.ts";
import { signed } from "./parts.tsx";
import type { NewGame } from "./setup.ts";

interface TableProps {
  readonly account: Account | undefined;
  readonly attributes: NewGame["attributes"];
  /** With this, a new game is started. Without it, the attributes or the page's address name one. */
  readonly asPlayer?: NewGame["asPlayer"];
  readonly onGame?: (game: GameView) => void;
  /** Shown among the game's buttons once it is over. */
  readonly children?: ComponentChildren;
}

/** The element, and what only the site adds to it: a player's seats, their rating and the tab's title. */
export function GameTable({ account, attributes, asPlayer, onGame, children }: TableProps): VNode {
  const element = useRef<HTMLElementTagNameMap["battleship-game"]>(null);
  const [game, setGame] = useState<GameView>();
  const listener = useRef(onGame);
  listener.current = onGame;

  useLayoutEffect(() => {
    const table = element.current;
    if (!table) return;
    const hear = (event: Event): void => {
      const { game } = (event as CustomEvent<GameReply>).detail;
      setGame(game);
      listener.current?.(game);
    };
    const focusBoard = (): unknown =>
      table.shadowRoot?.querySelector<HTMLElement>("[role=grid] [tabindex='0']")?.focus({ preventScroll: true });
    table.addEventListener("battleship-start", hear);
    table.addEventListener("battleship-start", focusBoard);
    table.addEventListener("battleship-update", hear);
    table.seating = account && seatingOf(account, asPlayer);
    for (const [name, value] of Object.entries(attributes)) table.setAttribute(name, value);
    if (asPlayer) table.start();
    // Those who show another game give this a new key.
  }, []);

  const isOver = game?.status === "finished";
  const due = game && !isOver && game.you !== null && dueFromYou(game);
  useTitle(due ? `${due} · Battleship` : "Battleship");
  const { value: change } = useLoad<RatingChange | undefined>(
    async (show, signal) => {
      if (
        account &&
        game?.rated &&
        game.winner !== null &&
        game.you !== null &&
        game.seats[game.you]?.player === account.handle
      )
        show(await ratingChangeIn(account.me, game, signal));
    },
    [game?.id, isOver],
  );
  return (
    <battleship-game ref={element}>
      {isOver && (change || children) && (
        <div slot="extra" class="extra">
          {children}
          {change && (
            <span class="rating-change" role="status">
              Rating {change.after}{" "}
              <strong class={change.after < change.before ? "down" : "up"}>
                {signed(change.after - change.before)}
              </strong>
            </span>
          )}
        </div>
      )}
    </battleship-game>
  );
}

function seatingOf({ me, handle }: Account, asPlayer: TableProps["asPlayer"] = {}): Seating {
  // The element's own words for these codes are for somebody without a handle.
  const reworded = (error: Error & { code: string }): never => {
    throw error.code === "unauthorized" ? new Error(describeError(error)) : error;
  };
  return {
    handle,
    create: (request) => me.create({ ...request, ...asPlayer }).catch(reworded),
    match: (request) => me.match({ ...request, rated: asPlayer.rated }).catch(reworded),
    join: (id, request, options) => me.join(id, request, options).catch(reworded),
  };
}

declare module "preact" {
  namespace JSX {
    interface IntrinsicElements {
      "battleship-game": HTMLAttributes<HTMLElementTagNameMap["battleship-game"]>;
    }
  }
}
