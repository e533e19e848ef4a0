/**
 * How a player is shown on a leaderboard and among a puzzle's leaders. Until a ladder or a puzzle is sent one, it shows
 * the handle. It holds the whole state, so only the newest has to arrive.
 */
export interface PlayerCard {
  readonly handle: string;
  readonly name: string;
  readonly userId: string | null;
  /** They are banned or deleted. */
  readonly isHidden: boolean;
  /** It rises with each change. */
  readonly changedAt: number;
}

/** Where a table with a row for each player keeps their card. */
export const CARD_COLUMNS = [
  "name TEXT",
  "user_id TEXT",
  "hidden INTEGER NOT NULL DEFAULT 0",
  "card_time INTEGER NOT NULL DEFAULT 0",
];

/** Stores a card in such a table, unless it has a newer one. The row's `id` is the handle in lower case. */
export function storeCard(sql: SqlStorage, table: string, card: PlayerCard): void {
  sql.exec(
    `INSERT INTO ${table} (id, name, user_id, hidden, card_time) VALUES (lower(?1), ?2, ?3, ?4, ?5)
     ON CONFLICT DO UPDATE SET name = ?2, user_id = ?3, hidden = ?4, card_time = ?5 WHERE card_time < ?5`,
    ...[card.handle, card.name, card.userId, Number(card.isHidden), card.changedAt],
  );
}

/** Selects who a row is. */
export const WHO = "handle, coalesce(name, handle) AS name, user_id AS userId";

export type Who = Pick<PlayerCard, "handle" | "name" | "userId">;

/** An app's ids for its users are shown to the operator alone. */
export function shownTo(isOperator: boolean, { handle, name, userId }: Who): Omit<Who, "userId"> & Partial<Who> {
  return isOperator ? { handle, name, userId } : { handle, name };
}
