import { decideTimeout } from "../../domain/game/decide.ts";
import type { Game } from "../../domain/game/game.ts";
import { finishedFact, noGame } from "../../domain/game/outcome.ts";
import type { SeatIndex } from "../../domain/game/seat.ts";
import type { GameView, Viewer } from "../../domain/game/view.ts";
import { viewOf } from "../../domain/game/view.ts";
import { operatorSettings } from "../../platform/operator.ts";
import { type Json, toJson, withGame } from "../../protocol/json.ts";
import { CLOSE_GONE } from "../../protocol/socket-codes.ts";
import type { ReadReply } from "../../protocol/wire/games.ts";
import type { GameEntry } from "../directory/rpc.ts";
import type { Env } from "../env.ts";
import type { Delivery } from "../shared/courier.ts";
import type { ObjectContext } from "../shared/object-context.ts";
import type { OutboxEntry } from "../shared/outbox.ts";
import { type History, WritableHistory } from "./history.ts";
import { type Entry, Log } from "./log.ts";
import { News } from "./news.ts";
import { Notices } from "./notices.ts";
import { absenceEndsAt, Presence } from "./presence.ts";
import { SeatWebhooks } from "./seat-webhooks.ts";
import { Update } from "./update.ts";

/** Where a change came from. */
interface Origin {
  /** The seat whose act it is. */
  readonly actor?: SeatIndex;
  /** The socket that it came by, which gets a result in place of the update. */
  readonly sender?: WebSocket;
}

/** Keeps one game's log, its history, its alarm and its followers in agreement. Every change goes through `commit`. */
export class StoredGame {
  readonly id: string;
  readonly env: Env;
  readonly context: ObjectContext;
  readonly webhooks: SeatWebhooks;
  readonly presence: Presence;
  readonly notices: Notices;
  readonly #log: Log;
  #lastUpdate: Update | null = null;
  #news: News | null = null;
  #history: WritableHistory | null = null;
  #isAwake = false;

  constructor(context: ObjectContext) {
    this.id = context.id;
    this.env = context.env;
    this.context = context;
    this.webhooks = new SeatWebhooks(context);
    this.presence = new Presence(context);
    this.notices = new Notices(context, this.presence);
    this.#log = new Log(context.storage);
  }

  /** The game as of now, or `null` if there is none. The alarm can be late or lost, so every caller settles the clock. */
  current(): History | null {
    const history = this.#settled();
    if (history) this.context.alarm.ringBy(this.#dueAt(history));
    // This comes after the alarm is set, since an outbox that finds none sets an early one of its own.
    if (this.#history && !this.#isAwake) {
      this.#isAwake = true;
      void this.context.sendPending();
    }
    return history;
  }

  #settled(): History | null {
    const history = this.#history ?? this.#load();
    if (!history || history.deleted) return null;
    const { deadline } = history.game;
    if (deadline !== null && Date.now() >= deadline)
      this.commit({ time: deadline, facts: decideTimeout(history.game, deadline) });
    if (history.game.settings.listed) this.#settleAbsence(history);
    return history;
  }

