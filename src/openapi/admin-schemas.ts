// The replies of the operator's routes, and those in which the server speaks of itself.
import * as z from "zod";
import { TOURNAMENT_STATUSES } from "../competition/tournament.ts";
import { PRESET_NAMES } from "../domain/rules/presets.ts";
import type { AdminReplies } from "../protocol/wire/admin.ts";
import type { Describing } from "./agreement.ts";
import { count, openEnum, pairOf, time } from "./game-schemas.ts";

const next = z.string().nullable();
const strings = z.array(z.string());

const gameRow = z
  .object({
    id: z.string(),
    preset: openEnum(PRESET_NAMES),
    createdAt: time,
    finishedAt: time.nullable(),
    seats: pairOf(z.object({ name: z.string(), player: z.string().nullable() }).nullable()),
  })
  .meta({ id: "GameRow" });

const playerRow = z
  .object({
    handle: z.string(),
    name: z.string(),
    bot: z.boolean(),
    createdAt: time,
    banned: z.boolean(),
    userId: z.string().nullable(),
  })
  .meta({ id: "PlayerRow" });

const tournamentRow = z
  .object({
    id: z.string(),
    name: z.string(),
    organizer: z.string(),
    status: openEnum(TOURNAMENT_STATUSES),
    createdAt: time,
  })
  .meta({ id: "TournamentRow" });

const dayUsage = z
  .object({
    day: z.iso.date().describe("In UTC."),
    games: count.describe("The games that began."),
    finished: count,
    shots: count.describe("In the games that finished."),
    players: count.describe("Those who registered."),
    rows: count.describe("An estimate of the rows written. A game's moves count on the day when it ends."),
  })
  .meta({ id: "DayUsage" });

export const ADMIN_REPLIES = {
  GameList: z.object({ games: z.array(gameRow), next }),
  PlayerList: z.object({ players: z.array(playerRow), next }),
  TournamentList: z.object({ tournaments: z.array(tournamentRow), next }),
  UsageReply: z.object({
    days: z.array(dayUsage).describe("The last 90 days on which anything happened, newest first."),
    addresses: z.array(z.object({ address: z.string(), games: count })).describe("Today's 20 busiest."),
  }),
  BansReply: z.object({ players: strings, addresses: strings }),
  SettingsReply: z.object({
    settings: z.object({
      RETENTION_DAYS: z.number(),
      MAX_WAIT_SECONDS: z.number(),
      ALLOWED_ORIGINS: strings.nullable().describe("null allows every origin."),
      WEBHOOK_HOSTS: strings,
      BLOCKED_WORDS: strings,
      DAILY_GAMES: count.nullable().describe("null is no limit."),
      CREATE_KEY: z.boolean().describe("Whether it is set."),
      NEW_GAMES: z.boolean().describe("Whether the rate limit is bound."),
    }),
    warnings: z.array(z.object({ setting: z.string(), detail: z.string() })),
  }),
  InventoryReply: z.object({
    counts: z.object({ game: count, tournament: count, player: count, ladder: count, puzzle: count, directory: count }),
    complete: z.boolean().describe("False if objects that were stored before the directory existed may be missing."),
  }),
  ObjectList: z.object({ ids: strings.describe("Oldest first."), next }),
  ObjectDump: z.object({
    schema: strings.describe("The statements that make the object's tables and indexes."),
    tables: z.record(z.string(), z.array(z.array(z.union([z.string(), z.number()]).nullable()))),
    values: z.record(z.string(), z.unknown()),
  }),
  RestoreReply: z.object({ stage: z.enum(["loading", "resuming", "done"]) }),
};

ADMIN_REPLIES satisfies Describing<AdminReplies, typeof ADMIN_REPLIES>;

export const SERVICE_REPLIES = {
  ServerReply: z.object({
    version: z.string(),
    createKey: z.boolean().describe("Whether creating a game needs a key."),
    players: z.boolean().describe("Whether there are players, ratings and tournaments."),
    webhooks: z.boolean().describe("Whether the operator has listed any host that webhooks may call."),
    puzzles: z.boolean().describe("Whether there are puzzles."),
    directory: z.boolean().describe("Whether there are the operator's routes, backups and turn notices."),
  }),
  HealthReply: z.object({ ok: z.literal(true) }),
  OpenApiDocument: z.looseObject({ openapi: z.string() }),
};
