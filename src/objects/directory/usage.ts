// A shard's use by day. A counter would cost a billed row for each game's start and end. So an entry carries its own
// uses at first, and once a day those of the past days' entries are folded into totals. Only a later change to an
// entry that has been folded writes a total as well.
import { dayAt } from "../../competition/puzzle.ts";
import { DAY_MS } from "../../domain/time.ts";
import type { DayUsage } from "../../protocol/wire/admin.ts";
import { addUp, DAYS_SHOWN } from "../usage-totals.ts";
import { placeAt, startOfToday } from "./places.ts";
import type { DirectoryEntry } from "./rpc.ts";
import type { DirectoryStore, Note } from "./store.ts";

/** What one event adds to its day. It is stored, so its shape belongs to the storage format. */
export interface Use extends Partial<Omit<DayUsage, "day">> {
  readonly time: number;
}

/** The rows that are written besides a game's log: tables, alarms, the directory's own, and players' lists and results. */
const ROWS = { game: 9, seatOfPlayer: 6, player: 14 };

/** An entry's uses so far. A later entry of the same object has the same ones, and perhaps more. */
export function usesOf(entry: DirectoryEntry): Use[] {
  const time = entry.createdAt;
  if (entry.kind === "player") return entry.hidden ? [] : [{ time, players: 1, rows: ROWS.player }];
  if (entry.kind !== "game") return [];
  const { end, seats } = entry;
  const start = { time, games: 1, rows: ROWS.game };
  if (!end) return [start];
  const rows = end.rows + ROWS.seatOfPlayer * seats.filter((seat) => seat?.player).length;
  return [start, { time: end.finishedAt, finished: 1, shots: end.shots, rows }];
}

export class Usage {
  readonly #store: DirectoryStore;
  /** The uses of the entries that were created before this time are in the totals. */
  readonly #foldedUntil: Note<number>;
  /** What happened before this time was counted by the server that this one was restored from. */
  readonly #inheritedUntil: Note<number>;

  constructor(store: DirectoryStore) {
    this.#store = store;
    this.#foldedUntil = store.note("folded until");
    this.#inheritedUntil = store.note("inherited until");
  }

  /** Whether the totals, and not the entry at this place, hold its uses. */
  isFolded(place: string): boolean {
    return place < placeAt(this.#foldedUntil.read() ?? 0);
  }

  isInherited(time: number): boolean {
    return time < (this.#inheritedUntil.read() ?? 0);
  }

  /** For a shard that has been restored. Its objects are about to tell it of themselves as if they were new. */
  inherit(): void {
    const foldedUntil = this.#foldedUntil.read();
    if (foldedUntil !== null) this.#inheritedUntil.save(Math.min(foldedUntil, Date.now()));
  }

  addToTotals(uses: readonly Use[]): void {
    for (const added of byDay(uses.filter(({ time }) => !this.isInherited(time)))) {
      const [total] = addUp([added, ...this.#totals("WHERE day = ?", added.day)]);
      this.#store.sql.exec("REPLACE INTO days VALUES (?, ?)", total.day, JSON.stringify(total));
    }
  }

  /** Folds the entries from before `until`, which is the start of today unless it is given. */
  fold(until = startOfToday()): void {
    if (until <= (this.#foldedUntil.read() ?? 0)) return;
    this.#store.write((sql) => {
      this.addToTotals(this.#unfolded(placeAt(until)));
      const range = [placeAt(this.#foldedUntil.read() ?? 0), placeAt(until)];
      sql.exec("DELETE FROM entries WHERE kind = 'game' AND place >= ? AND place < ? AND erased", ...range);
      sql.exec(
        "DELETE FROM days WHERE day < (SELECT day FROM days ORDER BY day DESC LIMIT 1 OFFSET ?)",
        DAYS_SHOWN - 1,
      );
      this.#foldedUntil.save(until);
    });
  }

  days(): DayUsage[] {
    return addUp([...this.#totals(""), ...byDay(this.#unfolded(placeAt(Infinity)))]);
  }

  #totals(where: string, ...bound: string[]): DayUsage[] {
    const rows = this.#store.rows<{ json: string }>(`SELECT json FROM days ${where}`, ...bound);
    return rows.map(({ json }) => JSON.parse(json));
  }

  /** SQLite adds them up by day, since a busy day's entries would not fit in memory. */
  #unfolded(before: string): Use[] {
    const sums = ["games", "finished", "shots", "players", "rows"].map(
      (name) => `total(value ->> '${name}') AS "${name}"`,
    );
    return this.#store.rows<Required<Use>>(
      `SELECT max(value ->> 'time') AS time, ${sums} FROM entries, json_each(uses)
       WHERE kind IN ('game', 'player') AND place >= ? AND place < ? GROUP BY (value ->> 'time') / ${DAY_MS}`,
      ...[placeAt(this.#foldedUntil.read() ?? 0), before],
    );
  }
}

function byDay(uses: readonly Use[]): DayUsage[] {
  const none = { games: 0, finished: 0, shots: 0, players: 0, rows: 0 };
  return addUp(uses.map(({ time, ...counts }) => ({ day: dayAt(time), ...none, ...counts })));
}
