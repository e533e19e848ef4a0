import { type Pair, SEATS, type SeatIndex, withSeat } from "../../domain/game/seat.ts";
import { viewOf } from "../../domain/game/view.ts";
import { accept, refuse } from "../../domain/result.ts";
import { write } from "../../platform/errors.ts";
import { MAX_WEBHOOK_EVENTS, MAX_WEBHOOK_PUTS } from "../../protocol/limits.ts";
import type { CallResult } from "../../protocol/problems.ts";
import type { WebhookRequest } from "../../protocol/wire/webhooks.ts";
import type { Env } from "../env.ts";
import type { Delivery } from "../shared/courier.ts";
import type { ObjectContext } from "../shared/object-context.ts";
import { newWebhook, type Webhook, webhookDeliveries } from "../shared/webhook.ts";
import type { History } from "./history.ts";

/** It is stored, so its shape belongs to the storage format. */
interface Slot {
  readonly webhook: Webhook | null;
  readonly puts: number;
}

const STORAGE_KEY = "webhooks";
const EMPTY: Slot = { webhook: null, puts: 0 };

/**
 * The webhooks of a game's two seats. They are one value beside the log, which each change overwrites, so that a
 * secret is gone once its webhook is deleted, and acknowledgements do not lengthen the log.
 */
export class SeatWebhooks {
  readonly #kv: SyncKvStorage;
  readonly #env: Env;
  readonly #id: string;
  #cached: Pair<Slot> | null = null;

  constructor({ storage, env, id }: ObjectContext) {
    this.#kv = storage.kv;
    this.#env = env;
    this.#id = id;
  }

  of(seat: SeatIndex): Webhook | null {
    return this.#slots()[seat].webhook;
  }

  put(seat: SeatIndex, request: WebhookRequest): CallResult<Webhook> {
    const webhook = newWebhook(this.#env, request);
    if (!webhook.ok) return webhook;
    const { puts } = this.#slots()[seat];
    if (puts >= MAX_WEBHOOK_PUTS)
      return refuse("not_allowed", `A seat may set its webhook ${MAX_WEBHOOK_PUTS} times in one game.`);
    this.set(seat, webhook.value, puts + 1);
    return accept(webhook.value);
  }

  set(seat: SeatIndex, webhook: Webhook | null, puts = this.#slots()[seat].puts): void {
    const slots = withSeat(this.#slots(), seat, { webhook, puts });
    write(() => this.#kv.put(STORAGE_KEY, slots));
    this.#cached = slots;
  }

  /** For when the room's storage is erased. An answer that comes later then finds no webhook, and stores nothing. */
  forget(): void {
    this.#cached = [EMPTY, EMPTY];
  }

  get isAnySet(): boolean {
    return this.of(0) !== null || this.of(1) !== null;
  }

  deliveries(history: History): Delivery[] {
    return SEATS.flatMap((seat) =>
      webhookDeliveries({
        env: this.#env,
        name: `webhook ${seat}`,
        version: history.game.version,
        read: () => this.of(seat),
        save: (webhook) => this.set(seat, webhook),
        message: (after) => {
          const events = history.eventsAfter(after, MAX_WEBHOOK_EVENTS);
          const game = viewOf(history.game, seat, this.#id, Date.now());
          const timestamp = events[events.length - 1].time;
          return { version: after + events.length, timestamp, type: "game.updated", data: { game, events } };
        },
      }),
    );
  }

  #slots(): Pair<Slot> {
    this.#cached ??= this.#kv.get<Pair<Slot>>(STORAGE_KEY) ?? [EMPTY, EMPTY];
    return this.#cached;
  }
}
