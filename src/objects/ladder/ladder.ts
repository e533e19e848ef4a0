import { handleId } from "../../competition/handles.ts";
import { strengthOfLevel } from "../../competition/level-ratings.ts";
import { afterGame, strengthAt, viewOfRating, weightInTheOpen } from "../../competition/rating.ts";
import { mapSeats, otherSeat, type Pair, SEATS } from "../../domain/game/seat.ts";
import { accept } from "../../domain/result.ts";
import { isClosed } from "../../platform/operator.ts";
import { MAX_PAGE } from "../../protocol/limits.ts";
import type { CallResult } from "../../protocol/problems.ts";
import type { Leaderboard } from "../../protocol/wire/players.ts";
import type { Env } from "../env.ts";
import { type PlayerCard, shownTo } from "../player-card.ts";
import { BaseObject } from "../shared/base-object.ts";
import { LadderStore, type Ranked } from "./ladder-store.ts";
import type { LadderRpc, LeaderboardPage, Rated, RatedGame } from "./rpc.ts";

/** A page's cursor is its last row's rank, rating and handle. It carries the rank, since counting rows is billed. */
const THE_TOP = `0~${Number.MAX_SAFE_INTEGER}~`;

/** The Durable Object that holds one preset's ratings. A game changes both players' ratings in one transaction. */
export class Ladder extends BaseObject implements LadderRpc {
  readonly #store = new LadderStore(this.ctx.storage);

  constructor(state: DurableObjectState, env: Env) {
    super(state, env, "ladder");
  }

  rate(game: RatedGame): Promise<CallResult<Pair<Rated | null>>> {
    return this.guard(() => accept(this.#store.answerFor(game.id, game.finishedAt) ?? this.#count(game)));
  }

  best(page: LeaderboardPage, isOperator: boolean): Promise<CallResult<Omit<Leaderboard, "levels">>> {
    return this.guard(() => {
      const { kind, limit = MAX_PAGE, after = THE_TOP } = page;
      const [rank, rating, id] = after.split("~");
      const now = Date.now();
      const ranked = (kind ? [kind === "bots"] : [false, true])
        .flatMap((bot) => this.#store.best(bot, { rating: Number(rating), id }, limit + 1, now))
        .sort(bestFirst);
      const players = ranked.slice(0, limit).map((row, index) => {
        const { rating, deviation, games } = viewOfRating(row.rating, now);
        return { rank: Number(rank) + index + 1, ...shownTo(isOperator, row), bot: row.bot, rating, deviation, games };
      });
      const last = ranked.length > limit ? ranked[limit - 1] : null;
      return accept({
        players,
        next: last && [Number(rank) + limit, last.rating.rating, handleId(last.handle)].join("~"),
      });
    });
  }

  receiveCard(card: PlayerCard): Promise<CallResult<null>> {
    return this.guard(() => {
      this.#store.receiveCard(card);
      return accept(null);
    });
  }

  #count({ id, preset, finishedAt, sides, winner }: RatedGame): Pair<Rated | null> {
    const handles = sides.flatMap((side) => (typeof side === "string" ? [] : side.handle));
    const mayBeOnePerson = handles.length === 2 && !isClosed(this.env);
    const win =
      mayBeOnePerson && winner !== "draw" ? ([handles[winner], handles[otherSeat(winner)]] as const) : undefined;
    const lead = win ? this.#store.leadBefore(win, finishedAt) : 0;
    const before = sides.map((side) => (typeof side === "string" ? undefined : this.#store.ratingOf(side.handle)));
    const strengths = sides.map((side, seat) =>
      typeof side === "string" ? strengthOfLevel(preset, side) : strengthAt(before[seat], finishedAt),
    );
    const answer = mapSeats((seat): Rated | null => {
      if (typeof sides[seat] === "string") return null;
      const [own, opponent] = [strengths[seat], strengths[otherSeat(seat)]];
      const score = winner === "draw" ? 0.5 : Number(seat === winner);
      const weight = mayBeOnePerson ? weightInTheOpen(own, opponent, lead) : "full";
      const rating = afterGame(before[seat], opponent, score, finishedAt, weight);
      return { rating, change: { before: Math.round(own.rating), after: Math.round(rating.rating) } };
    });
    const players = SEATS.flatMap((seat) => {
      const [side, rated] = [sides[seat], answer[seat]];
      return typeof side !== "string" && rated ? [{ ...side, rating: rated.rating }] : [];
    });
    this.#store.count({ game: id, finishedAt, answer, players, win });
    return answer;
  }
}

function bestFirst(a: Ranked, b: Ranked): number {
  return b.rating.rating - a.rating.rating || (handleId(a.handle) < handleId(b.handle) ? -1 : 1);
}
