import { decideTimeout } from "../../domain/game/decide.ts";
import type { GameView, Viewer } from "../../domain/game/view.ts";
import { viewOf } from "../../domain/game/view.ts";
import { operatorSettings } from "../../platform/operator.ts";
import { type Json, toJson, withGame } from "../../protocol/json.ts";
import { CLOSE_GONE } from "../../protocol/socket-codes.ts";
import type { ServerMessage } from "../../protocol/wire.ts";
import { Alarm } from "../alarm.ts";
import type { Env } from "../env.ts";
import { Outbox, type OutboxEntry } from "../outbox.ts";
import { Polls } from "../polls.ts";
import { Sockets } from "../sockets.ts";
import { type History, WritableHistory } from "./history.ts";
import { type Entry, Log } from "./log.ts";
import { tell } from "./news.ts";

/** A game with the usual clock has an alarm within this already. */
const PATIENCE_MS = 60_000;

/** Keeps one game's log, its history, its alarm and its followers in agreement. Every change goes through `commit`. */
export class StoredGame {
  readonly id: string;
  readonly env: Env;
  readonly sockets: Sockets;
  readonly polls = new Polls();
  readonly alarm: Alarm;
  readonly outbox: Outbox;
  readonly #log: Log;
  #history: WritableHistory | null = null;

  constructor(state: DurableObjectState, env: Env) {
    this.id = state.id.toString();
    this.env = env;
    this.sockets = new Sockets(state);
    this.alarm = new Alarm(state, { game: this.id });
    this.outbox = new Outbox(this.alarm, { game: this.id }, () => this.#untold(), PATIENCE_MS);
    this.#log = new Log(state.storage);
  }

  /** The game as of now, or `null` if there is none. The alarm can be late or lost, so every caller settles the clock. */
  current(): History | null {
    const history = this.#history ?? this.#load();
    if (!history || history.deleted) return null;
    const { deadline } = history.game;
    if (deadline !== null && Date.now() >= deadline)
      this.commit({ time: deadline, facts: decideTimeout(history.game, deadline) });
    this.alarm.ringBy(this.#dueAt(history));
    return history;
  }

  /**
   * Writes an entry, then remembers it, then tells the followers, apart from `sender`, who gets a result instead.
   * The caller must not have awaited since `current`, or another command could have come between.
   */
  commit(entry: Entry, sender?: WebSocket): History {
    // A setting that cannot be read must throw before anything is written.
    operatorSettings(this.env);
    const after = this.#history?.game.version ?? 0;
    const news = this.#history?.news ?? 0;
    if (this.#history) {
      this.#log.append(entry);
      this.#history.record(entry);
    } else {
      this.#log.start(entry);
      this.#history = new WritableHistory([entry]);
    }
    const history = this.#history;
    if (!history.deleted) this.alarm.ringBy(this.#dueAt(history));
    if (history.news > news) void this.outbox.flush();
    if (entry.facts.length > 0) {
      this.sockets.broadcast((viewer) => this.update(history, viewer, after), sender);
      this.polls.announce(history.game.version);
    }
    return history;
  }

  view({ game }: History, viewer: Viewer): Json<GameView> {
    return toJson(viewOf(game, viewer, this.id, Date.now()));
  }

  update(history: History, viewer: Viewer, after: number): Json<ServerMessage> {
    return withGame({ type: "update", events: history.eventsAfter(after) } as const, this.view(history, viewer));
  }

  /** It is gone for its callers, but has yet to tell other objects so. */
  get isDeleted(): boolean {
    return this.#history?.deleted ?? false;
  }

  /** The alarm's work. One that rings early is set again by `current`. */
  async ring(): Promise<void> {
    const history = this.current();
    if (this.isDeleted || (history && Date.now() >= this.#dueAt(history))) await this.#delete();
    await this.outbox.flush();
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

  /** A room is not erased with news untold. */
  async #delete(): Promise<void> {
    const history = this.#history;
    if (history?.accounts.some(Boolean) && !history.deleted)
      this.commit({ time: Date.now(), facts: [], deleted: true });
    if (!history || history.told === history.news) {
      this.#history = null;
      await this.alarm.eraseObject();
    }
    this.sockets.closeAll(CLOSE_GONE, "Game deleted");
    this.polls.endAll();
  }

  #load(): WritableHistory | null {
    const entries = this.#log.read();
    this.#history = entries.length > 0 ? new WritableHistory(entries) : null;
    void this.outbox.flush();
    return this.#history;
  }

  #untold(): OutboxEntry[] {
    const history = this.#history;
    if (!history || history.told === history.news) return [];
    const { news: told, untoldSince: since } = history;
    const acknowledge = async (): Promise<void> => {
      this.commit({ time: Date.now(), facts: [], told });
      if (history.deleted) await this.#delete();
    };
    return [{ name: "news", since, send: () => tell(this.env, history, this.id), acknowledge }];
  }

  /** When the room must next act on its own: at its deadline, or else when it expires. */
  #dueAt({ game, changedAt }: History): number {
    return game.deadline ?? changedAt + operatorSettings(this.env).retentionMs;
  }
}
