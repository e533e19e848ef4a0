import { blankGame, evolve } from "../domain/evolve.ts";
import { eventOf, type Fact, type GameEvent } from "../domain/facts.ts";
import type { Game } from "../domain/game.ts";
import { type Pair, SEATS, type SeatIndex } from "../domain/seat.ts";
import { formatTime } from "../domain/time.ts";
import { digest } from "../platform/secrets.ts";
import type { Entry } from "./game/log.ts";

/** A room's memory: what its log adds up to. */
export class Ledger {
  game: Game;
  changedAt = 0;
  tokens: Pair<string | null> = [null, null];
  invite: string | null = null;
  nextGame: string | null = null;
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
    this.changedAt = time;
    this.tokens = entry.tokens ?? this.tokens;
    this.invite = entry.invite ?? this.invite;
    this.nextGame = entry.nextGame ?? this.nextGame;
    if (receipt) this.#keyed[receipt.seat].set(receipt.key, entry);
    for (const fact of facts) {
      this.facts.push(fact);
      this.#times.push(time);
    }
  }

  seatOf(token: string): SeatIndex | undefined {
    const hash = digest(token);
    return SEATS.find((seat) => this.tokens[seat] === hash);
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
