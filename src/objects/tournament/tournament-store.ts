import type { GameResult } from "../../competition/game-result.ts";
import { DELETED_PLAYER } from "../../competition/handles.ts";
import { isDeleted, type TournamentState, type TournamentView } from "../../competition/tournament.ts";
import { newTournament } from "../../competition/tournaments/commands.ts";
import { liveGames, withNextGames, withResult } from "../../competition/tournaments/games.ts";
import { viewOfTournament } from "../../competition/tournaments/view.ts";
import { operatorSettings } from "../../platform/operator.ts";
import { newSecret } from "../../platform/secrets.ts";
import { type Json, toJson } from "../../protocol/json.ts";
import type { CallResult } from "../../protocol/problems.ts";
import { CLOSE_GONE } from "../../protocol/socket-codes.ts";
import type { TournamentMessage, TournamentReply } from "../../protocol/wire/tournaments.ts";
import { callRoom, newGameId } from "../calls.ts";
import type { TournamentEntry } from "../directory/rpc.ts";
import type { Env } from "../env.ts";
import type { ObjectContext } from "../shared/object-context.ts";
import type { OutboxEntry } from "../shared/outbox.ts";
import { migrateState, StoredState } from "../shared/stored-state.ts";
import { addResult, RESULT_TABLES } from "./results.ts";
import { concedeFor, leaverIn, openRoom } from "./rooms.ts";
import type { NewTournament } from "./rpc.ts";
import { fromFormat1, fromFormat2, type StoredTournament } from "./state.ts";

/** When a running tournament has heard nothing for this long, it looks at its games. */
const CHECK_MS = { least: 60_000, most: 3_600_000 };

/** One tournament's storage. Every change goes through it, so that it opens the next games and tells the followers. */
export class TournamentStore {
  readonly #context: ObjectContext;
  readonly #id: string;
  readonly #env: Env;
  readonly #stored: StoredState<StoredTournament>;
  /** The games that it has conceded for somebody. Conceding twice does no harm, so this is not stored. */
  readonly #conceded = new Set<string>();
  #isAwake = false;

