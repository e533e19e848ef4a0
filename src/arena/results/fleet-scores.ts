import { type Mean, meanOf } from "./mean.ts";

/**
 * The shots that each measured bot took on each fleet, in two bytes a game, with 0 for a fleet that it has not played.
 * Some fleets are hard for every bot, so comparing fleet by fleet finds a smaller gap than comparing two means can.
 */
export class FleetScores {
  readonly #shots: Uint16Array[];

  constructor(bots: number) {
    this.#shots = Array.from({ length: bots }, () => new Uint16Array(0));
  }

  /** Gives the same score to `games` fleets, from the `nth` on. */
  set(bot: number, nth: number, games: number, shots: number): void {
    const known = this.#shots[bot];
    if (known.length < nth + games) {
      this.#shots[bot] = new Uint16Array(Math.max(nth + games, 2 * known.length));
      this.#shots[bot].set(known);
    }
    this.#shots[bot].fill(shots, nth, nth + games);
  }

  /** One bot's shots minus another's, over the fleets that both have played. */
  difference(bot: number, other: number): Mean {
    const [ours, theirs] = [this.#shots[bot], this.#shots[other]];
    const counts = new Map<number, number>();
    for (let nth = 0; nth < ours.length; nth++) {
      const gap = ours[nth] - theirs[nth];
      if (ours[nth] && theirs[nth]) counts.set(gap, (counts.get(gap) ?? 0) + 1);
    }
    return meanOf(counts);
  }
}
