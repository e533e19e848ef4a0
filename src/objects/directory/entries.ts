// A shard's lists: one row for each game, player, tournament and puzzle.
import { formatTime } from "../../domain/time.ts";
import type { GameRow, PlayerRow, TournamentRow } from "../../protocol/wire/admin.ts";
import { placeAt } from "./places.ts";
import type { DirectoryEntry, EntryKind, Farewell, ShardPage } from "./rpc.ts";
import type { DirectoryStore } from "./store.ts";
import { type Usage, type Use, usesOf } from "./usage.ts";

/** The most rows that one request reads in one shard. A search that finds little stops there, and says how far it got. */
const MAX_SCANNED = 5000;

type Row = {
  readonly place: string;
  /** What the operator's list shows, as JSON. */
  readonly shown: string | null;
  readonly uses: string;
  /** The object is gone. Its row stays only until its uses have been folded into the totals. */
  readonly erased: number;
};

export class Entries {
  readonly #store: DirectoryStore;
  readonly #usage: Usage;

  constructor(store: DirectoryStore, usage: Usage) {
    this.#store = store;
    this.#usage = usage;
  }

  /** Whether the entry tells of something that has not been counted, such as a game's end. */
  hasNewUses(entry: DirectoryEntry): boolean {
    return usesOf(entry).length > usesIn(this.#rowOf(entry)).length;
  }

  /** An entry that changes nothing writes nothing. */
  record(entry: DirectoryEntry, isErased = false): void {
    this.#usage.fold();
    const old = this.#rowOf(entry);
    const place = old?.place ?? placeOf(entry);
    const isFolded = this.#usage.isFolded(place);
    // Without a row, a farewell is most likely a repeat, whose uses are in the totals already.
    if (old?.erased || (isErased && isFolded && !old)) return;
    const added = usesOf(entry).slice(usesIn(old).length);
    const row = entry.hidden || isErased ? null : rowFor(entry);
    const shown = row && JSON.stringify(row);
    if (old && shown === old.shown && added.length === 0 && !isErased) return;

    this.#store.write((sql) => {
      if (isFolded) this.#usage.addToTotals(added);
      if (isErased && (isFolded || entry.kind !== "game"))
        return sql.exec("DELETE FROM entries WHERE kind = ? AND place = ?", entry.kind, place);
      return sql.exec(
        "REPLACE INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        ...[
          entry.kind,
          place,
          idOf(entry),
          shown,
          row && searchTextOf(row),
          Number(row && "banned" in row && row.banned),
        ],
        ...[JSON.stringify([...usesIn(old), ...added]), Number(isErased)],
      );
    });
  }

  strike({ kind, id, last }: Farewell): void {
    if (last) this.record(last, true);
    else this.#store.write((sql) => sql.exec("DELETE FROM entries WHERE kind = ? AND id = ?", kind, id));
  }

  search(kind: EntryKind, text: string, limit: number, before = placeAt(Infinity)): ShardPage<object> {
    if (!this.#store.open()) return { rows: [], reached: null };
    const cursor = this.#store.sql.exec<{ place: string; shown: string | null }>(
      "SELECT place, iif(instr(search, ?), shown, NULL) AS shown FROM entries WHERE kind = ? AND place < ? ORDER BY place DESC",
      ...[foldCase(text), kind, before],
    );
    const rows = [];
    let [scanned, reached] = [0, before];
    for (const { place, shown } of cursor) {
      if (rows.length === limit || scanned++ === MAX_SCANNED) return { rows, reached };
      if (shown !== null) rows.push({ place, item: JSON.parse(shown) });
      reached = place;
    }
    return { rows, reached: null };
  }

  ids(kind: EntryKind, limit: number, after = ""): ShardPage<string> {
    const rows = this.#store.rows<{ place: string; item: string }>(
      "SELECT place, id AS item FROM entries WHERE kind = ? AND place > ? AND NOT erased ORDER BY place LIMIT ?",
      ...[kind, after, limit],
    );
    return { rows, reached: rows.at(limit - 1)?.place ?? null };
  }

  count(): Partial<Record<EntryKind, number>> {
    const query = "SELECT kind, count(*) AS count FROM entries WHERE NOT erased GROUP BY kind";
    return Object.fromEntries(this.#store.rows(query).map(({ kind, count }) => [kind, count]));
  }

  hasGamesOrPlayers(): boolean {
    return (
      this.#store.rows("SELECT 1 FROM entries WHERE kind IN ('game', 'player') AND shown NOT NULL LIMIT 1").length > 0
    );
  }

  bannedPlayers(): string[] {
    const query = "SELECT shown ->> 'handle' AS handle FROM entries WHERE banned";
    return this.#store.rows<{ handle: string }>(query).map(({ handle }) => handle);
  }

  /** A game knows its own place. A deleted player no longer does, so the other kinds are found by their ids. */
  #rowOf(entry: DirectoryEntry): Row | undefined {
    const columns = "SELECT place, shown, uses, erased FROM entries";
    const [row] =
      entry.kind === "game"
        ? this.#store.rows<Row>(`${columns} WHERE kind = 'game' AND place = ?`, placeOf(entry))
        : this.#store.rows<Row>(
            `${columns} INDEXED BY by_id WHERE kind <> 'game' AND kind = ? AND id = ?`,
            entry.kind,
            idOf(entry),
          );
    return row;
  }
}

function idOf({ id }: DirectoryEntry): string {
  return id.toLowerCase();
}

function placeOf(entry: DirectoryEntry): string {
  return placeAt(entry.createdAt, idOf(entry));
}

function usesIn(row: Row | undefined): Use[] {
  return JSON.parse(row?.uses ?? "[]");
}

/** Built from an allow-list. Puzzles are in no list, and are known only for backups. */
function rowFor(entry: DirectoryEntry): GameRow | PlayerRow | TournamentRow | null {
  const { id } = entry;
  const createdAt = formatTime(entry.createdAt);
  switch (entry.kind) {
    case "game": {
      const { preset, end, seats } = entry;
      return { id, preset, createdAt, finishedAt: end && formatTime(end.finishedAt), seats };
    }
    case "player":
      return { handle: id, name: entry.name, bot: entry.bot, createdAt, banned: entry.banned, userId: entry.userId };
    case "tournament":
      return { id, name: entry.name, organizer: entry.organizer, status: entry.status, createdAt };
    case "puzzle":
      return null;
  }
}

function searchTextOf(row: GameRow | PlayerRow | TournamentRow): string {
  if ("seats" in row) return foldCase(row.seats.flatMap((seat) => [seat?.name, seat?.player]).join("\n"));
  return foldCase(`${row.name}\n${"handle" in row ? row.handle : row.organizer}`);
}

/** Upper case, since the lower case of a Greek sigma depends on where in a word it stands. */
function foldCase(text: string): string {
  return text.normalize("NFKC").toUpperCase();
}
