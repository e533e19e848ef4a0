import { decideTimeout } from "../../domain/game/decide.ts";
import type { Game } from "../../domain/game/game.ts";
import type { GameView, Viewer } from "../../domain/game/view.ts";
import { viewOf } from "../../domain/game/view.ts";
import { operatorSettings } from "../../platform/operator.ts";
import { type Json, toJson, withGame } from "../../protocol/json.ts";
import { CLOSE_GONE } from "../../protocol/socket-codes.ts";
import type { ReadReply } from "../../protocol/wire.ts";
import type { Env } from "../env.ts";
import type { Delivery } from "../shared/courier.ts";
import type { ObjectContext } from "../shared/object-context.ts";
import type { OutboxEntry } from "../shared/outbox.ts";
import { type History, WritableHistory } from "./history.ts";
import { type Entry, Log } from "./log.ts";
import { News } from "./news.ts";
import { SeatWebhooks } from "./seat-webhooks.ts";
import { Update } from "./update.ts";

/** Keeps one game's log, its history, its alarm and its followers in agreement. Every change goes through `commit`. */
export class StoredGame {
  readonly id: string;
  readonly env: Env;
  readonly context: ObjectContext;
  readonly webhooks: SeatWebhooks;
  readonly #log: Log;
  #lastUpdate: Update | null = null;
  #news: News | null = null;
  #history: WritableHistory | null = null;

  constructor(context: ObjectContext) {
    this.id = context.id;
    this.env = context.env;
    this.context = context;
    this.webhooks = new SeatWebhooks(context);
    this.#log = new Log(context.storage);
  }

  /** The game as of now, or `null` if there is none. The alarm can be late or lost, so every caller settles the clock. */
  current(): History | null {
    const history = this.#settled();
    if (history) this.context.alarm.ringBy(this.#dueAt(history));
    return history;
  }

  #settled(): History | null {
    const history = this.#history ?? this.#load();
    if (!history || history.deleted) return null;
    const { deadline } = history.game;
    if (deadline !== null && Date.now() >= deadline)
      this.commit({ time: deadline, facts: decideTimeout(history.game, deadline) });
    return history;
  }

  /**
   * Writes an entry, then remembers it, then tells the followers, apart from `sender`, who gets a result instead.
   * The caller must not have awaited since `current`, or another command could have come between.
   */
  commit(entry: Entry, sender?: WebSocket): History {
    // A setting that cannot be read must throw before anything is written.
    operatorSettings(this.env);
    const before = this.#history?.game;
    const newsCount = this.#history?.newsCount ?? 0;
    if (this.#history) {
      this.#log.append(entry);
      this.#history.record(entry);
    } else this.#log.start(entry);
    const history = this.#history ?? this.#adopt([entry]);
    if (!history.deleted) this.context.alarm.ringBy(this.#dueAt(history));
    // A game's first entry can have no followers and no webhooks yet.
    const isChange = before !== undefined && entry.facts.length > 0;
    if (isChange) {
      this.context.sockets.broadcast((viewer, lean) => this.updateSince(before, history).message(viewer, lean), sender);
      this.context.polls.announce(history.game.version, (viewer, after) => this.reply(history, viewer, after));
    }
    if (history.newsCount > newsCount || (isChange && this.webhooks.isAnySet)) void this.context.sendPending();
    return history;
  }

  view({ game }: History, viewer: Viewer): Json<GameView> {
    return toJson(viewOf(game, viewer, this.id, Date.now()));
  }

  /** The reply to a read: the game, and its events above the version `after`. */
  reply(history: History, viewer: Viewer, after = history.game.version): Json<ReadReply> {
    return withGame({ events: history.eventsAfter(after) }, this.view(history, viewer));
  }

  /** What has changed since `before`. A command's sender and the other followers share the one that was last made. */
  updateSince(before: Game, history: History): Update {
    if (this.#lastUpdate?.before === before && this.#lastUpdate.after === history.game) return this.#lastUpdate;
    const update = new Update(this.id, before, history.game, history.eventsAfter(before.version));
    if (update.events.length > 0) this.#lastUpdate = update;
    return update;
  }

  /** The game is gone for its callers, but its room has yet to tell other objects so. */
  get isDeleted(): boolean {
    return this.#history?.deleted ?? false;
  }

  outboxEntries(): OutboxEntry[] {
    return this.#history && this.#news ? this.#news.entries() : [];
  }

  deliveries(): Delivery[] {
    return this.#history && !this.#history.deleted ? this.webhooks.deliveries(this.#history) : [];
  }

  /** The alarm's work. An alarm that rang early is set again. */
  async ring(): Promise<void> {
    const history = this.#settled();
    if (this.isDeleted || (history && Date.now() >= this.#dueAt(history))) await this.#delete();
    else if (history) this.context.alarm.ringBy(this.#dueAt(history));
    await this.context.sendPending();
  }

  /** Deletes the game now, even if its log cannot be read. False if there is none. */
  async remove(): Promise<boolean> {
    try {
      if (!this.current()) return false;
    } catch (error) {
      // With a history, it was a write that failed, and there may be news to tell.
      if (this.#history || !this.#log.exists()) throw error;
    }
    await this.#delete();
    return true;
  }

  /** While other objects have yet to acknowledge some news, the game is only marked as deleted, and is erased later. */
  async #delete(): Promise<void> {
    const history = this.#history;
    if (history && !history.deleted && (history.players.some(Boolean) || history.told < history.newsCount))
      this.commit({ time: Date.now(), facts: [], deleted: true });
    if (!history || history.told === history.newsCount) {
      this.#history = null;
      this.#log.forget();
      this.webhooks.forget();
      await this.context.alarm.eraseObject();
    }
    this.context.sockets.closeAll(CLOSE_GONE, "Game deleted");
  }

  #load(): WritableHistory | null {
    const entries = this.#log.read();
    if (entries.length === 0) return null;
    const history = this.#adopt(entries);
    void this.context.sendPending();
    return history;
  }

  /** Takes a game into memory, whether it is new or was read from the log. */
  #adopt(entries: readonly Entry[]): WritableHistory {
    const history = new WritableHistory(entries);
    this.#history = history;
    this.#news = new News(this.env, this.id, history, async (progress) => {
      if (history !== this.#history) return;
      this.commit({ time: Date.now(), facts: [], ...progress });
      if (history.deleted) await this.#delete();
    });
    return history;
  }

  /** When the room must next act on its own: at its deadline, or else when it expires. */
  #dueAt({ game, changedAt }: History): number {
    return game.deadline ?? changedAt + operatorSettings(this.env).retentionMs;
  }
}
