// What the directory is told and asked. It is several objects of one class, each with one of these roles.
import type { GameResult } from "../../competition/game-result.ts";
import type { TournamentStatus } from "../../competition/tournament.ts";
import type { Pair } from "../../domain/game/seat.ts";
import type { PresetName } from "../../domain/rules/presets.ts";
import type { Json } from "../../protocol/json.ts";
import type { CallResult } from "../../protocol/problems.ts";
import type { GameRow, RestoreStage, UsageReply } from "../../protocol/wire/admin.ts";
import type { WebhookReply, WebhookRequest } from "../../protocol/wire/webhooks.ts";

/** These name objects, so they and the number of shards belong to the storage format. */
export const SHARDS = ["0", "1", "2", "3", "4", "5", "6", "7"].map((number) => `shard-${number}` as const);
export type DirectoryPart = (typeof SHARDS)[number] | "policy" | "webhook" | "restore";

interface Listed<Kind extends string> {
  readonly kind: Kind;
  /** What the object is called by: a game's or a tournament's id, a handle, or a puzzle's name, preset and day. */
  readonly id: string;
  readonly createdAt: number;
  /** It is deleted, but still stores something. So it is in backups, and in no list. */
  readonly hidden?: boolean;
}

export interface GameEnd {
  readonly finishedAt: number;
  readonly shots: number;
  /** The entries of its log. */
  readonly rows: number;
  /** With the changes of rating. `null` unless both seats were taken. */
  readonly result: GameResult | null;
  readonly userIds: Pair<string | null>;
}

export interface GameEntry extends Listed<"game"> {
  readonly preset: PresetName;
  readonly seats: GameRow["seats"];
  /** `null` until the game has ended, and has been rated if it is to be. */
  readonly end: GameEnd | null;
}

export interface PlayerEntry extends Listed<"player"> {
  readonly name: string;
  readonly bot: boolean;
  readonly banned: boolean;
  readonly userId: string | null;
}

export interface TournamentEntry extends Listed<"tournament"> {
  readonly name: string;
  readonly organizer: string;
  readonly status: TournamentStatus;
}

/** What an object tells the directory of itself. It is the whole state, so only the newest has to arrive. */
export type DirectoryEntry = GameEntry | PlayerEntry | TournamentEntry | Listed<"puzzle">;

export type EntryKind = DirectoryEntry["kind"];

/** What an object says before it is erased. It has no last entry if its store cannot be read. */
export interface Farewell {
  readonly kind: string;
  readonly id: string;
  readonly last: DirectoryEntry | null;
}

/** A place is an entry's time and id as text, which sorts by age. It is the cursor of every list. */
export interface Placed<Item> {
  readonly place: string;
  readonly item: Item;
}

export interface ShardPage<Item> {
  readonly rows: readonly Placed<Item>[];
  /** How far the shard has looked, or `null` if it has no more. */
  readonly reached: string | null;
}

/** A request's games, which are counted against its address. */
export interface Charge {
  /** The same for a repeat of the request. */
  readonly ticket: string;
  readonly address: string;
  readonly games: number;
}

/** The lists and the usage of the objects and addresses whose hash falls to this shard. Every method is safe to repeat. */
interface ShardRpc {
  /** Answers whether the operator's webhook is set. */
  record(entry: DirectoryEntry, sentAt: number): Promise<CallResult<boolean>>;
  strike(farewell: Farewell, sentAt: number): Promise<CallResult<null>>;
  /** Newest first, as the operator sees them. */
  search(kind: EntryKind, text: string, limit: number, before?: string): Promise<CallResult<ShardPage<object>>>;
  /** Oldest first, hidden ones included. */
  ids(kind: EntryKind, limit: number, after?: string): Promise<CallResult<ShardPage<string>>>;
  count(): Promise<CallResult<Partial<Record<EntryKind, number>>>>;
  isInUse(): Promise<CallResult<boolean>>;
  bannedPlayers(): Promise<CallResult<string[]>>;
  usage(): Promise<CallResult<UsageReply>>;
  /** Sets games aside within the address's limit for today, and answers with how many were left before that. */
  reserveGames(charge: Charge, limit: number): Promise<CallResult<{ isReserved: boolean; left: number }>>;
  settleGames(charge: Charge, hasStarted: boolean): Promise<CallResult<null>>;
  forwardResults(isWanted: boolean): Promise<CallResult<null>>;
}

/** What every Worker has to know, and caches. */
export interface Policy {
  readonly bannedAddresses: readonly string[];
  readonly secrets: Readonly<Record<string, string>>;
}

interface PolicyRpc {
  readPolicy(): Promise<CallResult<Policy>>;
  setAddressBanned(address: string, isBanned: boolean): Promise<CallResult<null>>;
  /** Answers with the first value that was ever given under this name. */
  keepSecret(name: string, candidate: string): Promise<CallResult<string>>;
}

interface WebhookRpc {
  putWebhook(request: WebhookRequest): Promise<CallResult<Json<WebhookReply>>>;
  readWebhook(): Promise<CallResult<Json<WebhookReply>>>;
  deleteWebhook(): Promise<CallResult<null>>;
  queueResult(end: GameEnd): Promise<CallResult<null>>;
}

interface RestoreRpc {
  /** Answers with the stage that the restore is then at. */
  advanceRestore(backup: string, stage: RestoreStage): Promise<CallResult<RestoreStage>>;
  checkRestore(backup: string, stage: RestoreStage): Promise<CallResult<null>>;
}

export interface DirectoryRpc extends ShardRpc, PolicyRpc, WebhookRpc, RestoreRpc {}
