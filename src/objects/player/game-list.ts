// A player's unfinished games, as pure functions of the news that comes from their rooms.
import { sameHandle } from "../../competition/handles.ts";
import { STATUSES } from "../../domain/game/game.ts";
import { MAX_OFFERS_SHOWN } from "../../protocol/limits.ts";
import type { GameNews } from "../game/rpc.ts";

export type ListedGame = Omit<GameNews, "result" | "rating" | "notice">;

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

/** Gives the same object if the news is no newer than what the list has. */
export function withNews(list: GameList, { result, rating, notice, ...news }: GameNews): GameList {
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
  return { version: version + 1, games: listed, ended };
}

export function withoutGames(list: GameList, dropped: readonly ListedGame[]): GameList {
  if (dropped.length === 0) return list;
  return { ...list, version: list.version + 1, games: list.games.filter((game) => !dropped.includes(game)) };
}

/** The challenges and rematches that the player has yet to answer. */
export function offersIn({ games }: GameList): ListedGame[] {
  return games.filter(({ seated }) => !seated);
}

/**
 * The offers that a list has no room for. Each is the oldest of whoever has sent the most, so a few senders cannot
 * crowd out everybody else, and a new offer always gets in.
 */
export function surplusOffers(list: GameList): ListedGame[] {
  const kept = offersIn(list);
  const surplus: ListedGame[] = [];
  while (kept.length > MAX_OFFERS_SHOWN) {
    const sent = kept.map(({ rival }) => kept.filter((other) => rival && sameHandle(other.rival, rival)).length || 1);
    surplus.push(...kept.splice(sent.indexOf(Math.max(...sent)), 1));
  }
  return surplus;
}

/** Those that count towards a player's limit. */
export function ownGames({ games }: GameList): ListedGame[] {
  return games.filter(({ seated, inTournament }) => seated && !inTournament);
}

/** True also for a game that ended lately, where nobody can take a new seat. */
export function hasHadSeat({ games, ended }: GameList, id: string): boolean {
  return ended.includes(id) || games.some(({ game, seated }) => game === id && seated);
}
