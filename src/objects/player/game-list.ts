// A player's unfinished games, as pure functions of the news that comes from their rooms.
import { STATUSES } from "../../domain/game/game.ts";
import { MAX_OFFERS_SHOWN } from "../../protocol/limits.ts";
import type { GameNews } from "../game/rpc.ts";

export type ListedGame = Omit<GameNews, "result" | "rating">;

/** It is stored, so its shape belongs to the storage format. */
export interface GameList {
  readonly version: number;
  /** Oldest first. */
  readonly games: readonly ListedGame[];
  /** The ids of the last games to end, so that late news does not bring one back. */
  readonly ended: readonly string[];
}

export const EMPTY_LIST: GameList = { version: 0, games: [], ended: [] };

/** Late news of a game that ended before these does put it back in the list, but the next read takes it out again. */
const MAX_ENDED = 64;
const MAX_OFFERS_KEPT = 100;

/** Gives the same object if the news is no newer than what the list has. */
export function withNews(list: GameList, { result, rating, ...news }: GameNews): GameList {
  const { version, games, ended } = list;
  if (ended.includes(news.game)) return list;
  const known = games.find(({ game }) => game === news.game);
  const others = games.filter((game) => game !== known);
  if (news.status === "finished")
    return { version: version + 1, games: others, ended: [news.game, ...ended].slice(0, MAX_ENDED) };

  const progress = known
    ? STATUSES.indexOf(news.status) - STATUSES.indexOf(known.status) || news.nudgedAt - known.nudgedAt
    : 1;
  if (progress <= 0) return list;
  const listed = known
    ? games.with(games.indexOf(known), news)
    : [...games, news].sort((a, b) => a.createdAt - b.createdAt);
  return { version: version + 1, games: withNewestOffers(listed, MAX_OFFERS_KEPT), ended };
}

export function shownGames({ games }: GameList): ListedGame[] {
  return withNewestOffers(games, MAX_OFFERS_SHOWN);
}

/** Those that count towards a player's limit. */
export function ownGames({ games }: GameList): ListedGame[] {
  return games.filter(({ seated, inTournament }) => seated && !inTournament);
}

/** True also for a game that ended lately, where nobody can take a new seat. */
export function hasHadSeat({ games, ended }: GameList, id: string): boolean {
  return ended.includes(id) || games.some(({ game, seated }) => game === id && seated);
}

function withNewestOffers(games: readonly ListedGame[], most: number): ListedGame[] {
  const dropped = games.filter(({ seated }) => !seated).slice(0, -most);
  return games.filter((game) => !dropped.includes(game));
}
