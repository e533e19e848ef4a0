import { formatTime } from "../../domain/time.ts";
import { CLOSE_GONE } from "../../protocol/socket-codes.ts";
import type { GamesMessage } from "../../protocol/wire/players.ts";
import type { Env } from "../env.ts";
import type { PlayerCard } from "../player-card.ts";
import type { Delivery } from "../shared/courier.ts";
import type { ObjectContext } from "../shared/object-context.ts";
import type { OutboxEntry } from "../shared/outbox.ts";
import { PushSubscribers } from "../shared/push.ts";
import { StoredState } from "../shared/stored-state.ts";
import { webhookDeliveries } from "../shared/webhook.ts";
import { Attempts } from "./attempts.ts";
import { Errands, type NewErrands } from "./errands.ts";
import { Receipts } from "./receipts.ts";
import { Results } from "./results.ts";
import { DROP_PERSONAL_TABLES, SCHEMA } from "./schema.ts";
import type { DeletedPlayer, PlayerState } from "./state.ts";

/** A player's followers all count as one seat. */
export const OWNER = 0;

const MAX_DEVICES = 5;

/** One player's storage. Every change goes through it, so that their sockets, long polls and webhook hear of each. */
export class PlayerStore {
  readonly env: Env;
  readonly context: ObjectContext;
  readonly results: Results;
  readonly receipts: Receipts;
  readonly attempts: Attempts;
  readonly push: PushSubscribers;
  readonly #errands: Errands;
  readonly #stored: StoredState<PlayerState | DeletedPlayer>;
  #isAwake = false;

  constructor(context: ObjectContext) {
    const { env, storage } = context;
    this.env = env;
    this.context = context;
    this.results = new Results(storage.sql);
    this.receipts = new Receipts(storage.sql);
    this.attempts = new Attempts(storage.sql);
    this.push = new PushSubscribers(context, "push", MAX_DEVICES);
    this.#errands = new Errands(storage.sql);
    this.#stored = new StoredState(storage, SCHEMA);
  }

  /** `null` for a handle that is free, or whose player is deleted. */
  get player(): PlayerState | null {
    const state = this.#stored.read();
    return state && !("deletedAt" in state) ? state : null;
  }

  get deleted(): DeletedPlayer | null {
    const state = this.#stored.read();
    return state && "deletedAt" in state ? state : null;
  }

  /** The first request after a sleep takes up any delivery that a lost alarm left undone. */
  wake(): void {
    if (this.#isAwake || !this.#stored.read()) return;
    this.#isAwake = true;
    void this.context.sendPending();
  }

  /** Writes, then remembers, then tells the followers. `next` must come from `player` with no await since. */
  save(next: PlayerState, errands: NewErrands = {}, alongside?: () => void): void {
    const before = this.player;
    const isNewList = before?.list.version !== next.list.version;
    this.#stored.save(isNewList ? { ...next, listChangedAt: Date.now() } : next, () => {
      this.#errands.add(errands);
      alongside?.();
    });
    if (before && before.keyHash !== next.keyHash) this.#cutOff("Key replaced");
    if (next.banned) this.context.sockets.closeAll(CLOSE_GONE, "Player banned");
    if (next.webhook || hasAny(errands)) void this.context.sendPending();
    if (!isNewList) return;
    this.context.sockets.broadcast(() => gamesMessage(next));
    this.context.polls.announce(next.list.version, READ_AGAIN);
  }

  /** For errands that come with no change to the player's state. */
  addErrands(errands: NewErrands): void {
    if (!hasAny(errands)) return;
    this.#stored.write(() => this.#errands.add(errands));
    void this.context.sendPending();
  }

  delete(deleted: DeletedPlayer, errands: NewErrands): void {
    this.#stored.save(deleted, () => {
      this.#errands.add(errands);
      this.#stored.sql.exec(DROP_PERSONAL_TABLES);
    });
    this.#cutOff("Player deleted");
    void this.context.sendPending();
  }

  outboxEntries(): OutboxEntry[] {
    const state = this.#stored.read();
    return state ? this.#errands.entries(this.env, cardOf(state)) : [];
  }

  /** A banned player is told nothing. */
  deliveries(): Delivery[] {
    if (!this.player || this.player.banned) return [];
    const { handle, list, listChangedAt } = this.player;
    const { version } = list;
    const timestamp = formatTime(listChangedAt);
    const webhook = webhookDeliveries({
      env: this.env,
      name: "webhook",
      version,
      read: () => this.player?.webhook,
      save: (webhook) => this.player && this.#stored.save({ ...this.player, webhook }),
      message: () => ({ version, timestamp, type: "games.updated", data: { player: handle, version } }),
    });
    return [...webhook, ...this.push.deliveries()];
  }

  /** Whoever held the key until now hears no more of the player's games. */
  #cutOff(reason: string): void {
    this.push.unsubscribeAll();
    this.context.sockets.closeAll(CLOSE_GONE, reason);
  }
}

/** A list is read from its rooms, which a poll's socket cannot wait for, so the Worker is left to read it. */
export const READ_AGAIN = (): string => "";

export function gamesMessage({ list, runner }: PlayerState): string {
  const ids = list.games.map(({ game }) => game);
  return JSON.stringify({ type: "games", version: list.version, ids, runner } satisfies GamesMessage);
}

function cardOf(state: PlayerState | DeletedPlayer): PlayerCard {
  if ("deletedAt" in state)
    return { handle: state.handle, name: "", userId: null, isHidden: true, changedAt: state.deletedAt };
  const { handle, name, userId, banned, cardChangedAt } = state;
  return { handle, name, userId, isHidden: banned, changedAt: cardChangedAt };
}

function hasAny(errands: NewErrands): boolean {
  return Object.values(errands).some((ids) => ids?.length);
}
