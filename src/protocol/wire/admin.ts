// The shapes of the operator's routes. It holds types alone, so that a client needs no schema library.
import type { TournamentStatus } from "../../competition/tournament.ts";
import type { Pair } from "../../domain/game/seat.ts";
import type { PresetName } from "../../domain/rules/presets.ts";

/** Which rows of a list to give. */
export interface ListQuery {
  /** Keeps the rows that have this text in a name or a handle, without regard to case. */
  readonly q?: string;
  readonly limit?: number;
  /** The `next` of the page before. */
  readonly before?: string;
}

interface Paged {
  /** `null` on the last page. A search reads only so many rows at a time, so a short page need not be the last. */
  readonly next: string | null;
}

export interface GameRow {
  readonly id: string;
  readonly preset: PresetName;
  readonly createdAt: string;
  readonly finishedAt: string | null;
  readonly seats: Pair<{ readonly name: string; readonly player: string | null } | null>;
}

export interface PlayerRow {
  readonly handle: string;
  readonly name: string;
  readonly bot: boolean;
  readonly createdAt: string;
  readonly banned: boolean;
  readonly userId: string | null;
}

export interface TournamentRow {
  readonly id: string;
  readonly name: string;
  readonly organizer: string;
  readonly status: TournamentStatus;
  readonly createdAt: string;
}

export interface GameList extends Paged {
  readonly games: readonly GameRow[];
}

export interface PlayerList extends Paged {
  readonly players: readonly PlayerRow[];
}

export interface TournamentList extends Paged {
  readonly tournaments: readonly TournamentRow[];
}

export interface DayUsage {
  /** In UTC, as `YYYY-MM-DD`. */
  readonly day: string;
  /** The games that began. */
  readonly games: number;
  readonly finished: number;
  /** In the games that finished. */
  readonly shots: number;
  /** Those who registered. */
  readonly players: number;
  /** An estimate of the rows that were written. A game's moves count on the day when it ends. */
  readonly rows: number;
}

export interface AddressUsage {
  readonly address: string;
  readonly games: number;
}

export interface UsageReply {
  /** The last 90 days on which anything happened, newest first. */
  readonly days: readonly DayUsage[];
  /** Today's 20 busiest. */
  readonly addresses: readonly AddressUsage[];
}

export interface BansReply {
  readonly players: readonly string[];
  readonly addresses: readonly string[];
}

export interface SettingsReply {
  readonly settings: {
    readonly RETENTION_DAYS: number;
    readonly MAX_WAIT_SECONDS: number;
    /** `null` allows every origin. */
    readonly ALLOWED_ORIGINS: readonly string[] | null;
    readonly WEBHOOK_HOSTS: readonly string[];
    readonly BLOCKED_WORDS: readonly string[];
    /** `null` is no limit. */
    readonly DAILY_GAMES: number | null;
    /** Whether it is set. */
    readonly CREATE_KEY: boolean;
    /** Whether the rate limit is bound. */
    readonly NEW_GAMES: boolean;
  };
  /** What is unsafe about them, in words. */
  readonly warnings: readonly { readonly setting: string; readonly detail: string }[];
}

/** The kinds of object that a backup holds. */
export type ObjectKind = "game" | "tournament" | "player" | "ladder" | "puzzle" | "directory";

export interface InventoryReply {
  readonly counts: Readonly<Record<ObjectKind, number>>;
  /** False if objects from before the directory may be missing, as each is listed only from its next use. */
  readonly complete: boolean;
}

export interface ObjectList {
  /** Oldest first. */
  readonly ids: readonly string[];
  /** Send it as `after`, until it is `null`. */
  readonly next: string | null;
}

export type Cell = string | number | null;

/** All that one object stores, in the format of the release that stored it. */
export interface ObjectDump {
  /** The statements that make its tables and indexes. */
  readonly schema: readonly string[];
  readonly tables: Readonly<Record<string, readonly (readonly Cell[])[]>>;
  readonly values: Readonly<Record<string, unknown>>;
}

/** A restore loads every object, then resumes each, and is then done. */
export type RestoreStage = "loading" | "resuming" | "done";

export interface RestoreReply {
  readonly stage: RestoreStage;
}

export interface AdminReplies {
  GameList: GameList;
  PlayerList: PlayerList;
  TournamentList: TournamentList;
  UsageReply: UsageReply;
  BansReply: BansReply;
  SettingsReply: SettingsReply;
  InventoryReply: InventoryReply;
  ObjectList: ObjectList;
  ObjectDump: ObjectDump;
  RestoreReply: RestoreReply;
}
