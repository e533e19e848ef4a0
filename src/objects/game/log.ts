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
  // Format 2 brought new rules and changed no entry. Settings that a log lacks get their defaults as it is read.
  migrations: [() => {}],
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

export type Presence = "socket" | "request";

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
  /** How the waiter of a quick match was last seen. */
  readonly presence?: Presence;
  readonly review?: Review;
  /** The players whose seats these are, or are kept for. */
  readonly accounts?: Pair<PlayerSeat | null>;
  /** A player's invite, which they and whoever they challenge must be given again. */
  readonly readableInvite?: string;
  /** In a first entry, the fleets that the computer remembers from the games before this rematch. */
  readonly pastFleets?: readonly Fleet[];
  /** A player who was passed the turn while they were away, and is to be told so. */
  readonly nudge?: SeatIndex;
  /** How many pieces of news every receiver has acknowledged. */
  readonly told?: number;
  /** How far the other receivers had got when one failed. */
  readonly partlyTold?: PartlyTold;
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
