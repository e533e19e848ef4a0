// How many games each address has started today, for DAILY_GAMES and for the operator's list of the busiest.
import { dayAt } from "../../competition/puzzle.ts";
import type { AddressUsage } from "../../protocol/wire/admin.ts";
import { ADDRESSES_SHOWN } from "../usage-totals.ts";
import { Recent } from "./recent.ts";
import type { Charge } from "./rpc.ts";
import type { DirectoryStore } from "./store.ts";

/**
 * A request first reserves its games, so that those which arrive together cannot pass the limit. That is done in
 * memory, and only games that did start are written, or refused requests could spend the day's rows.
 */
export class AddressCounts {
  readonly #store: DirectoryStore;
  /** By ticket. A reservation whose request died lapses by itself. */
  readonly #reserved = new Recent<Charge>();
  readonly #counted = new Recent<true>();

  constructor(store: DirectoryStore) {
    this.#store = store;
  }

  reserve(charge: Charge, limit: number): { isReserved: boolean; left: number } {
    const { ticket, address, games } = charge;
    const query = "SELECT games FROM addresses WHERE day = ? AND address = ?";
    const started = this.#store.rows<{ games: number }>(query, dayAt(Date.now()), address);
    const starting = this.#reserved.values().filter((other) => other.address === address && other.ticket !== ticket);
    const left = [...started, ...starting].reduce((rest, each) => rest - each.games, limit);
    if (this.#counted.get(ticket)) return { isReserved: true, left };
    if (games <= left) this.#reserved.set(ticket, charge);
    return { isReserved: games <= left, left };
  }

  settle({ ticket, address, games }: Charge, hasStarted: boolean): void {
    if (hasStarted && !this.#counted.get(ticket)) {
      const upsert = "INSERT INTO addresses VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET games = games + excluded.games";
      this.#store.write((sql) => sql.exec(upsert, dayAt(Date.now()), address, games));
      this.#counted.set(ticket, true);
    }
    this.#reserved.delete(ticket);
  }

  busiest(): AddressUsage[] {
    const query = "SELECT address, games FROM addresses WHERE day = ? ORDER BY games DESC LIMIT ?";
    return this.#store.rows<{ address: string; games: number }>(query, dayAt(Date.now()), ADDRESSES_SHOWN);
  }

  /** An address is personal data, and is of no use after its day. Returns whether any are left. */
  forgetPastDays(): boolean {
    if (this.#store.open())
      this.#store.write((sql) => sql.exec("DELETE FROM addresses WHERE day < ?", dayAt(Date.now())));
    return this.busiest().length > 0;
  }
}
