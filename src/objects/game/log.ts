import type { Fleet } from "../../domain/fleet/fleet.ts";
import type { Fact } from "../../domain/game/facts.ts";
import type { Review } from "../../domain/game/record.ts";
import type { Pair, SeatIndex } from "../../domain/game/seat.ts";
import type { StoredSettings } from "../../domain/rules/settings.ts";
import { write } from "../../platform/errors.ts";
import type { Rated } from "../ladder/rpc.ts";
import { parseStored, type Schema, Store } from "../shared/store.ts";
import type { PlayerSeat } from "./rpc.ts";

const SCHEMA: Schema = {
  name: "The game's log",
  tables: ["CREATE TABLE log (id INTEGER PRIMARY KEY, entry TEXT NOT NULL)"],
  // Format 2 added rules, and format 3 added phrases and listed games. Neither changed an entry that was written before,
  // and settings that a log lacks get their defaults as it is read.
  migrations: [() => {}, () => {}],
  formatAt: {
    table: "log",
    read: "SELECT iif(json_valid(entry), entry ->> 'format', NULL) AS format FROM log WHERE id = 1",
    write: "UPDATE log SET entry = json_set(entry, '$.format', CAST(? AS INTEGER)) WHERE id = 1",
  },
};

export interface Receipt {
  readonly seat: SeatIndex;
  /** The idempotency key. */
  readonly key: string;
  /** The command in canonical form, to tell a retry from a reused key. */
  readonly command: string;
}

/** How somebody who waits for a stranger was last seen. Only the host of a listed game is noted as having `left`. */
export type LastSeen = "socket" | "request" | "left";

export interface PartlyTold {
  /** How many pieces of news each receiver has acknowledged, by its name in the outbox. */
  readonly told: Readonly<Record<string, number>>;
  /** The ladder's answer, which the players' news includes. */
  readonly ratings?: Pair<Rated | null>;
}

/** All that one command changed. */
export interface Entry {
  readonly time: number;
  readonly facts: readonly Fact[];
  readonly receipt?: Receipt;
  /** The hashes of the seats' tokens, and of the invite. */
  readonly tokens?: Pair<string | null>;
  readonly invite?: string;
  /** The id set aside for a rematch, before that game exists. */
  readonly nextGame?: string;
  readonly presence?: LastSeen;
  readonly review?: Review;
  /** The players whose seats these are, or are kept for. */
  readonly accounts?: Pair<PlayerSeat | null>;
  /** An invite that must be given out again: to its player, to whoever they challenge, or by the hall. */
  readonly readableInvite?: string;
  /** In a first entry, the fleets that the computer remembers from the games before this rematch. */
  readonly pastFleets?: readonly Fleet[];
  /** In the first entry of a rematch: the other seat was following the game before, and saw the offer there. */
  readonly offerSeen?: boolean;
  /** The players who were away for this change and are to be told of it. Formats 1 and 2 name one seat. */
  readonly nudge?: SeatIndex | readonly SeatIndex[];
  /** The log came from a backup, which the hall is not part of. */
  readonly restored?: true;
  /** How many pieces of news every receiver has acknowledged. */
  readonly told?: number;
  /** How far the other receivers had got when one failed, and in any case the ladder's answer. */
  readonly partlyTold?: PartlyTold;
  /** What the directory has acknowledged since the row before. */
  readonly directory?: string;
  /** The game is deleted. Its log stays only until other objects have been told so. */
  readonly deleted?: true;
}

export function settingsIn({ facts: [created] }: Entry): StoredSettings {
  if (created?.type !== "created") throw new Error("The game's log does not begin with its creation.");
  return created.settings;
}

/** A room's storage: one row of JSON for each entry, and no index, since every row and index entry is billed. */
export class Log extends Store {
  constructor(storage: DurableObjectStorage) {
    super(storage, SCHEMA);
  }

  read(): Entry[] {
    // One string crosses from SQLite much faster than a row at a time.
    const [all] = this.rows<{ json: string }>(
      "SELECT group_concat(entry) AS json FROM (SELECT entry FROM log ORDER BY id)",
    );
    return all ? parseStored(`[${all.json}]`, SCHEMA.name) : [];
  }

  /** The first entry names the format. */
  start(entry: Entry): void {
    this.write(() => this.#insert({ format: this.format, ...entry }));
  }

  /** One statement needs no transaction, which a shot would pay for. */
  append(entry: Entry): void {
    write(() => this.#insert(entry));
  }

  #insert(entry: Entry & { readonly format?: number }): void {
    this.sql.exec("INSERT INTO log (entry) VALUES (?)", JSON.stringify(entry));
  }
}
