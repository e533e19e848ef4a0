// The limits on a player's unfinished games. Requests for seats run side by side, and each reserves its share of the
// limits before it calls a room. They are not queued, because a queued call inherits the depth of the one before it.
import { sameHandle } from "../../competition/handles.ts";
import type { Status } from "../../domain/game/game.ts";
import { refuse } from "../../domain/result.ts";
import { MAX_CHALLENGES, MAX_UNFINISHED_GAMES } from "../../protocol/limits.ts";
import type { CallResult, Failure } from "../../protocol/problems.ts";
import { callRoom, WRONG_KEY } from "../calls.ts";
import { type GameList, type ListedGame, ownGames } from "./game-list.ts";
import type { PlayerStore } from "./player-store.ts";

export const TOO_MANY_GAMES: Failure = refuse(
  "not_allowed",
  `You have ${MAX_UNFINISHED_GAMES} unfinished games, which is the most. Finish or cancel one first.`,
);

export interface SeatWanted {
  /** The player whom the new game challenges. */
  readonly challenged?: string | null;
  /** Whether the request is for a seat that the player has already, which no limit refuses. */
  isRetry?(): boolean;
}

interface Reservation {
  readonly challenged: string | null;
  readonly done: Promise<unknown>;
}

interface Limit {
  readonly most: number;
  readonly refusal: Failure;
  counts(game: Pick<ListedGame, "status" | "challenged">): boolean;
}

export class SeatLimits {
  readonly #store: PlayerStore;
  readonly #reservations = new Set<Reservation>();

  constructor(store: PlayerStore) {
    this.#store = store;
  }

  /** Runs `take` if there is room for one more game. It must put that game in the list before it returns. */
  async withRoom<T>(wanted: SeatWanted, take: () => Promise<CallResult<T>>): Promise<CallResult<T>> {
    const { challenged = null } = wanted;
    const limits = limitsOn(challenged);
    // What rooms have said during this request. It is fresher than the list, to which news may still be on its way.
    const statuses = new Map<string, Status>();
    for (;;) {
      const { player } = this.#store;
      if (!player) return WRONG_KEY;
      const reserved = [...this.#reservations].map(({ challenged }) => ({ status: "waiting" as const, challenged }));
      const counted = (limit: Limit): ListedGame[] => gamesCounted(player.list, limit, statuses);
      const reached = limits.find(
        (limit) => counted(limit).length + reserved.filter(limit.counts).length >= limit.most,
      );
      if (!reached || wanted.isRetry?.()) return this.#reserve(challenged, take);

      const unasked = counted(reached).filter(({ game }) => !statuses.has(game));
      if (reserved.length > 0) await Promise.allSettled([...this.#reservations].map(({ done }) => done));
      else if (unasked.length === 0) return reached.refusal;
      else await Promise.all(unasked.map(async (listed) => statuses.set(listed.game, await this.#statusOf(listed))));
    }
  }

  #reserve<T>(challenged: string | null, take: () => Promise<T>): Promise<T> {
    const reservation = { challenged, done: take().finally(() => this.#reservations.delete(reservation)) };
    this.#reservations.add(reservation);
    return reservation.done;
  }

  /** A room that is gone, or damaged for good, counts as finished. */
  async #statusOf({ game, status }: ListedGame): Promise<Status> {
    const summary = await callRoom(this.#store.env, game, "repeatable", (room) => room.summary(undefined));
    return summary.ok ? summary.value.status : summary.code === "unavailable" ? status : "finished";
  }
}

function limitsOn(rival: string | null): Limit[] {
  const games: Limit = {
    most: MAX_UNFINISHED_GAMES,
    refusal: TOO_MANY_GAMES,
    counts: ({ status }) => status !== "finished",
  };
  if (rival === null) return [games];
  const challenges: Limit = {
    most: MAX_CHALLENGES,
    refusal: refuse("not_allowed", `You have ${MAX_CHALLENGES} challenges waiting for ${rival} already.`),
    counts: ({ status, challenged }) => status === "waiting" && sameHandle(challenged, rival),
  };
  return [games, challenges];
}

function gamesCounted(list: GameList, limit: Limit, statuses: ReadonlyMap<string, Status>): ListedGame[] {
  return ownGames(list).filter(
    (listed) => limit.counts(listed) && limit.counts({ ...listed, status: statuses.get(listed.game) ?? listed.status }),
  );
}
