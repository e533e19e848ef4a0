import { handleId } from "../../competition/handles.ts";
import { accept, refuse } from "../../domain/result.ts";
import { type Json, toJson } from "../../protocol/json.ts";
import type { CallResult } from "../../protocol/problems.ts";
import type { HallMessage, HallReply } from "../../protocol/wire/hall.ts";
import type { ObjectContext } from "../shared/object-context.ts";
import type { SocketRequest } from "../shared/socket-request.ts";
import { StoredState } from "../shared/stored-state.ts";
import type { Listing } from "./rpc.ts";

const SHOWN = 50;
/** Past this many sockets, pages read the hall every few seconds instead. */
const MAX_PAGES = 5000;
const MAX_WAITING_EACH = 3;
/** Every page reads the hall when it is told of a change, so changes that come closer than this are told as one. */
const ANNOUNCE_GAP_MS = 750;
/** How long a place is kept for a game whose room has yet to be heard from. */
const RESERVATION_MS = 30_000;
/** For how many changes a game that has ended is remembered, so that news which comes late does not list it again. */
const ENDED_KEPT_FOR = 10_000;

/** In the order that a game passes them. News of a stage that it has reached already is old. */
const STAGES: readonly Listing["stage"][] = ["waiting", "playing", "ended"];
const [WAITING, PLAYING, ENDED] = STAGES.keys();

const TABLES = [
  // `host` is set only while the game waits. `since` is the version at which it reached its stage.
  "CREATE TABLE games (id TEXT PRIMARY KEY, stage INTEGER NOT NULL, since INTEGER NOT NULL, host TEXT, json TEXT) WITHOUT ROWID",
  "CREATE INDEX games_by_stage ON games (stage, since)",
  "CREATE INDEX games_by_host ON games (host) WHERE host IS NOT NULL",
];

/** The listed games. Their rooms are the truth, and tell the hall when a game begins to wait, starts and ends. */
export class Hall {
  readonly #context: ObjectContext;
  readonly #store: StoredState<{ readonly version: number }>;
  /** By game. They are only in memory, since a room's news follows within moments. */
  readonly #reservations = new Map<string, { readonly host: string; readonly until: number }>();
  #reply: Json<HallReply> | null = null;
  #announcedAt = 0;
  #isAnnouncementDue = false;

  constructor(context: ObjectContext) {
    this.#context = context;
    this.#store = new StoredState(context.storage, { tables: TABLES, migrations: [] });
  }

  read(): Json<HallReply> {
    this.#reply ??=
      `{"version":${this.#version},"waiting":[${this.#newest(WAITING)}],"playing":[${this.#newest(PLAYING)}]}` as Json<HallReply>;
    return this.#reply;
  }

  listen(wanted: SocketRequest): CallResult<Response> {
    return this.#context.sockets.accept(null, wanted, this.#message(), MAX_PAGES);
  }

  reserve(host: string, id: string): CallResult<null> {
    for (const [game, { until }] of this.#reservations) if (until <= Date.now()) this.#reservations.delete(game);
    if (this.#stageOf(id) >= WAITING || this.#reservations.has(id)) return accept(null);
    const stored = this.#store.rows("SELECT id FROM games WHERE host = ?", host);
    const reserved = [...this.#reservations.values()].filter((each) => each.host === host);
    if (stored.length + reserved.length >= MAX_WAITING_EACH) {
      const detail = `You have ${MAX_WAITING_EACH} games waiting in the hall already. Cancel one, or wait for somebody to join.`;
      return refuse("not_allowed", detail, "listed");
    }
    this.#reservations.set(id, { host, until: Date.now() + RESERVATION_MS });
    return accept(null);
  }

  release(id: string): CallResult<null> {
    this.#reservations.delete(id);
    return accept(null);
  }

  receive(listing: Listing): CallResult<null> {
    const { id } = listing.game;
    const stage = STAGES.indexOf(listing.stage);
    if (stage <= this.#stageOf(id)) return accept(null);
    const host = listing.stage === "waiting" ? this.#hostOf(id, listing.game.player) : null;
    const json = stage === ENDED ? null : JSON.stringify(listing.game);
    const version = this.#version + 1;
    this.#store.save({ version }, () => {
      const { sql } = this.#store;
      sql.exec("DELETE FROM games WHERE stage = ? AND since < ?", ENDED, version - ENDED_KEPT_FOR);
      sql.exec("INSERT OR REPLACE INTO games VALUES (?, ?, ?, ?, ?)", id, stage, version, host, json);
    });
    this.#reservations.delete(id);
    this.#reply = null;
    this.#announce();
    return accept(null);
  }

  get #version(): number {
    return this.#store.read()?.version ?? 0;
  }

  /** -1 for a game that the hall has not heard of. */
  #stageOf(id: string): number {
    return this.#store.rows<{ stage: number }>("SELECT stage FROM games WHERE id = ?", id).at(0)?.stage ?? -1;
  }

  #hostOf(id: string, player: string | null): string | null {
    return player === null ? (this.#reservations.get(id)?.host ?? null) : handleId(player);
  }

  #newest(stage: number): string {
    const query = "SELECT json FROM games WHERE stage = ? ORDER BY since DESC LIMIT ?";
    return this.#store
      .rows<{ json: string }>(query, stage, SHOWN)
      .map(({ json }) => json)
      .join();
  }

  #message(): string {
    return toJson<HallMessage>({ type: "hall", version: this.#version });
  }

  /** A timer is enough here. Whatever ends the object before it fires drops the sockets too, and pages then read afresh. */
  #announce(): void {
    if (this.#isAnnouncementDue) return;
    this.#isAnnouncementDue = true;
    const announce = (): void => {
      this.#isAnnouncementDue = false;
      this.#announcedAt = Date.now();
      this.#context.sockets.broadcast(() => this.#message());
    };
    setTimeout(announce, Math.max(0, this.#announcedAt + ANNOUNCE_GAP_MS - Date.now()));
  }
}
