import { anonymized, type GameResult } from "../../competition/game-result.ts";
import { handleId } from "../../competition/handles.ts";
import { write } from "../../platform/errors.ts";
import { USUAL_PAGE } from "../../protocol/limits.ts";
import type { Page } from "../../protocol/requests.ts";
import type { ResultsReply } from "../../protocol/wire/players.ts";

/** The primary key is the only index. It keeps public results together, so a page of them reads no private one. */
export const RESULTS_TABLE =
  "CREATE TABLE results (public INTEGER, time INTEGER, game TEXT, token TEXT NOT NULL, json TEXT NOT NULL, PRIMARY KEY (public, time, game)) WITHOUT ROWID";

/** Names are hidden as results are read, which also covers a result that arrives late. */
export const DELETED_OPPONENTS_TABLE = "CREATE TABLE deleted_opponents (id TEXT PRIMARY KEY) WITHOUT ROWID";

type Row = { public: number; time: number; game: string; token: string; json: string };

const newestFirst = (a: Row, b: Row): number => b.time - a.time || (a.game < b.game ? 1 : -1);

/** One player's results. */
export class Results {
  readonly #sql: SqlStorage;

  constructor(sql: SqlStorage) {
    this.#sql = sql;
  }

  /** It goes by the id and not by the time, since a game that is restored from a backup may be played to another end. */
  has(game: string, createdAt: number): boolean {
    const query = "SELECT 1 FROM results WHERE public IN (0, 1) AND time >= ? AND game = ?";
    return !this.#sql.exec(query, createdAt, game).next().done;
  }

  add(result: GameResult, token: string): void {
    this.#sql.exec("INSERT INTO results VALUES (?, ?, ?, ?, ?)", ...keyOf(result), token, JSON.stringify(result));
  }

  /** Newest first. */
  all(): GameResult[] {
    return [...this.#sql.exec<Row>("SELECT * FROM results")].sort(newestFirst).map((row) => this.#shown(row));
  }

  anonymize(opponent: string): void {
    write(() => this.#sql.exec("INSERT OR IGNORE INTO deleted_opponents VALUES (?)", handleId(opponent)));
  }

  dropOldest(): void {
    const query = "SELECT * FROM results WHERE public = ? ORDER BY time, game LIMIT 1";
    const [oldest] = [0, 1]
      .flatMap((kind) => this.#sql.exec<Row>(query, kind).toArray())
      .sort(newestFirst)
      .reverse();
    this.#sql.exec(
      "DELETE FROM results WHERE (public, time, game) = (?, ?, ?)",
      oldest.public,
      oldest.time,
      oldest.game,
    );
  }

  /** A game's id lets anyone watch it, so others see only the games that were public anyway. */
  page(isOwner: boolean, { limit = USUAL_PAGE, before = `${Number.MAX_SAFE_INTEGER}-` }: Page): ResultsReply {
    const [time, game] = before.split("-");
    const query =
      "SELECT * FROM results WHERE public = ? AND (time, game) < (?, ?) ORDER BY time DESC, game DESC LIMIT ?";
    const rows = (isOwner ? [0, 1] : [1])
      .flatMap((kind) => this.#sql.exec<Row>(query, kind, Number(time), game, limit + 1).toArray())
      .sort(newestFirst);
    const last = rows.length > limit ? rows[limit - 1] : undefined;
    return {
      results: rows.slice(0, limit).map((row) => ({ ...this.#shown(row), ...(isOwner && { token: row.token }) })),
      next: last ? `${last.time}-${last.game}` : null,
    };
  }

  #shown({ json }: Row): GameResult {
    const query = "SELECT 1 FROM deleted_opponents WHERE id = ?";
    return anonymized(JSON.parse(json), (handle) => !this.#sql.exec(query, handleId(handle)).next().done);
  }
}

function keyOf({ rated, tournament, finishedAt, game }: GameResult): [number, number, string] {
  return [Number(rated || tournament !== null), Date.parse(finishedAt), game];
}
