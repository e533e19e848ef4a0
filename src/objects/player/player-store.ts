import { RATED_PRESETS } from "../../competition/level-ratings.ts";
import { MAX_RESULTS_KEPT } from "../../protocol/limits.ts";
import type { GamesMessage } from "../../protocol/player-wire.ts";
import { CLOSE_GONE } from "../../protocol/socket-codes.ts";
import { Alarm } from "../alarm.ts";
import { callLadder, callTournament } from "../calls.ts";
import type { Env } from "../env.ts";
import type { GameNews } from "../game/rpc.ts";
import { allOf, Outbox, type OutboxEntry, unlessGone } from "../outbox.ts";
import { Polls } from "../polls.ts";
import { Sockets } from "../sockets.ts";
import { StoredState } from "../stored-state.ts";
import { shownGames, withNews } from "./game-list.ts";
import { RECEIPTS_TABLE, Receipts } from "./receipts.ts";
import { RESULTS_TABLE, Results } from "./results.ts";
import { type DeletedPlayer, FORMAT, type PlayerState } from "./state.ts";

/** A player's followers all count as one seat. */
export const OWNER = 0;

/** Keeps one player's stored state and their followers in agreement. */
export class PlayerStore {
  readonly env: Env;
  readonly sockets: Sockets;
  readonly polls = new Polls();
  readonly alarm: Alarm;
  readonly outbox: Outbox;
  readonly results: Results;
  readonly receipts: Receipts;
  readonly #sql: SqlStorage;
  readonly #stored: StoredState<PlayerState | DeletedPlayer>;

  constructor(state: DurableObjectState, env: Env) {
    const where = { player: state.id.name ?? "" };
    this.env = env;
    this.sockets = new Sockets(state);
    this.alarm = new Alarm(state, where);
    this.outbox = new Outbox(this.alarm, where, () => this.#untold());
    this.#sql = state.storage.sql;
    this.results = new Results(this.#sql);
    this.receipts = new Receipts(this.#sql);
    this.#stored = new StoredState(state.storage, FORMAT, [RESULTS_TABLE, RECEIPTS_TABLE]);
  }

  /** `null` for a handle that is free, or whose player is deleted. */
  get player(): PlayerState | null {
    const state = this.#stored.read();
    return state && !("deletedAt" in state) ? state : null;
  }

  get isTaken(): boolean {
    return this.#stored.read() !== null;
  }

  /** Writes, then remembers, then tells the followers. `next` must come from `player` with no await since. */
  save(next: PlayerState, alongside?: () => void): void {
    const before = this.player;
    this.#stored.save(next, alongside);
    if (before && before.keyHash !== next.keyHash) this.#dismissFollowers("Key replaced");
    if (before?.list.version === next.list.version) return;
    this.sockets.broadcast(() => gamesMessage(next));
    this.polls.announce(next.list.version);
  }

  /** Takes news twice, late or out of order. */
  hear(news: GameNews): void {
    const { player } = this;
    if (!player) return;
    const { result, rating, token } = news;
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

  delete({ handle, tournaments }: PlayerState): void {
    // Every ladder is told, since a game that is still going may be the player's first there.
    const untold = {
      ladders: RATED_PRESETS,
      tournaments: tournaments.filter(({ finished }) => !finished).map(({ id }) => id),
    };
    this.#stored.save({ handle, deletedAt: Date.now(), untold }, () =>
      this.#sql.exec("DROP TABLE results; DROP TABLE receipts"),
    );
    this.#dismissFollowers("Player deleted");
    void this.outbox.flush();
  }

  #dismissFollowers(reason: string): void {
    this.sockets.closeAll(CLOSE_GONE, reason);
    this.polls.endAll();
  }

  #untold(): OutboxEntry[] {
    const state = this.#stored.read();
    if (!state || !("deletedAt" in state) || !state.untold) return [];
    const { handle, untold, deletedAt: since } = state;
    const send = (): ReturnType<typeof allOf> =>
      allOf([
        ...untold.ladders.map((preset) => callLadder(this.env, preset, (ladder) => ladder.forget(handle))),
        ...untold.tournaments.map((id) =>
          unlessGone(callTournament(this.env, id, (object) => object.command(handle, { type: "forget" }))),
        ),
      ]);
    return [{ name: "deletion", since, send, acknowledge: () => this.#stored.save({ ...state, untold: null }) }];
  }
}

export function gamesMessage({ list, runner }: PlayerState): string {
  const ids = shownGames(list).map(({ game }) => game);
  return JSON.stringify({ type: "games", version: list.version, ids, runner: runner ?? null } satisfies GamesMessage);
}
