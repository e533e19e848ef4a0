// The visitor's unfinished games: a player's, and those of this browser's anonymous seats.
import type { BattleshipError, GameView, MyGame } from "../../client/index.ts";
import { isSlow } from "../../domain/rules/rules.ts";
import { forgetSeat, type SavedSeat, savedSeats, saveSeat } from "../element/seat-storage.ts";
import { type Account, api } from "./account.ts";
import { type Loaded, useLoad } from "./hooks.ts";

/** Each is a socket. Games past these are read once. */
const MAX_FOLLOWED = 12;
/** The list tells of a turn only in slow games, so it is read again this often while it has others. */
const REREAD_MS = 10_000;

/** Stores the tokens of a player's games, so that the element finds its seat in any of them. */
export function keepSeats({ handle }: Account, games: readonly MyGame[]): void {
  for (const { token, invite, game } of games) {
    if (!token) continue;
    const seat = { token, owner: handle };
    saveSeat(location.origin, game.id, { ...seat, invite: invite ?? undefined });
    if (game.previous && game.status === "waiting") saveSeat(location.origin, game.previous, { ...seat, over: true });
  }
}

export function usePlayerGames(account: Account | undefined, paused: boolean): Loaded<readonly MyGame[]> {
  return useLoad<readonly MyGame[]>(
    async (show, signal) => {
      if (!account) return show([]);
      let timer = 0;
      const take = ({ games }: { readonly games: readonly MyGame[] }): void => {
        keepSeats(account, games);
        show(games);
        clearTimeout(timer);
        if (games.some(({ game }) => game.status === "playing" && game.turn !== game.you && !isSlow(game.rules)))
          timer = setTimeout(() => account.me.games({ signal }).then(take, () => {}), REREAD_MS);
      };
      for await (const list of account.me.follow({ signal })) take(list);
    },
    [account],
    paused,
  );
}

export function useAnonymousGames(paused: boolean): readonly MyGame[] {
  const loaded = useLoad<readonly MyGame[]>(
    (show, signal) => {
      const seats = savedSeats(location.origin).filter(({ token, over, owner }) => token && !over && !owner);
      const games = new Map<SavedSeat, GameView>();
      const take = (seat: SavedSeat, game: GameView): void => {
        if (game.status === "finished") saveSeat(seat.url, seat.id, { over: true });
        games.set(seat, game);
        show(seats.flatMap((each) => entryOf(each, games.get(each))));
      };
      const track = async (seat: SavedSeat, isFollowed: boolean): Promise<void> => {
        // Using a searcher's token would tell the server that they are still waiting.
        if (seat.isSearch && (await api.game(seat.id).read({ signal })).game.status === "waiting") return;
        const client = api.game(seat.id, seat.token);
        const { game } = await client.read({ signal });
        take(seat, game);
        if (!isFollowed || game.opponent !== "human" || game.status === "finished") return;
        for await (const update of client.follow({ signal, untilFinished: true })) take(seat, update.game);
      };
      for (const [index, seat] of seats.entries())
        track(seat, index < MAX_FOLLOWED).catch(
          ({ code }: BattleshipError) => code === "not_found" && forgetSeat(seat),
        );
    },
    [],
    paused,
  );
  return loaded.value ?? [];
}

function entryOf({ token, invite }: SavedSeat, game: GameView | undefined): MyGame[] {
  return game && game.status !== "finished" ? [{ token: token ?? null, invite: invite ?? null, game }] : [];
}
