import type { ComponentChildren, HTMLAttributes, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { BattleshipError, GameReply, GameView } from "../../../client/index.ts";
import { ratingChangeIn } from "../../../client/player/my-games.ts";
import type { RatingChange } from "../../../competition/game-result.ts";
import { outcomeOf } from "../../../domain/game/outcome.ts";
import { dueFromYou } from "../../../domain/game/viewing.ts";
import "../../element/element.ts";
import type { PresetName } from "../../../domain/rules/presets.ts";
import type { Seating } from "../../element/element.ts";
import { type SignedInPlayer, useSignedIn } from "../account/signed-in.ts";
import type { NewGame } from "../menu/new-game.ts";
import { api } from "../server.ts";
import { describeError } from "../ui/errors.ts";
import { useLoad, useTitle } from "../ui/hooks.ts";
import { signed } from "../words/format.ts";
import { say } from "../words/say.ts";
import { isAwaited } from "./game-list.ts";

interface PanelProps {
  /** They are read once. To show another game, give the panel another `key`. */
  readonly attributes?: NewGame["attributes"];
  /** With this, a new game is started. Without it, the attributes or the page's address name one. */
  readonly extras?: NewGame["extras"];
  /** The tab's title, after whatever the visitor is due to do. */
  readonly title?: string;
  /** In how many other games a person is waiting for the visitor. */
  readonly awaited?: number;
  readonly onGame?: (game: GameView) => void;
  /** Shown among the game's buttons once it is over. */
  readonly children?: ComponentChildren;
}

/** The element, and what only the site adds to it: a player's seats, their rating and the tab's title. */
export function GamePanel({ attributes = {}, extras, title, awaited = 0, onGame, children }: PanelProps): VNode {
  const player = useSignedIn();
  const ref = useRef<HTMLElementTagNameMap["battleship-game"]>(null);
  const [game, setGame] = useState<GameView>();
  const listener = useRef(onGame);
  listener.current = onGame;

  useLayoutEffect(() => {
    if (ref.current)
      ref.current.seating = player || extras?.listed ? seatingOf(player, { attributes, extras }) : undefined;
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
    if (extras) element.start();
  }, []);

  const isOver = game?.status === "finished";
  const due = game && !isOver && game.you !== null && dueFromYou(game);
  const page = [due && say(`games.due.${due}`), title].filter(Boolean).join(" · ");
  useTitle(page, due && isAwaited(game) ? awaited + 1 : awaited);
  const { value: change } = useLoad<RatingChange | undefined>(
    async (show, signal) => {
      if (player && game && changesRatingOf(player, game)) show(await ratingChangeIn(player.me, game, signal));
    },
    [game?.id, isOver],
  );
  return (
    <battleship-game ref={ref} sound="" share-url={`${location.origin}/puzzle`}>
      {isOver && (change || children) && (
        <div slot="extra" class="extra">
          {children}
          {change && <NewRating change={change} />}
        </div>
      )}
    </battleship-game>
  );
}

function NewRating({ change: { before, after } }: { readonly change: RatingChange }): VNode {
  const change = <bdi class={after < before ? "down" : "up"}>{signed(after - before)}</bdi>;
  return (
    <span class="rating-change" role="status">
      {say.pieces("games.rating", { rating: after, change })}
    </span>
  );
}

function changesRatingOf({ handle }: SignedInPlayer, game: GameView): boolean {
  const { rated, you, seats } = game;
  const outcome = outcomeOf(game);
  return rated && outcome !== null && outcome.kind !== "none" && you !== null && seats[you]?.player === handle;
}

function seatingOf(
  player: SignedInPlayer | undefined,
  { attributes, extras }: Pick<PanelProps, "attributes" | "extras">,
): Seating {
  const me = player?.me ?? api;
  // The element words a 401 for somebody who has no handle.
  const reworded = (error: BattleshipError): never => {
    throw error.code === "unauthorized" ? new Error(describeError(error)) : error;
  };
  return {
    handle: player?.handle,
    puzzles: player && ((name, preset) => player.me.puzzles(name, preset as PresetName)),
    // When nobody comes, the element offers the computer instead, and the extras are not meant for that game.
    create: (request) =>
      me.create({ ...request, ...(request.opponent === attributes?.opponent && extras) }).catch(reworded),
    match: (request) => me.match({ ...request, rated: request.rated ?? extras?.rated }).catch(reworded),
    join: (id, request, options) => me.join(id, request, options).catch(reworded),
  };
}

declare module "preact" {
  namespace JSX {
    interface IntrinsicElements {
      "battleship-game": HTMLAttributes<HTMLElementTagNameMap["battleship-game"]> & { sound: string };
    }
  }
}
