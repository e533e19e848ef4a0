// All the visitor's games as one list, and when a tab follows them.
import { useEffect } from "preact/hooks";
import type { GameView, MyGame } from "../../../client/index.ts";
import { isSlow } from "../../../domain/rules/rules.ts";
import { remember, savedSeat } from "../../element/seat-storage.ts";
import { useSignedIn } from "../account/signed-in.ts";
import { api } from "../server.ts";
import { useIsVisible, useLoad, useStored } from "../ui/hooks.ts";
import { type Games, usePlayerGames, useSeatGames } from "./follow-games.ts";
import { isAwaited, mostUrgentFirst } from "./game-list.ts";
import { isShared } from "./shared-device.ts";

const LAST_SEEN = "battleship last tab";
const THIS_TAB = Math.random();

export interface MyGames extends Games {
  /** Most urgent first. */
  readonly games: readonly MyGame[];
  /** Those in which a person is waiting for the visitor. */
  readonly awaited: readonly GameView[];
}

/** All the visitor's games, `except` one that the element is following. */
export function useMyGames({ except, paused }: { readonly except?: string; readonly paused?: boolean } = {}): MyGames {
  const isResting = !useIsOnWatch() || Boolean(paused);
  const listed = usePlayerGames(useSignedIn(), isResting, except);
  const seated = useSeatGames(listed.games, isResting, except);
  const games = mostUrgentFirst([...(listed.games ?? []), ...(seated.games ?? [])]).filter(
    ({ game }) => game.id !== except,
  );
  useStayInHall(games, isResting);
  const awaited = games.map(({ game }) => game).filter((game) => isAwaited(game) && !isShared(game.id));
  return { games, awaited, failure: listed.failure ?? seated.failure };
}

/**
 * A hidden tab follows the games too, so that its title can call the visitor back. But a seat has only a few sockets, so
 * only the tab that was last seen does. And the server sends no notice of a game that is being followed, so none does
 * where notices are allowed.
 */
function useIsOnWatch(): boolean {
  const isVisible = useIsVisible();
  useEffect(() => {
    if (isVisible) remember(LAST_SEEN, THIS_TAB);
  }, [isVisible]);
  const wasLastSeen = useStored(LAST_SEEN) === THIS_TAB;
  return isVisible || (wasLastSeen && globalThis.Notification?.permission !== "granted");
}

/** A game with a short clock leaves the hall with its host, and a player's list alone does not count as being there. */
function useStayInHall(games: readonly MyGame[], paused: boolean): void {
  const hosted = games.filter(
    ({ game: { id, listed, status, rules } }) =>
      listed && status === "waiting" && !isSlow(rules) && savedSeat(location.origin, id).owner,
  );
  useLoad(
    (_, signal) =>
      Promise.all(
        hosted.map(async ({ game, token }) => {
          for await (const _update of api.game(game.id, token ?? undefined).follow({ signal }));
        }),
      ),
    [`${hosted.map(({ game }) => game.id)}`],
    paused,
  );
}
