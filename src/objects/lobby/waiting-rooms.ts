import { sameHandle } from "../../competition/handles.ts";
import type { ExpiringStore } from "./expiring-store.ts";

/** A room in which one caller waits for another. */
export interface WaitingRoom {
  readonly game: string;
  /** The handle of the player who waits. It is absent for an anonymous caller. */
  readonly host?: string;
}

/** A room that a caller may be sent to. It may be offered while the call that opens it is still under way. */
export interface Offer extends WaitingRoom {
  readonly opened?: Promise<{ readonly ok: boolean }>;
}

const PREFIX = "waiting ";

/**
 * A lobby's waiting rooms, oldest first. Each is offered to one caller at a time, so callers need not wait for each
 * other. Who was sent where is only in memory: after a crash every stored room is offered again, and a full one refuses.
 */
export class WaitingRooms {
  readonly #store: ExpiringStore<WaitingRoom>;
  /** By game: the name that it is stored under. */
  readonly #names = new Map<string, string>();
  #offers: Offer[] = [];

  constructor(store: ExpiringStore<WaitingRoom>) {
    this.#store = store;
    for (const [name, room] of store.list(PREFIX)) {
      this.#names.set(room.game, name);
      this.#offers.push(room);
    }
  }

  /** The room in which this player waits already. It stays on offer, since sending them there does not fill it. */
  hostedBy(handle: string | undefined): Offer | undefined {
    return handle === undefined ? undefined : this.#offers.find(({ host }) => sameHandle(host, handle));
  }

  /** Takes the oldest room off offer. The caller must then `putBack` or `remove` it. */
  take(): Offer | undefined {
    return this.#offers.shift();
  }

  putBack(offer: Offer): void {
    if (this.#names.has(offer.game)) this.#offers.unshift(offer);
  }

  offer(offer: Offer): void {
    this.#offers.push(offer);
  }

  /** Call it once the room exists. */
  store({ game, host }: WaitingRoom): void {
    const name = `${PREFIX}${game}`;
    this.#store.put(name, { game, host });
    this.#names.set(game, name);
  }

  remove(game: string): void {
    this.#offers = this.#offers.filter((offer) => offer.game !== game);
    const name = this.#names.get(game);
    if (name !== undefined) this.#store.remove(name);
    this.#names.delete(game);
  }
}
