import type { Fleet } from "../../domain/fleet/fleet.ts";
import { blankGame, evolve } from "../../domain/game/evolve.ts";
import { eventOf, type Fact, type GameEvent } from "../../domain/game/facts.ts";
import type { Game } from "../../domain/game/game.ts";
import type { Review } from "../../domain/game/record.ts";
import { type Pair, SEATS, type SeatIndex, withSeat } from "../../domain/game/seat.ts";
import { formatTime } from "../../domain/time.ts";
import { type Entry, type LastSeen, type PartlyTold, settingsIn } from "./log.ts";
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
  hostSeen: LastSeen = "request";
  /** When the host of a listed game last left, and how often they have. */
  hostLeftAt = 0;
  absences = 0;
  /** How many rematches have been offered. */
  offers = 0;
  review: Review | null = null;
  players: Pair<PlayerSeat | null> = [null, null];
  readableInvite: string | null = null;
  /** The version at which each seat was last nudged. */
  nudgedAt: Pair<number> = [0, 0];
  readonly createdAt: number;
  readonly pastFleets: readonly Fleet[];
  readonly offerSeen: boolean;
  /** The time and the version at which the status last changed. */
  statusSince = 0;
  statusVersion = 0;
  deleted = false;
  /** How many rows the log has. */
  rows = 0;
  /** The entries that are news to other objects are numbered from 1. This is the number of the last. */
  newsCount = 0;
  /** The number of the last change of status, which concerns every receiver, and of each seat's last nudge. */
  statusNews = 0;
  nudgeNews: Pair<number> = [0, 0];
  /** The number up to which every receiver has acknowledged the news, and when the rest began to wait. */
  told = 0;
  newsSince = 0;
  partlyTold: PartlyTold = { told: {} };
  readonly facts: Fact[] = [];
  readonly #times: number[] = [];
  readonly #keyed: Pair<Map<string, Entry>> = [new Map(), new Map()];

  constructor(entries: readonly Entry[]) {
    this.game = blankGame(settingsIn(entries[0]));
    this.createdAt = entries[0].time;
    this.pastFleets = entries[0].pastFleets ?? [];
    this.offerSeen = entries[0].offerSeen ?? false;
    for (const entry of entries) this.record(entry);
  }

  record(entry: Entry): void {
    const { time, facts, receipt } = entry;
    const before = this.game;
    this.rows++;
    this.game = evolve(before, facts, time);
    this.tokens = entry.tokens ?? this.tokens;
    this.invite = entry.invite ?? this.invite;
    this.nextGame = entry.nextGame ?? this.nextGame;
    if (entry.nextGame) this.offers++;
    this.hostSeen = entry.presence ?? this.hostSeen;
    if (entry.presence === "left") {
      this.hostLeftAt = time;
      this.absences++;
    }
    this.review = entry.review ?? this.review;
    this.players = entry.accounts ?? this.players;
    this.partlyTold = entry.partlyTold ?? this.partlyTold;
    this.readableInvite = entry.readableInvite ?? this.readableInvite;
    this.#recordNews(entry, before);
    if (receipt) this.#keyed[receipt.seat].set(receipt.key, entry);
    for (const fact of facts) {
      this.facts.push(fact);
      this.#times.push(time);
      this.changedAt = time;
    }
  }

  #recordNews({ time, nudge = [], told = 0, deleted, restored }: Entry, before: Game): void {
    const { status, version } = this.game;
    const isNewStatus = before.version === 0 || before.status !== status;
    if (isNewStatus) [this.statusSince, this.statusVersion] = [time, version];
    if (deleted) this.deleted = true;
    this.told = Math.max(this.told, told);
    const nudged = typeof nudge === "number" ? [nudge] : nudge;
    const concernsAll = isNewStatus || restored || (deleted && before.status !== "finished");
    if (!(concernsAll || nudged.length > 0) || !this.hasReceivers) return;
    if (this.newsCount === this.told) this.newsSince = time;
    this.newsCount++;
    if (concernsAll) this.statusNews = this.newsCount;
    for (const seat of nudged) {
      this.nudgedAt = withSeat(this.nudgedAt, seat, version);
      this.nudgeNews = withSeat(this.nudgeNews, seat, this.newsCount);
    }
  }

  /** Whether any other object is to be told how the game stands. */
  get hasReceivers(): boolean {
    const { status, settings } = this.game;
    return this.players.some(Boolean) || settings.listed || (settings.puzzle !== null && status === "finished");
  }

  /** The player whose seat this is, or who is challenged to take it. */
  handleAt(seat: SeatIndex): string | null {
    return this.players[seat]?.handle ?? (seat === 1 ? this.game.settings.challenge : null);
  }

  seatOf(tokenHash: string): SeatIndex | undefined {
    return SEATS.find((seat) => this.tokens[seat] === tokenHash);
  }

  entryWithKey(seat: SeatIndex, idempotencyKey: string): Entry | undefined {
    return this.#keyed[seat].get(idempotencyKey);
  }

  /** The game as it was at an earlier version. Its deadline is not the one that it had then. */
  gameAt(version: number): Game {
    if (version === this.game.version) return this.game;
    return evolve(blankGame(this.game.settings), this.facts.slice(0, version), 0);
  }

  eventsAfter(version: number, most = this.facts.length): GameEvent[] {
    return this.facts
      .slice(version, version + most)
      .map((fact, offset) => eventOf(fact, version + offset + 1, formatTime(this.#times[version + offset])));
  }
}
