import type { ComponentChildren, HTMLAttributes, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { BattleshipError, GameReply, GameView } from "../../../client/index.ts";
import { ratingChangeIn } from "../../../client/player/my-games.ts";
import type { RatingChange } from "../../../competition/game-result.ts";
import { dueFromYou } from "../../../domain/format/commentary.ts";
import { outcomeOf } from "../../../domain/game/outcome.ts";
import "../../element/element.ts";
import type { Seating } from "../../element/element.ts";
import { type SignedInPlayer, useSignedIn } from "../account/signed-in.ts";
import type { NewGame } from "../menu/choices.ts";
import { describeError } from "../ui/errors.ts";
import { useLoad, useTitle } from "../ui/hooks.ts";
import { signed } from "../ui/words.ts";

interface PanelProps {
  /** They are read once. To show another game, give the panel another `key`. */
  readonly attributes?: NewGame["attributes"];
  /** With this, a new game is started. Without it, the attributes or the page's address name one. */
  readonly asPlayer?: NewGame["asPlayer"];
  /** The tab's title, after whatever the visitor is due to do. */
  readonly title?: string;
  readonly onGame?: (game: GameView) => void;
  /** Shown among the game's buttons once it is over. */
  readonly children?: ComponentChildren;
}

/** The element, and what only the site adds to it: a player's seats, their rating and the tab's title. */
export function GamePanel({ attributes = {}, asPlayer, title = "Battleship", onGame, children }: PanelProps): VNode {
  const player = useSignedIn();
  const ref = useRef<HTMLElementTagNameMap["battleship-game"]>(null);
  const [game, setGame] = useState<GameView>();
  const listener = useRef(onGame);
  listener.current = onGame;

  useLayoutEffect(() => {
    if (ref.current) ref.current.seating = player && seatingOf(player, asPlayer);
  }, [player]);
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    const noteGame = (event: Event): void => {
      const { game } = (event as CustomEvent<GameReply>).detail;
      setGame(game);
      listener.current?.(game);
    };
    const focusBoard = (): unknown =>
      element.shadowRoot?.querySelector<HTMLElement>("[role=grid] [tabindex='0']")?.focus({ preventScroll: true });
    element.addEventListener("battleship-start", noteGame);
    element.addEventListener("battleship-start", focusBoard);
    element.addEventListener("battleship-update", noteGame);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    if (asPlayer) element.start();
  }, []);

  const isOver = game?.status === "finished";
  const due = game && !isOver && game.you !== null && dueFromYou(game);
  useTitle(due ? `${due} · ${title}` : title);
  const { value: change } = useLoad<RatingChange | undefined>(
    async (show, signal) => {
      if (player && game && changesRatingOf(player, game)) show(await ratingChangeIn(player.me, game, signal));
    },
    [game?.id, isOver],
  );
  return (
    <battleship-game ref={ref}>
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

function changesRatingOf({ handle }: SignedInPlayer, game: GameView): boolean {
  const { rated, you, seats } = game;
  const outcome = outcomeOf(game);
  return rated && outcome !== null && outcome.kind !== "none" && you !== null && seats[you]?.player === handle;
}

function seatingOf({ me, handle }: SignedInPlayer, asPlayer: PanelProps["asPlayer"] = {}): Seating {
  // The element words a 401 for somebody who has no handle.
  const reworded = (error: BattleshipError): never => {
    throw error.code === "unauthorized" ? new Error(describeError(error)) : error;
  };
  return {
    handle,
    create: (request) => me.create({ ...request, ...asPlayer }).catch(reworded),
    match: (request) => me.match({ ...request, rated: request.rated ?? asPlayer.rated }).catch(reworded),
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
