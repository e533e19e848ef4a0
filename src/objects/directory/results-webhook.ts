// The operator's webhook. Results wait in a table until the receiver has acknowledged them.
import { mapSeats } from "../../domain/game/seat.ts";
import { accept } from "../../domain/result.ts";
import type { CallResult } from "../../protocol/problems.ts";
import type { FinishedGame, WebhookRequest } from "../../protocol/wire/webhooks.ts";
import { callShards } from "../calls.ts";
import type { Env } from "../env.ts";
import type { Delivery } from "../shared/courier.ts";
import { Queue } from "../shared/queue.ts";
import { afterFailure, newWebhook, sendWebhook, type Webhook } from "../shared/webhook.ts";
import type { GameEnd } from "./rpc.ts";
import type { DirectoryStore, Note } from "./store.ts";

/** How many results are on their way at once. */
const BATCH = 16;

/** It is stored, so its shape belongs to the storage format. */
interface OperatorWebhook extends Webhook {
  /** Games that ended before this time are not sent. */
  readonly since: number;
}

export class ResultsWebhook {
  readonly #env: Env;
  readonly #store: DirectoryStore;
  readonly #webhook: Note<OperatorWebhook>;
  /** The shards must end up agreeing with the last of two changes that are made at once. */
  readonly #changes = new Queue();

  constructor(env: Env, store: DirectoryStore) {
    this.#env = env;
    this.#store = store;
    this.#webhook = store.note("webhook");
  }

  read(): Webhook | null {
    return this.#webhook.read();
  }

  /** The shards are told first, so that no result is missed once the webhook is seen to be set. */
  put(request: WebhookRequest): Promise<CallResult<Webhook>> {
    return this.#changes.run(async () => {
      const webhook = newWebhook(this.#env, request);
      if (!webhook.ok) return webhook;
      const told = await callShards(this.#env, (shard) => shard.forwardResults(true));
      if (!told.ok) return told;
      this.#webhook.save({ ...webhook.value, since: this.#webhook.read()?.since ?? Date.now() });
      return webhook;
    });
  }

  delete(): Promise<CallResult<null>> {
    return this.#changes.run(async () => {
      if (!this.#webhook.read()) return accept(null);
      this.#store.write((sql) => {
        sql.exec("DELETE FROM results");
        this.#webhook.save(null);
      });
      // A shard that misses this only goes on sending results that are dropped here.
      await callShards(this.#env, (shard) => shard.forwardResults(false));
      return accept(null);
    });
  }

  queue({ finishedAt, result, userIds }: GameEnd): void {
    const webhook = this.#webhook.read();
    if (!result || !webhook || webhook.retryAt === null || finishedAt < webhook.since) return;
    const seats = mapSeats((seat) => ({ ...result.seats[seat], userId: userIds[seat] }));
    const json = JSON.stringify({ ...result, seats } satisfies FinishedGame);
    this.#store.write((sql) => sql.exec("INSERT INTO results (json) VALUES (?)", json));
  }

  deliveries(): Delivery[] {
    const webhook = this.#webhook.read();
    if (!webhook || webhook.retryAt === null || this.#oldest(1).length === 0) return [];
    return [{ name: "webhook", notBefore: webhook.retryAt, attempt: () => this.#send(webhook) }];
  }

  /** A receiver that is failing is tried with a whole batch too, or one result that it always refuses would end the webhook. */
  async #send(webhook: OperatorWebhook): Promise<void> {
    const batch = this.#oldest(BATCH);
    const outcomes = await Promise.all(
      batch.map(({ json }) => {
        const result: FinishedGame = JSON.parse(json);
        const id = `msg_${result.game}_${Date.parse(result.finishedAt)}`;
        return sendWebhook(this.#env, webhook, id, {
          type: "game.finished",
          timestamp: result.finishedAt,
          data: { result },
        });
      }),
    );
    if (this.#webhook.read()?.id !== webhook.id) return;
    const sent = batch.filter((_, index) => outcomes[index].ok);
    const failures = outcomes.filter((outcome) => !outcome.ok);
    const failure = failures.find(({ code }) => code === "not_found") ?? failures.at(0);
    const start = sent.length > 0 ? { ...webhook, failures: 0, error: null, retryAt: 0 } : webhook;
    this.#store.write((sql) => {
      for (const { id } of sent) sql.exec("DELETE FROM results WHERE id = ?", id);
      if (failure) this.#webhook.save({ ...webhook, ...afterFailure(start, failure) });
      else if (webhook.failures > 0) this.#webhook.save(start);
    });
  }

  #oldest(limit: number): { id: number; json: string }[] {
    return this.#store.rows("SELECT id, json FROM results ORDER BY id LIMIT ?", limit);
  }
}