  constructor(context: ObjectContext) {
    this.#context = context;
    this.#id = context.id;
    this.#env = context.env;
    this.#stored = new StoredState(context.storage, {
      tables: RESULT_TABLES,
      migrations: [fromFormat1, fromFormat2].map(migrateState),
    });
  }

  /** Whether anything is stored, readable or not. */
  exists(): boolean {
    return this.#stored.exists();
  }

  /** `null` if there is none. On waking, it takes up what a crash or a lost alarm left undone. */
  current(): StoredTournament | null {
    const state = this.#stored.read();
    if (state && !this.#isAwake) this.#carryOn(state);
    return state;
  }

  begin({ settings, organizer, organizerName = organizer, inviteHash }: NewTournament): StoredTournament {
    return this.#save({
      tournament: newTournament(settings, { handle: organizer, name: organizerName }),
      inviteHash,
      salt: newSecret(),
      createdAt: Date.now(),
      changedAt: Date.now(),
      unopened: {},
    });
  }

  /** Stores a change together with the games that it lets begin. `state` must come from `current` with no await since. */
  commit(
    state: StoredTournament,
    change: (next: TournamentState) => TournamentState,
    alongside?: () => void,
  ): StoredTournament {
    const before = state.tournament;
    const tournament = withNextGames(change({ ...before, version: before.version + 1 }), () => newGameId(this.#env));
    const changedAt = Date.now();
    const waiting = tournament.live.filter((game) => game.since === tournament.version || game.id in state.unopened);
    const unopened = Object.fromEntries(waiting.map(({ id }) => [id, state.unopened[id] ?? changedAt]));
    return this.#save({ ...state, tournament, changedAt, unopened }, alongside);
  }

  /** Runs synchronous work for a player's object. Opening a game would call that player back, so the alarm does it. */
  withoutCallingPlayers<T>(work: () => T): T {
    const result = this.#context.outbox.withoutCalling(() => true, work);
    if (this.outboxEntries().length > 0) this.#context.alarm.ringBy(Date.now());
    return result;
  }

  /** A game that is not live has been counted already, or no longer counts. */
  count(id: string, result: GameResult | null): void {
    const state = this.current();
    const game = state?.tournament.live.find((each) => each.id === id);
    if (!state || !game) return;
    this.commit(
      state,
      (next) => withResult(next, game, result),
      () => result && addResult(this.#stored.sql, state.tournament.played + 1, result),
    );
  }

  view({ tournament, unopened }: StoredTournament): TournamentView {
    return viewOfTournament(tournament, this.#id, (game) => !(game in unopened));
  }

  reply(state: StoredTournament): Json<TournamentReply> {
    return toJson({ tournament: this.view(state) });
  }

  message({ tournament: { version, status } }: StoredTournament): string {
    return JSON.stringify({ type: "tournament", version, status } satisfies TournamentMessage);
  }

  directoryEntry(): TournamentEntry | null {
    const state = this.#stored.read();
    if (!state) return null;
    const { settings, status, organizer } = state.tournament;
    const shown = isDeleted(state.tournament, organizer.handle) ? DELETED_PLAYER : organizer.handle;
    return {
      kind: "tournament",
      id: this.#id,
      createdAt: state.createdAt,
      name: settings.name,
      organizer: shown,
      status,
    };
  }

  /** A backup takes the rooms first, so it may lack those of the newest games. Opening one that is there does no harm. */
  reopenGames(): void {
    const state = this.#stored.read();
    const unopened = Object.fromEntries(state?.tournament.live.map(({ id }) => [id, Date.now()]) ?? []);
    if (state) this.#stored.save({ ...state, unopened });
  }

  /** The alarm's work. */
  async ring(): Promise<void> {
    const state = this.#stored.read();
    if (!state) return;
    this.#isAwake = true;
    const isDue = Date.now() >= state.changedAt + this.#restMs(state);
    if (isDue && state.tournament.status !== "running") return this.erase();
    this.#context.alarm.ringBy((isDue ? Date.now() : state.changedAt) + this.#restMs(state));
    await this.#context.outbox.flush();
    if (isDue)
      await Promise.all(
        state.tournament.live.filter(({ id }) => !(id in state.unopened)).map(({ id }) => this.#check(id)),
      );
  }

  async erase(): Promise<void> {
    await this.#context.erase(() => this.#stored.forget());
    this.#context.sockets.closeAll(CLOSE_GONE, "Tournament deleted");
  }

  #save(state: StoredTournament, alongside?: () => void): StoredTournament {
    this.#stored.save(state, alongside);
    this.#carryOn(state);
    this.#context.sockets.broadcast(() => this.message(state));
    this.#context.polls.announce(state.tournament.version, () => this.reply(state));
    return state;
  }

  #carryOn(state: StoredTournament): void {
    this.#isAwake = true;
    void this.#context.outbox.flush();
    this.#context.alarm.ringBy(state.changedAt + this.#restMs(state));
  }

  /** How long after its last change it must act on its own: to look at its games, or else to expire. */
  #restMs({ tournament: { status, settings } }: StoredTournament): number {
    if (status !== "running") return operatorSettings(this.#env).retentionMs;
    return Math.min(CHECK_MS.most, Math.max(CHECK_MS.least, 2000 * (settings.rules.turnSeconds ?? 0)));
  }

  /** Reading a room makes it settle its clock and send its news. A room that is gone never will, so nobody wins there. */
  async #check(id: string): Promise<void> {
    const summary = await callRoom(this.#env, id, "repeatable", (room) => room.summary(undefined));
    if (!summary.ok && summary.code === "not_found") this.count(id, null);
  }

  outboxEntries(): OutboxEntry[] {
    const state = this.#stored.read();
    if (!state) return [];
    return liveGames(state.tournament).flatMap((game): OutboxEntry[] => {
      const { id } = game;
      const since = state.unopened[id];
      if (since !== undefined) {
        const send = (): Promise<CallResult<unknown>> => openRoom(this.#env, this.#id, state, game);
        return [{ name: id, since, send, acknowledge: () => this.#noteOpened(id) }];
      }
      const leaver = this.#conceded.has(id) ? null : leaverIn(state.tournament, game);
      if (leaver === null) return [];
      const send = (): Promise<CallResult<unknown>> => concedeFor(this.#env, state, id, leaver);
      return [{ name: id, since: state.changedAt, send, acknowledge: () => void this.#conceded.add(id) }];
    });
  }

  #noteOpened(id: string): void {
    const state = this.#stored.read();
    if (!state || !(id in state.unopened)) return;
    const { [id]: _, ...unopened } = state.unopened;
    this.commit({ ...state, unopened }, (next) => next);
  }
}
