// What a player does with the news from their games' rooms. The same news may come twice, late or out of order.
import type { GameResult } from "../../competition/game-result.ts";
import { MAX_RESULTS_KEPT } from "../../protocol/limits.ts";
import type { GameNews } from "../game/rpc.ts";
import { isBlocked } from "./blocks.ts";
import { surplusOffers, withNews, withoutGames } from "./game-list.ts";
import type { PlayerStore } from "./player-store.ts";
import { holdersOf } from "./standing.ts";
import type { PlayerState } from "./state.ts";

export function takeNews(store: PlayerStore, news: GameNews): void {
  const { player, deleted } = store;
  const { game, status, result, token, notice } = news;
  const withdraw = status === "waiting" && (deleted || player?.banned) ? [game] : [];
  // A game that was still going at the deletion leaves the name in one more result.
  if (deleted) store.addErrands({ withdraw, ...holdersOf(deleted.handle, result ? [result] : []) });
  if (!player || (!news.seated && isBlocked(player, news.rival))) return;

  const list = withNews(player.list, news);
  if (result && token !== null && !store.results.has(game, news.createdAt)) {
    // The version rises even if the game has left the list already, so that whoever waits for the result hears of it.
    saveResult(store, { ...player, list: { ...list, version: player.list.version + 1 } }, result, token, news);
  } else if (list !== player.list) {
    // An offer that does not fit is declined, so its sender is not left waiting for somebody who cannot see it.
    const surplus = surplusOffers(list);
    const declined = surplus.map((offer) => offer.game);
    store.save({ ...player, list: withoutGames(list, surplus) }, { withdraw: [...withdraw, ...declined] });
  } else return;
  if (!notice || player.banned) return;
  store.push.notify(notice);
  void store.context.sendPending();
}

function saveResult(
  store: PlayerStore,
  player: PlayerState,
  result: GameResult,
  token: string,
  { rating }: GameNews,
): void {
  const known = player.ratings[result.preset];
  const isNewest = rating && rating.games > (known?.games ?? 0);
  const next = {
    ...player,
    ratings: isNewest ? { ...player.ratings, [result.preset]: rating } : player.ratings,
    resultCount: Math.min(MAX_RESULTS_KEPT, player.resultCount + 1),
  };
  const needsCard = rating && !known && player.cardChangedAt > 0;
  store.save(next, { ladder: needsCard ? [result.preset] : [] }, () => {
    store.results.add(result, token);
    store.attempts.noteResult(result);
    if (player.resultCount === MAX_RESULTS_KEPT) store.results.dropOldest();
  });
}