  #settleAbsence(history: History): void {
    if (this.presence.hostHasLeft(history)) this.commit({ time: Date.now(), facts: [], presence: "left" });
    if (Date.now() >= (absenceEndsAt(history) ?? Infinity)) this.endUnmatched();
  }

  /** For a game whose host has left before anybody came. */
  endUnmatched(): void {
    this.commit({ time: Date.now(), facts: [finishedFact(noGame("unmatched"))] });
  }

  /**
   * Writes an entry, then remembers it, then tells those who are to know.
   * The caller must not have awaited since `current`, or another command could have come between.
   */
  commit(entry: Entry, { actor, sender }: Origin = {}): History {
    // A setting that cannot be read must throw before anything is written.
    operatorSettings(this.env);
    const history = this.#history;
    if (!history) return this.#begin(entry);
    const { game: before, newsCount } = history;
    const isChange = entry.facts.length > 0;
    const away = isChange ? this.notices.seatsToTell(history, entry.facts, actor) : [];
    const nudge = away.filter((seat) => history.players[seat]);
    const directory = this.context.directory.takeReceipt();
    const row =
      nudge.length > 0 || directory ? { ...entry, nudge: nudge.length > 0 ? nudge : undefined, directory } : entry;
    this.#log.append(row);
    history.record(row);
    if (!history.deleted) this.context.alarm.ringBy(this.#dueAt(history));
    if (isChange) this.#tellFollowers(before, history, sender);
    for (const seat of away) this.notices.notify(history.game, seat);
    const isNews = history.newsCount > newsCount || history.game.status !== before.status;
    if (isNews || away.length > 0 || (isChange && this.webhooks.isAnySet)) void this.context.sendPending();
    return history;
  }

  #begin(entry: Entry): History {
    this.#log.start(entry);
    const history = this.#adopt([entry]);
    this.#isAwake = true;
    this.context.alarm.ringBy(this.#dueAt(history));
    void this.context.sendPending();
    return history;
  }

  #tellFollowers(before: Game, history: History, sender: WebSocket | undefined): void {
    const { sockets, polls } = this.context;
    sockets.broadcast((viewer, lean) => this.updateSince(before, history).message(viewer, lean), sender);
    const endedPolls = polls.announce(history.game.version, (viewer, after) => this.reply(history, viewer, after));
    if (endedPolls || before.status === "waiting") this.presence.changed(history);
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

  /** It loads the game if need be, but settles no clock and sends nothing. */
  directoryEntry(): GameEntry | null {
    return (this.#history ?? this.#load()) ? (this.#news?.directoryEntry() ?? null) : null;
  }

  outboxEntries(): OutboxEntry[] {
    return this.#history && this.#news ? this.#news.entries() : [];
  }

  deliveries(): Delivery[] {
    if (!this.#history || this.#history.deleted) return [];
    return [
      ...this.webhooks.deliveries(this.#history),
      ...this.notices.subscribers.flatMap((each) => each.deliveries()),
    ];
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
    const isNews = history?.hasReceivers && history.game.status !== "finished";
    if (history && !history.deleted && (isNews || history.told < history.newsCount))
      this.commit({ time: Date.now(), facts: [], deleted: true });
    if (!history || history.told === history.newsCount) await this.context.erase(() => this.#forget());
    this.context.sockets.closeAll(CLOSE_GONE, "Game deleted");
  }

  #forget(): void {
    this.#history = null;
    this.#log.forget();
    this.webhooks.forget();
    for (const each of this.notices.subscribers) each.forget();
  }

  /** The hall is not in a backup, so it has to be told again. */
  noteRestored(): void {
    const game = this.#load()?.game;
    if (game?.settings.listed && game.status !== "finished")
      this.commit({ time: Date.now(), facts: [], restored: true });
  }

  #load(): WritableHistory | null {
    const entries = this.#log.read();
    if (entries.length === 0) return null;
    this.context.directory.recall(entries.findLast(({ directory }) => directory)?.directory);
    return this.#adopt(entries);
  }

  /** Takes a game into memory, whether it is new or was read from the log. */
  #adopt(entries: readonly Entry[]): WritableHistory {
    const history = new WritableHistory(entries);
    this.#history = history;
    this.#news = new News(this.env, this.id, history, async (progress) => {
      if (history !== this.#history) return;
      this.commit({ time: Date.now(), facts: [], ...progress });
      if (history.deleted) await this.#delete();
      // The ladder may have answered, which the directory has been waiting for.
      void this.context.directory.tell();
    });
    return history;
  }

  /** When the room must next act on its own: at its deadline or its expiry, unless its host's absence ends it sooner. */
  #dueAt(history: History): number {
    const due = history.game.deadline ?? history.changedAt + operatorSettings(this.env).retentionMs;
    return Math.min(due, absenceEndsAt(history) ?? due);
  }
}
