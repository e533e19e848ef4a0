import { handleId } from "../../competition/handles.ts";
import { type Rating, settledUntil } from "../../competition/rating.ts";
import type { Pair } from "../../domain/game/seat.ts";
import { type Schema, Store } from "../shared/store.ts";
import type { Contender, Rated } from "./rpc.ts";

const SCHEMA: Schema = {
  name: "The ladder",
  tables: [
    "CREATE TABLE counted (game TEXT PRIMARY KEY, outcome TEXT NOT NULL) WITHOUT ROWID",
    `CREATE TABLE ratings (
       id TEXT PRIMARY KEY, handle TEXT, bot INTEGER, json TEXT, rating REAL, ranked_until INTEGER, deleted INTEGER NOT NULL DEFAULT 0
     ) WITHOUT ROWID`,
    "CREATE INDEX ranked ON ratings (bot, rating DESC) WHERE ranked_until IS NOT NULL",
  ],
  migrations: [],
};

/**
 * A call to `rate` that was held up can arrive after its game was released, and must not count it again. So the last
 * few releases are kept by name, and the older ones are summed up in one time.
 */
interface Releases {
  /** Oldest first. */
  readonly latest: readonly { readonly game: string; readonly time: number }[];
  /** Every call for a released game that is not among the latest was made at or before this time. */
  readonly olderUntil: number;
}

const RELEASES = "releases";
const NO_RELEASES: Releases = { latest: [], olderUntil: 0 };
/** A call is refused needlessly, and sent again, only if this many games are released while it is on its way. */
const MAX_LATEST_RELEASES = 32;

export interface Ranked extends Contender {
  readonly rating: Rating;
}

/** A ladder's storage. Only those who are on the leaderboard are in its one index, so reading it never scans. */
export class LadderStore extends Store {
  readonly #storage: DurableObjectStorage;

  constructor(storage: DurableObjectStorage) {
    super(storage, SCHEMA);
    this.#storage = storage;
  }

  answerFor(game: string): Pair<Rated | null> | undefined {
    return this.#readJson("SELECT outcome AS json FROM counted WHERE game = ?", game);
  }

  ratingOf(handle: string): Rating | undefined {
    return this.#readJson("SELECT json FROM ratings WHERE id = ?", handleId(handle));
  }

  /** A deleted player's rating still moves, since games against them count, but never ranks them again. */
  count(game: string, answer: Pair<Rated | null>, players: readonly Ranked[]): void {
    this.write(() => {
      this.sql.exec("INSERT INTO counted VALUES (?, ?)", game, JSON.stringify(answer));
      for (const { handle, bot, rating } of players) {
        this.sql.exec(
          `INSERT INTO ratings (id, handle, bot, json, rating, ranked_until) VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
           SET json = excluded.json, rating = excluded.rating, ranked_until = iif(deleted, NULL, excluded.ranked_until)`,
          ...[handleId(handle), handle, Number(bot), JSON.stringify(rating), rating.rating, settledUntil(rating)],
        );
      }
    });
  }

  release(game: string, time: number): void {
    const { latest: before, olderUntil } = this.#releases();
    const latest = [...before, { game, time }];
    const older = latest.splice(0, latest.length - MAX_LATEST_RELEASES);
    const releases: Releases = { latest, olderUntil: Math.max(olderUntil, ...older.map((each) => each.time)) };
    this.write(() => {
      this.sql.exec("DELETE FROM counted WHERE game = ?", game);
      this.#storage.kv.put(RELEASES, releases);
    });
  }

  /** False only if a call about this game, made at `sentAt`, is certainly not for a game that has been released. */
  mayBeReleased(game: string, sentAt: number): boolean {
    const { latest, olderUntil } = this.#releases();
    return sentAt <= olderUntil || latest.some((each) => each.game === game);
  }

  unrank(handle: string): void {
    this.write(() =>
      this.sql.exec(
        "INSERT INTO ratings (id, deleted) VALUES (?, 1) ON CONFLICT DO UPDATE SET deleted = 1, ranked_until = NULL",
        handleId(handle),
      ),
    );
  }

  /** Those who have been idle too long are dropped from the index as they are met, so each is passed over only once. */
  best(bot: boolean, limit: number, now: number): Ranked[] {
    if (!this.open()) return [];
    for (;;) {
      const rows = this.sql
        .exec<{ id: string; handle: string; json: string; ranked_until: number }>(
          "SELECT id, handle, json, ranked_until FROM ratings WHERE bot = ? AND ranked_until IS NOT NULL ORDER BY rating DESC LIMIT ?",
          ...[Number(bot), limit],
        )
        .toArray();
      const lapsed = rows.filter(({ ranked_until }) => ranked_until <= now);
      if (lapsed.length === 0) return rows.map(({ handle, json }) => ({ handle, bot, rating: JSON.parse(json) }));
      for (const { id } of lapsed)
        this.write(() => this.sql.exec("UPDATE ratings SET ranked_until = NULL WHERE id = ?", id));
    }
  }

  #releases(): Releases {
    return this.#storage.kv.get<Releases>(RELEASES) ?? NO_RELEASES;
  }

  #readJson<T>(query: string, key: string): T | undefined {
    const [row] = this.rows<{ json: string | null }>(query, key);
    return row?.json ? JSON.parse(row.json) : undefined;
  }
}
