import { strengthOfLevel } from "../../competition/level-ratings.ts";
import { afterGame, strengthAt, viewOfRating } from "../../competition/rating.ts";
import { mapSeats, otherSeat, type Pair, SEATS } from "../../domain/game/seat.ts";
import { accept, refuse } from "../../domain/result.ts";
import type { LeaderboardKind, RankedPlayer } from "../../protocol/player-wire.ts";
import type { CallResult, Failure } from "../../protocol/problems.ts";
import type { Env } from "../env.ts";
import { BaseObject } from "../shared/base-object.ts";
import { LadderStore } from "./ladder-store.ts";
import type { LadderRpc, Rated, RatedGame } from "./rpc.ts";

/** A room that still wants its answer sends a new call, and one that has released the game is no longer listening. */
const STALE: Failure = refuse("unavailable", "This call was held up for too long to be trusted. Send it again.");

/** The Durable Object that holds one preset's ratings. A game changes both players' ratings in one transaction. */
export class Ladder extends BaseObject implements LadderRpc {
  readonly #store = new LadderStore(this.ctx.storage);

  constructor(state: DurableObjectState, env: Env) {
    super(state, env, "ladder");
  }

  rate(game: RatedGame): Promise<CallResult<Pair<Rated | null>>> {
    return this.guard(() => {
      const earlier = this.#store.answerFor(game.id);
      if (earlier) return accept(earlier);
      return this.#store.mayBeReleased(game.id, game.sentAt) ? STALE : accept(this.#count(game));
    });
  }

  release(game: string, time: number): Promise<CallResult<null>> {
    return this.guard(() => {
      if (this.#store.answerFor(game)) this.#store.release(game, time);
      return accept(null);
    });
  }

  best(kind: LeaderboardKind | undefined, limit: number): Promise<CallResult<RankedPlayer[]>> {
    return this.guard(() => {
      const now = Date.now();
      const kinds = kind ? [kind === "bots"] : [false, true];
      const ranked = kinds
        .flatMap((bot) => this.#store.best(bot, limit, now))
        .sort((a, b) => b.rating.rating - a.rating.rating);
      return accept(
        ranked.slice(0, limit).map(({ handle, bot, rating: stored }, index) => {
          const { rating, deviation, games } = viewOfRating(stored, now);
          return { rank: index + 1, handle, bot, rating, deviation, games };
        }),
      );
    });
  }

  forget(handle: string): Promise<CallResult<null>> {
    return this.guard(() => {
      this.#store.unrank(handle);
      return accept(null);
    });
  }

  #count({ id, preset, finishedAt, sides, winner }: RatedGame): Pair<Rated | null> {
    const before = sides.map((side) => (typeof side === "string" ? undefined : this.#store.ratingOf(side.handle)));
    const strengths = sides.map((side, seat) =>
      typeof side === "string" ? strengthOfLevel(preset, side) : strengthAt(before[seat], finishedAt),
    );
    const answer = mapSeats((seat): Rated | null => {
      if (typeof sides[seat] === "string") return null;
      const score = winner === "draw" ? 0.5 : Number(seat === winner);
      const rating = afterGame(before[seat], strengths[otherSeat(seat)], score, finishedAt);
      return { rating, change: { before: Math.round(strengths[seat].rating), after: Math.round(rating.rating) } };
    });
    const players = SEATS.flatMap((seat) => {
      const [side, rated] = [sides[seat], answer[seat]];
      return typeof side !== "string" && rated ? [{ ...side, rating: rated.rating }] : [];
    });
    this.#store.count(id, answer, players);
    return answer;
  }
}
