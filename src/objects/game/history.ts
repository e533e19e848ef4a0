import { blankGame, evolve } from "../../domain/game/evolve.ts";
import { eventOf, type Fact, type GameEvent } from "../../domain/game/facts.ts";
import type { Game } from "../../domain/game/game.ts";
import type { Review } from "../../domain/game/record.ts";
import { type Pair, SEATS, type SeatIndex, withSeat } from "../../domain/game/seat.ts";
import { formatTime } from "../../domain/time.ts";
import type { Entry, Presence } from "./log.ts";
import type { PlayerSeat } from "./rpc.ts";

/** What a game's log adds up to. Only `StoredGame` can add to it, and only what it has written. */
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
  accounts: Pair<PlayerSeat | null> = [null, null];
  readableInvite: string | null = null;
  /** The version at which each seat was last nudged. */
  nudgedAt: Pair<number> = [0, 0];
  createdAt: number;
  /** When the status last changed. */
  statusSince = 0;
  deleted = false;
  /** How many entries were news to other objects, how many of those have been told, and when the rest began to wait. */
  news = 0;
  told = 0;
  untoldSince = 0;
  readonly facts: Fact[] = [];
  readonly #times: number[] = [];
  readonly #keyed: Pair<Map<string, Entry>> = [new Map(), new Map()];

  constructor(entries: readonly Entry[]) {
    const [created] = entries[0].facts;
    if (created.type !== "created") throw new Error("The game's log does not begin with its creation.");
    this.game = blankGame(created.settings);
    this.createdAt = entries[0].time;
    for (const entry of entries) this.record(entry);
  }

  record(entry: Entry): void {
    const { time, facts, receipt } = entry;
    const before = this.game;
    this.game = evolve(before, facts, time);
    this.tokens = entry.tokens ?? this.tokens;
    this.invite = entry.invite ?? this.invite;
    this.nextGame = entry.nextGame ?? this.nextGame;
    this.presence = entry.presence ?? this.presence;
    this.review = entry.review ?? this.review;
    this.accounts = entry.accounts ?? this.accounts;
    this.readableInvite = entry.readableInvite ?? this.readableInvite;
    this.#recordNews(entry, before);
    if (receipt) this.#keyed[receipt.seat].set(receipt.key, entry);
    for (const fact of facts) {
      this.facts.push(fact);
      this.#times.push(time);
      this.changedAt = time;
    }
  }

  #recordNews({ time, nudge, told = 0, deleted }: Entry, before: Game): void {
    const isNewStatus = before.version === 0 || before.status !== this.game.status;
    if (isNewStatus) this.statusSince = time;
    if (nudge !== undefined) this.nudgedAt = withSeat(this.nudgedAt, nudge, this.game.version);
    if (deleted) this.deleted = true;
    this.told = Math.max(this.told, told);
    const isNews = isNewStatus || nudge !== undefined || (deleted && before.status !== "finished");
    if (!isNews || !this.accounts.some(Boolean)) return;
    if (this.news === this.told) this.untoldSince = time;
    this.news++;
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
