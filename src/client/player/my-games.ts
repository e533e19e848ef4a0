import type { RatingChange } from "../../competition/game-result.ts";
import type { GameView } from "../../domain/game/view.ts";
import type { GamesMessage, MyGamesReply, ResultsReply } from "../../protocol/wire/players.ts";
import type { ReadOptions } from "../game/game-client.ts";
import { call, pathOf } from "../transport/call.ts";
import { follow, type ReconnectOptions } from "../transport/follow.ts";
import type { CallOptions, ClientOptions } from "../transport/transport.ts";

/** Whether a game in a player's list is a challenge or a rematch that they have yet to answer. */
export function isOffer({ status, you, seats }: GameView): boolean {
  return status === "waiting" && (you === null || seats[you] === null);
}

export function readMyGames(
  client: ClientOptions,
  token: string,
  { after, wait, signal }: ReadOptions,
): Promise<MyGamesReply> {
  return call(client, "GET /me/games", { token, query: { after, wait }, signal, wait });
}

/**
 * Follows a player's list. A socket's message names only the games' ids, so the list is read after each. A caller that
 * wants only new games passes `isKnown`: when it knows every id, the read is skipped and the update has no games.
 */
export function followMyGames(
  client: ClientOptions,
  token: string,
  options: ReconnectOptions,
  isKnown?: (id: string) => boolean,
): AsyncGenerator<MyGamesReply, void> {
  const { signal } = options;
  return follow<MyGamesReply, GamesMessage>(
    client,
    {
      token,
      socketPath: () => pathOf("GET /me/socket", {}),
      read: (polling, after, wait) => readMyGames(polling, token, { after, wait, signal }),
      receive({ type, version, ids, runner }, known = -1) {
        if (type !== "games" || version <= known) return undefined;
        return isKnown && ids.every(isKnown) ? { version, games: [], runner } : readMyGames(client, token, { signal });
      },
      versionOf: ({ version }) => version,
    },
    options,
  );
}

/** What `ratingChangeIn` needs of a player's client. */
interface ResultSource {
  follow(options: ReconnectOptions): AsyncIterable<unknown>;
  results(options: CallOptions): Promise<ResultsReply>;
}

/** Waits for a rated game that has just ended to be counted. `undefined` if the signal comes first. */
export async function ratingChangeIn(
  me: ResultSource,
  { id, you }: GameView,
  signal: AbortSignal,
): Promise<RatingChange | undefined> {
  for await (const _ of me.follow({ signal })) {
    const page = await me.results({ signal }).catch(() => undefined);
    const result = page?.results.find(({ game }) => game === id);
    if (result) return result.seats[you ?? 0].rating ?? undefined;
  }
  return undefined;
}
