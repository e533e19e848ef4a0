import { formatTime } from "../../domain/time.ts";
import { operatorSettings } from "../../platform/operator.ts";
import { MAX_RESULTS_KEPT } from "../../protocol/limits.ts";
import type { GamesMessage } from "../../protocol/player-wire.ts";
import { CLOSE_GONE } from "../../protocol/socket-codes.ts";
import type { Env } from "../env.ts";
import type { GameNews } from "../game/rpc.ts";
import type { Delivery } from "../shared/courier.ts";
import type { ObjectContext } from "../shared/object-context.ts";
import type { OutboxEntry } from "../shared/outbox.ts";
import { StoredState } from "../shared/stored-state.ts";
import { webhookDeliveries } from "../shared/webhook.ts";
import { Attempts } from "./attempts.ts";
import { deletionEntries, tombstoneOf, withHoldersOf } from "./deletion.ts";
import { shownGames, withNews } from "./game-list.ts";
import { RECEIPTS_TABLE, Receipts } from "./receipts.ts";
import { RESULTS_TABLE, Results } from "./results.ts";
import type { DeletedPlayer, PlayerState } from "./state.ts";

/** A player's followers all count as one seat. */
export const OWNER = 0;

/** One player's storage. Every change goes through it, so that their sockets, long polls and webhook hear of each. */
export class PlayerStore {
  readonly env: Env;
  readonly context: ObjectContext;
  readonly results: Results;
  readonly receipts: Receipts;
  readonly attempts: Attempts;
  readonly #sql: SqlStorage;
  readonly #stored: StoredState<PlayerState | DeletedPlayer>;
  #isAwake = false;

  constructor(context: ObjectContext) {
    const { env, storage } = context;
    this.env = env;
    this.context = context;
    this.#sql = storage.sql;
    this.results = new Results(this.#sql);
    this.receipts = new Receipts(this.#sql);
    this.attempts = new Attempts(this.#sql, () => operatorSettings(env).retentionMs);
    this.#stored = new StoredState(storage, { tables: [RESULTS_TABLE, RECEIPTS_TABLE], migrations: [] });
  }

  /** `null` for a handle that is free, or whose player is deleted. */
  get player(): PlayerState | null {
    const state = this.#stored.read();
    return state && !("deletedAt" in state) ? state : null;
  }

  get isTaken(): boolean {
    return this.#stored.read() !== null;
  }

  /** The first request after a sleep takes up any delivery that a lost alarm left undone. */
  wake(): void {
    if (this.#isAwake || !this.isTaken) return;
    this.#isAwake = true;
    void this.context.sendPending();
  }

  /** Writes, then remembers, then tells the followers. `next` must come from `player` with no await since. */
  save(next: PlayerState, alongside?: () => void): void {
    const before = this.player;
    const isNewList = before?.list.version !== next.list.version;
    this.#stored.save(isNewList ? { ...next, listChangedAt: Date.now() } : next, alongside);
    if (before && before.keyHash !== next.keyHash) this.context.sockets.closeAll(CLOSE_GONE, "Key replaced");
    if (next.webhook) void this.context.sendPending();
    if (!isNewList) return;
    this.context.sockets.broadcast(() => gamesMessage(next));
    this.context.polls.announce(next.list.version, READ_AGAIN);
  }

  /** The same news may come twice, late or out of order. */
  receiveNews(news: GameNews): void {
    const { player } = this;
    const { result, rating, token } = news;
    if (!player) {
      // A game that was still going at the deletion leaves the name in one more result.
      if (result) this.#updateTombstone((old) => (old.byOperator ? withHoldersOf(old, [result]) : old));
      return;
    }
    const list = withNews(player.list, news);
    if (!result || token === null || this.results.has(result)) {
      if (list !== player.list) this.save({ ...player, list });
      return;
    }
    const isNewest = rating && rating.games > (player.ratings[result.preset]?.games ?? 0);
    const next = {
      ...player,
      // It rises even if the game has left the list already, so that whoever waits for the result hears of it.
      list: { ...list, version: player.list.version + 1 },
      ratings: isNewest ? { ...player.ratings, [result.preset]: rating } : player.ratings,
      resultCount: Math.min(MAX_RESULTS_KEPT, player.resultCount + 1),
    };
    this.save(next, () => {
      this.results.add(result, token);
      if (player.resultCount === MAX_RESULTS_KEPT) this.results.dropOldest();
    });
  }

  delete(player: PlayerState, byOperator: boolean): void {
    this.#stored.save(
      tombstoneOf(player, byOperator, () => this.results.all()),
      () => this.#sql.exec("DROP TABLE results; DROP TABLE receipts; DROP TABLE IF EXISTS deleted_opponents"),
    );
    this.context.sockets.closeAll(CLOSE_GONE, "Player deleted");
    void this.context.sendPending();
  }

  #updateTombstone(change: (tombstone: DeletedPlayer) => DeletedPlayer): void {
    const state = this.#stored.read();
    if (!state || !("deletedAt" in state)) return;
    const next = change(state);
    if (next === state) return;
    this.#stored.save(next);
    void this.context.sendPending();
  }

  outboxEntries(): OutboxEntry[] {
    const state = this.#stored.read();
    if (!state || !("deletedAt" in state)) return [];
    const { env, attempts } = this;
    return deletionEntries(state, { env, attempts, update: (change) => this.#updateTombstone(change) });
  }

  deliveries(): Delivery[] {
    if (!this.player) return [];
    const { handle, list, createdAt, listChangedAt = createdAt } = this.player;
    const { version } = list;
    const timestamp = formatTime(listChangedAt);
    return webhookDeliveries({
      env: this.env,
      name: "webhook",
      version,
      read: () => this.player?.webhook,
      save: (webhook) => this.player && this.#stored.save({ ...this.player, webhook }),
      message: () => ({ version, timestamp, type: "games.updated", data: { player: handle, version } }),
    });
  }
}

/** A list is read from its rooms, which a poll's socket cannot wait for, so the Worker is left to read it. */
export const READ_AGAIN = (): string => "";

export function gamesMessage({ list, runner }: PlayerState): string {
  const ids = shownGames(list).map(({ game }) => game);
  return JSON.stringify({ type: "games", version: list.version, ids, runner: runner ?? null } satisfies GamesMessage);
}
