// Keeps the visitor's games up to date: a player's from their list, and the rest from the seats in this browser.
import { useEffect, useState } from "preact/hooks";
import type { BattleshipError, GameView, MyGame } from "../../../client/index.ts";
import { backOff } from "../../../client/transport/retry.ts";
import { isSlow } from "../../../domain/rules/rules.ts";
import { forgetSeat, remember, type SavedSeat, savedSeat, savedSeats, saveSeat } from "../../element/seat-storage.ts";
import { type SignedInPlayer, useSignedIn } from "../account/signed-in.ts";
import { api } from "../server.ts";
import { useFromStorage, useIsVisible, useLoad, useStored } from "../ui/hooks.ts";
import { isAwaited, isListed, mostUrgentFirst, seatsToFollow } from "./game-list.ts";
import { isShared } from "./shared-device.ts";

/** Following a game takes a socket, so any beyond this many are read only once. */
const MAX_FOLLOWED = 12;
/** A player's list tells of a turn only in slow games, so it is read again this often while it has others. */
const REREAD_MS = 10_000;
/** The refusals which mean that a stored seat is of no more use. */
const GONE = ["not_found", "unauthorized"];
const LAST_SEEN = "battleship last tab";
const THIS_TAB = Math.random();

type OnConnection = (connected: boolean, error?: unknown) => void;

export interface Games {
  /** Absent until they have loaded. */
  readonly games?: readonly MyGame[];
  /** Why the server is not answering, while it is being asked again. */
  readonly failure?: unknown;
}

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

/** Stores the tokens of a player's games, so that the element finds its seat in any of them. */
export function saveSeatsOf({ handle }: SignedInPlayer, games: readonly MyGame[]): void {
  for (const { token, invite, game } of games) {
    if (!token) continue;
    const seat = { token, owner: handle };
    saveSeat(location.origin, game.id, { ...seat, invite: invite ?? undefined });
    if (game.previous && game.status === "waiting") saveSeat(location.origin, game.previous, { ...seat, over: true });
  }
}

export function usePlayerGames(player: SignedInPlayer | undefined, paused: boolean, except?: string): Games {
  const { value } = useLoad<Games>(
    async (show, signal) => {
      if (!player) return;
      let games: Games["games"];
      let timer = 0;
      const take = (list: { readonly games: readonly MyGame[] }): void => {
        // Once the player has signed out, a late reply must not bring their seats back.
        if (signal.aborted) return;
        games = list.games;
        saveSeatsOf(player, games);
        show({ games });
        clearTimeout(timer);
        if (games.some(({ game }) => game.id !== except && isAwaitingQuickMove(game)))
          timer = setTimeout(() => player.me.games({ signal }).then(take, () => {}), REREAD_MS);
      };
      const onConnection: OnConnection = (connected, error = {}) =>
        show({ games, failure: connected ? undefined : error });
      await untilDone(signal, onConnection, async () => {
        for await (const list of player.me.follow({ signal, onConnection })) take(list);
      });
    },
    [player, except],
    paused,
  );
  return value ?? {};
}

function isAwaitingQuickMove({ status, turn, you, rules }: GameView): boolean {
  return status === "playing" && turn !== you && !isSlow(rules);
}

/** The games of this browser's seats that are not in the player's list, which is `listed`. */
function useSeatGames(listed: Games["games"], paused: boolean, except?: string): Games {
  const seats = useFromStorage(() =>
    seatsToFollow(savedSeats(location.origin), listed, Date.now()).filter(({ id }) => id !== except),
  );
  const [views, setViews] = useState<Readonly<Record<string, GameView>>>({});
  const { value: failure } = useLoad<unknown>(
    (show, signal) => {
      const failures = new Map<string, unknown>();
      const onGame = (game: GameView): void => setViews((old) => ({ ...old, [game.id]: game }));
      for (const [index, seat] of seats.entries()) {
        const onConnection: OnConnection = (connected, error = {}) => {
          failures.set(seat.id, connected ? undefined : error);
          show([...failures.values()].find(Boolean));
        };
        const options = { signal, onGame, onConnection, staysConnected: index < MAX_FOLLOWED };
        void untilDone(signal, onConnection, () => followSeat(seat, options));
      }
    },
    [`${seats.map(({ id }) => id).sort()}`],
    paused,
  );
  const games = seats
    .filter((seat) => views[seat.id] && isListed(seat, views[seat.id]))
    .map(({ id, token = null, invite = null }) => ({ token, invite, game: views[id] }));
  return { games, failure };
}

interface FollowOptions {
  readonly signal: AbortSignal;
  readonly staysConnected: boolean;
  onGame(game: GameView): void;
  readonly onConnection: OnConnection;
}

/** Follows a game to its end. If a rematch is offered then, its seat is stored, and so comes to be followed too. */
async function followSeat(seat: SavedSeat, options: FollowOptions): Promise<void> {
  const { signal, staysConnected, onGame, onConnection } = options;
  const { url, id, token, owner, fleet } = seat;
  const read = (gameId: string, secret?: string): Promise<GameView | undefined> =>
    api
      .game(gameId, secret)
      .read({ signal })
      .then(
        ({ game }) => game,
        (error: BattleshipError) => (GONE.includes(error.code) ? undefined : Promise.reject(error)),
      );

  // Using a searcher's token would tell the server that they are still waiting.
  if (seat.isSearch && (await read(id))?.status === "waiting") return;
  let game = await read(id, token);
  if (!game) return forgetSeat(seat);
  onConnection(true);
  onGame(game);
  if (!staysConnected || owner || game.opponent !== "human") return;

  if (!game.rematch) {
    for await ({ game } of api.game(id, token).follow({ signal, onConnection })) {
      onGame(game);
      if (game.rematch) break;
    }
  }
  const { rematch } = game;
  if (rematch && !savedSeat(url, rematch).token && (await read(rematch, token)))
    saveSeat(url, rematch, { token, fleet, at: Date.now() });
}

/** Runs `work` again after each failure, at longer and longer intervals, until it succeeds or is aborted. */
async function untilDone(signal: AbortSignal, onConnection: OnConnection, work: () => Promise<void>): Promise<void> {
  for (let failures = 0; !signal.aborted; failures++) {
    try {
      await work();
      return onConnection(true);
    } catch (error) {
      onConnection(false, error);
      await backOff(failures, (error as BattleshipError).retryAfter ?? 0, signal);
    }
  }
}
