// The limits on a player's unfinished games. Requests for seats run side by side, and each reserves its share of the
// limits before it calls a room. They are not queued, because a queued call inherits the depth of the one before it.
import { sameHandle } from "../../competition/handles.ts";
import type { Status } from "../../domain/game/game.ts";
import { refuse } from "../../domain/result.ts";
import type { StoredSettings } from "../../domain/rules/settings.ts";
import { MAX_CHALLENGES, MAX_RATED_AGAINST_COMPUTER, MAX_UNFINISHED_GAMES } from "../../protocol/limits.ts";
import type { CallResult, Failure } from "../../protocol/problems.ts";
import { callRoom, WRONG_KEY } from "../calls.ts";
import { type GameList, type ListedGame, ownGames } from "./game-list.ts";
import type { PlayerStore } from "./player-store.ts";

export const TOO_MANY_GAMES: Failure = refuse(
  "not_allowed",
  `You have ${MAX_UNFINISHED_GAMES} unfinished games, which is the most. Finish or cancel one first.`,
);

/** Rematches are free of the usual limit, but old tokens must not make the list endless. */
const MAX_WITH_REMATCHES = 4 * MAX_UNFINISHED_GAMES;

export interface SeatWanted {
  /** Of a game that the player makes. */
  readonly settings?: StoredSettings;
  readonly isRematch?: boolean;
  /** Whether the request is for a seat that the player has already, which no limit refuses. */
  isRetry?(): boolean;
}

/** What the limits go by. */
type Counted = Pick<ListedGame, "status" | "challenged" | "ratedAgainstComputer">;

interface Reservation extends Counted {
  readonly done: Promise<unknown>;
}

interface Limit {
  readonly most: number;
  readonly refusal: Failure;
  counts(game: Counted): boolean;
}

export class SeatLimits {
  readonly #store: PlayerStore;
  readonly #reservations = new Set<Reservation>();

  constructor(store: PlayerStore) {
    this.#store = store;
  }

  /** Runs `take` if there is room for one more game. It must put that game in the list before it returns. */
  async withRoom<T>(
    { settings, isRematch = false, isRetry }: SeatWanted,
    take: () => Promise<CallResult<T>>,
  ): Promise<CallResult<T>> {
    const { challenge = null, previous, rated, opponent } = settings ?? {};
    const ratedAgainstComputer = rated === true && opponent === "computer";
    const wanted: Counted = { status: "waiting", challenged: challenge, ratedAgainstComputer };
    const limits = limitsOn(wanted, isRematch);
    // What rooms have said during this request. It is fresher than the list, to which news may still be on its way.
    // The room that asks for a rematch is over, and must not be called back.
    const statuses = new Map<string, Status>(previous ? [[previous, "finished"]] : []);
    for (;;) {
      const { player } = this.#store;
      if (!player) return WRONG_KEY;
      const reserved = [...this.#reservations];
      const counted = (limit: Limit): ListedGame[] => gamesCounted(player.list, limit, statuses);
      const reached = limits.find(
        (limit) => counted(limit).length + reserved.filter(limit.counts).length >= limit.most,
      );
      if (!reached || isRetry?.()) return this.#reserve(wanted, take);

      const unasked = counted(reached).filter(({ game }) => !statuses.has(game));
      if (reserved.length > 0) await Promise.allSettled(reserved.map(({ done }) => done));
      else if (unasked.length === 0) return reached.refusal;
      else await Promise.all(unasked.map(async (listed) => statuses.set(listed.game, await this.#statusOf(listed))));
    }
  }

  #reserve<T>(wanted: Counted, take: () => Promise<T>): Promise<T> {
    const reservation = { ...wanted, done: take().finally(() => this.#reservations.delete(reservation)) };
    this.#reservations.add(reservation);
    return reservation.done;
  }

  /** A room that is gone, or damaged for good, counts as finished. */
  async #statusOf({ game, status }: ListedGame): Promise<Status> {
    const summary = await callRoom(this.#store.env, game, "repeatable", (room) => room.summary(undefined));
    return summary.ok ? summary.value.status : summary.code === "unavailable" ? status : "finished";
  }
}

function limitsOn({ challenged: rival, ratedAgainstComputer }: Counted, isRematch: boolean): Limit[] {
  const limits: Limit[] = [
    {
      most: isRematch ? MAX_WITH_REMATCHES : MAX_UNFINISHED_GAMES,
      refusal: isRematch
        ? refuse("not_allowed", `You have ${MAX_WITH_REMATCHES} unfinished games. Finish one first.`)
        : TOO_MANY_GAMES,
      counts: ({ status }) => status !== "finished",
    },
  ];
  if (rival !== null)
    limits.push({
      most: MAX_CHALLENGES,
      refusal: refuse("not_allowed", `You have ${MAX_CHALLENGES} challenges waiting for ${rival} already.`),
      counts: ({ status, challenged }) => status === "waiting" && sameHandle(challenged, rival),
    });
  if (ratedAgainstComputer)
    limits.push({
      most: MAX_RATED_AGAINST_COMPUTER,
      refusal: refuse(
        "not_allowed",
        `You have ${MAX_RATED_AGAINST_COMPUTER} unfinished rated games against the computer, which is the most. Finish or concede one first.`,
      ),
      counts: (game) => game.status !== "finished" && game.ratedAgainstComputer,
    });
  return limits;
}

function gamesCounted(list: GameList, limit: Limit, statuses: ReadonlyMap<string, Status>): ListedGame[] {
  return ownGames(list).filter(
    (listed) => limit.counts(listed) && limit.counts({ ...listed, status: statuses.get(listed.game) ?? listed.status }),
  );
}
