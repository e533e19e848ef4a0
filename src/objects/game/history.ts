import { blankGame, evolve } from "../../domain/evolve.ts";
import { eventOf, type Fact, type GameEvent } from "../../domain/facts.ts";
import type { Game } from "../../domain/game.ts";
import type { Review } from "../../domain/record.ts";
import { type Pair, SEATS, type SeatIndex } from "../../domain/seat.ts";
import { formatTime } from "../../domain/time.ts";
import type { Entry, Presence } from "./log.ts";

/** What a game's log adds up to. Only `LiveGame` can add to it, and only what it has written. */
export type History = Readonly<Omit<WritableHistory, "record" | "facts">> & { readonly facts: readonly Fact[] };

export class WritableHistory {
  game: Game;
  /** The time of the last fact. The game's life is counted from it. */
  changedAt = 0;
  tokens: Pair<string | null> = [null, null];
  invite: string | null = null;
  nextGame: string | null = null;
  presence: Presence = "request";
  review: Review | null = null;
  readonly facts: Fact[] = [];
  readonly #times: number[] = [];
  readonly #keyed: Pair<Map<string, Entry>> = [new Map(), new Map()];

  constructor(entries: readonly Entry[]) {
    const [created] = entries[0].facts;
    if (created.type !== "created") throw new Error("The game's log does not begin with its creation.");
    this.game = blankGame(created.settings);
    for (const entry of entries) this.record(entry);
  }

  record(entry: Entry): void {
    const { time, facts, receipt } = entry;
    this.game = evolve(this.game, facts, time);
    this.tokens = entry.tokens ?? this.tokens;
    this.invite = entry.invite ?? this.invite;
    this.nextGame = entry.nextGame ?? this.nextGame;
    this.presence = entry.presence ?? this.presence;
    this.review = entry.review ?? this.review;
    if (receipt) this.#keyed[receipt.seat].set(receipt.key, entry);
    for (const fact of facts) {
      this.facts.push(fact);
      this.#times.push(time);
      this.changedAt = time;
    }
  }

  seatOf(tokenHash: string): SeatIndex | undefined {
    return SEATS.find((seat) => this.tokens[seat] === tokenHash);
  }

  entryWithKey(seat: SeatIndex, key: string): Entry | undefined {
    return this.#keyed[seat].get(key);
  }

  eventsAfter(version: number): GameEvent[] {
    return this.facts
      .slice(version)
      .map((fact, offset) => eventOf(fact, version + offset + 1, formatTime(this.#times[version + offset])));
  }
}
