import { handleId } from "../../competition/handles.ts";
import { LEAD_DAYS, type Rating, settledUntil } from "../../competition/rating.ts";
import type { Pair } from "../../domain/game/seat.ts";
import { DAY_MS } from "../../domain/time.ts";
import { CARD_COLUMNS, type PlayerCard, storeCard, WHO, type Who } from "../player-card.ts";
import { type Schema, Store } from "../shared/store.ts";
import type { Contender, Rated } from "./rpc.ts";

/** How long a counted game is remembered. A room that has lost its alarms sends it again when it is next used. */
const KEPT_DAYS = 60;
/** The key of the day, counted from 1970, before which games have been forgotten. */
const KEPT_FROM = "kept from";

/** A pair is two handles in order, and `lead` is how many more games the first won than lost on that day. */
const LEADS_TABLE =
  "CREATE TABLE leads (pair TEXT, day INTEGER, lead INTEGER NOT NULL, PRIMARY KEY (pair, day)) WITHOUT ROWID";

function schemaOf({ kv }: DurableObjectStorage): Schema {
  return {
    name: "The ladder",
    tables: [
      "CREATE TABLE counted (game TEXT PRIMARY KEY, outcome TEXT NOT NULL, day INTEGER NOT NULL) WITHOUT ROWID",
      `CREATE TABLE ratings (
         id TEXT PRIMARY KEY, handle TEXT, bot INTEGER, json TEXT, rating REAL, ranked_until INTEGER, ${CARD_COLUMNS}
       ) WITHOUT ROWID`,
      "CREATE INDEX ranked ON ratings (bot, rating DESC) WHERE ranked_until IS NOT NULL",
      LEADS_TABLE,
    ],
    migrations: [
      (sql) => {
        sql.exec(`ALTER TABLE counted ADD day INTEGER NOT NULL DEFAULT ${dayOf(Date.now())}; ${LEADS_TABLE}`);
        for (const column of CARD_COLUMNS) sql.exec(`ALTER TABLE ratings ADD ${column}`);
        sql.exec("UPDATE ratings SET hidden = 1 WHERE deleted; ALTER TABLE ratings DROP deleted");
        kv.delete("releases");
      },
    ],
  };
}

export interface Ranked extends Who {
  readonly bot: boolean;
  readonly rating: Rating;
}

/** A place in the leaderboard's order, which is by rating and then by handle. */
export interface Place {
  readonly rating: number;
  readonly id: string;
}

/** A game as it is counted. */
export interface Counted {
  readonly game: string;
  readonly finishedAt: number;
  readonly answer: Pair<Rated | null>;
  readonly players: readonly (Contender & { readonly rating: Rating })[];
  /** The winner's handle and the loser's, where leads are limited. */
  readonly win?: Pair<string>;
}

/** A ladder's storage. Only those who are on the leaderboard are in its one index, so reading it never scans. */
export class LadderStore extends Store {
  readonly #kv: SyncKvStorage;

  constructor(storage: DurableObjectStorage) {
    super(storage, schemaOf(storage));
    this.#kv = storage.kv;
  }

  /** `undefined` for a game that is still to be counted. One that is too old to tell changes no rating. */
  answerFor(game: string, finishedAt: number): Pair<Rated | null> | undefined {
    const answer = this.#readJson<Pair<Rated | null>>("SELECT outcome AS json FROM counted WHERE game = ?", game);
    return answer ?? (dayOf(finishedAt) < this.#keptFrom ? [null, null] : undefined);
  }

  ratingOf(handle: string): Rating | undefined {
    return this.#readJson("SELECT json FROM ratings WHERE id = ?", handleId(handle));
  }

  /** How many more games the winner has lately won than lost against the loser. */
  leadBefore(win: Pair<string>, time: number): number {
    const [pair, sign] = pairOf(win);
    const query = "SELECT total(lead) AS lead FROM leads WHERE pair = ? AND day > ?";
    return sign * (this.rows<{ lead: number }>(query, pair, dayOf(time) - LEAD_DAYS).at(0)?.lead ?? 0);
  }

  /** A hidden player's rating still moves, since games against them count, but it does not rank them. */
  count({ game, finishedAt, answer, players, win }: Counted): void {
    const day = dayOf(finishedAt);
    this.write((sql) => {
      this.#prune();
      sql.exec("INSERT INTO counted VALUES (?, ?, ?)", game, JSON.stringify(answer), day);
      if (win)
        sql.exec(
          "INSERT INTO leads VALUES (?1, ?3, ?2) ON CONFLICT DO UPDATE SET lead = lead + ?2",
          ...pairOf(win),
          day,
        );
      for (const { handle, bot, rating } of players)
        sql.exec(
          `INSERT INTO ratings (id, handle, bot, json, rating, ranked_until) VALUES (lower(?1), ?1, ?2, ?3, ?4, ?5)
           ON CONFLICT DO UPDATE SET handle = ?1, bot = ?2, json = ?3, rating = ?4, ranked_until = iif(hidden, NULL, ?5)`,
          ...[handle, Number(bot), JSON.stringify(rating), rating.rating, settledUntil(rating)],
        );
    });
  }

  receiveCard(card: PlayerCard): void {
    const rating = this.ratingOf(card.handle);
    this.write((sql) => {
      storeCard(sql, "ratings", card);
      const statement = "UPDATE ratings SET ranked_until = iif(hidden, NULL, ?) WHERE id = ?";
      if (rating) sql.exec(statement, settledUntil(rating), handleId(card.handle));
    });
  }

  /** Those who have been idle too long are dropped from the index as they are met, so each is passed over only once. */
  best(bot: boolean, after: Place, limit: number, now: number): Ranked[] {
    for (;;) {
      const rows = this.rows<Who & { id: string; json: string; ranked_until: number }>(
        `SELECT ${WHO}, id, json, ranked_until FROM ratings
         WHERE bot = ?1 AND ranked_until IS NOT NULL AND rating <= ?2 AND (rating < ?2 OR id > ?3)
         ORDER BY rating DESC, id LIMIT ?4`,
        ...[Number(bot), after.rating, after.id, limit],
      );
      const lapsed = rows.filter(({ ranked_until }) => ranked_until <= now);
      if (lapsed.length === 0)
        return rows.map(({ handle, name, userId, json }) => ({ handle, name, userId, bot, rating: JSON.parse(json) }));
      for (const { id } of lapsed)
        this.write((sql) => sql.exec("UPDATE ratings SET ranked_until = NULL WHERE id = ?", id));
    }
  }

  get #keptFrom(): number {
    return this.#kv.get<number>(KEPT_FROM) ?? 0;
  }

  /** The day's first game scans for old rows. An index by age would cost every game a billed write instead. */
  #prune(): void {
    const keptFrom = dayOf(Date.now()) - KEPT_DAYS;
    if (keptFrom <= this.#keptFrom) return;
    for (const table of ["counted", "leads"]) this.sql.exec(`DELETE FROM ${table} WHERE day < ?`, keptFrom);
    this.#kv.put(KEPT_FROM, keptFrom);
  }

  #readJson<T>(query: string, key: string): T | undefined {
    const [row] = this.rows<{ json: string | null }>(query, key);
    return row?.json ? JSON.parse(row.json) : undefined;
  }
}

function dayOf(time: number): number {
  return Math.floor(time / DAY_MS);
}

/** The pair's key in `leads`, and what this win adds to its lead. */
function pairOf(win: Pair<string>): [string, number] {
  const [winner, loser] = win.map(handleId);
  return winner < loser ? [`${winner} ${loser}`, 1] : [`${loser} ${winner}`, -1];
}
