// Keeps the visitor's games up to date: a player's from their list, and the rest from the seats in this browser.
import { useState } from "preact/hooks";
import type { BattleshipError, GameView, MyGame } from "../../../client/index.ts";
import { backOff } from "../../../client/transport/retry.ts";
import { isSlow } from "../../../domain/rules/rules.ts";
import { type SavedSeat, savedSeat, savedSeats, saveSeat, setSeatAside } from "../../element/seat-storage.ts";
import type { SignedInPlayer } from "../account/signed-in.ts";
import { api } from "../server.ts";
import { useFromStorage, useLoad } from "../ui/hooks.ts";
import { isListed, seatsToFollow } from "./game-list.ts";

/** Following a game takes a socket, so any beyond this many are read only once. */
const MAX_FOLLOWED = 12;
/** A player's list tells of a turn only in slow games, so it is read again this often while it has others. */
const REREAD_MS = 10_000;
/** The refusals which mean that a stored seat is of no more use. */
const GONE = ["not_found", "unauthorized"];

type OnConnection = (connected: boolean, error?: unknown) => void;

export interface Games {
  /** Absent until they have loaded. */
  readonly games?: readonly MyGame[];
  /** Why the server is not answering, while it is being asked again. */
  readonly failure?: unknown;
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
export function useSeatGames(listed: Games["games"], paused: boolean, except?: string): Games {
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
  if (!game) return setSeatAside(seat);
  if (seat.over && game.status !== "finished") saveSeat(url, id, { over: false });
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
