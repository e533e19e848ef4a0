import * as z from "zod";
import { fields, oneOf } from "../fields.ts";
import { emptyBody, pageQuery } from "../requests.ts";
import { WEBHOOK_EXAMPLE, webhookBody } from "../webhooks.ts";
import type { ObjectKind } from "../wire/admin.ts";
import type { RouteTable } from "./route.ts";

export const OBJECT_KINDS: readonly ObjectKind[] = ["game", "tournament", "player", "ladder", "puzzle", "directory"];

const operator = { tag: "Operator", auth: "operator" } as const;
const backup = { tag: "Backups", auth: "operator" } as const;

const page = pageQuery(/^\d{15}-[\w/-]{1,100}$/);
const list = {
  q: z
    .string()
    .trim()
    .max(200, "must have 200 characters at most")
    .describe("Keeps the rows with this text in a name or a handle. A short page need not be the last."),
  ...page,
};

const restoreBody = fields({ stage: oneOf(["loading", "resuming", "done"]) }).meta({ id: "RestoreRequest" });

export const ADMIN_ROUTES = {
  "GET /admin/games": { ...operator, id: "listGames", summary: "List the games", query: list, reply: "GameList" },
  "GET /admin/players": {
    ...operator,
    id: "listPlayers",
    summary: "List the players",
    query: list,
    reply: "PlayerList",
  },
  "GET /admin/tournaments": {
    ...operator,
    id: "listTournaments",
    summary: "List the tournaments",
    query: list,
    reply: "TournamentList",
  },
  "GET /admin/usage": { ...operator, id: "readUsage", summary: "See use by day and by address", reply: "UsageReply" },
  "GET /admin/settings": {
    ...operator,
    id: "readSettings",
    summary: "See the settings in force, and what is unsafe about them",
    reply: "SettingsReply",
  },
  "GET /admin/bans": { ...operator, id: "listBans", summary: "List who is banned", reply: "BansReply" },
  "PUT /admin/bans/players/{handle}": {
    ...operator,
    id: "banPlayer",
    summary: "Ban a player",
    description: "Their key can then only export or delete them. They leave the leaderboards and their tournaments.",
    status: 204,
  },
  "DELETE /admin/bans/players/{handle}": {
    ...operator,
    id: "unbanPlayer",
    summary: "Lift a player's ban",
    description: "They get their key, ratings and ranks back.",
    status: 204,
  },
  "PUT /admin/bans/addresses/{address}": {
    ...operator,
    id: "banAddress",
    summary: "Ban an address",
    description: "It can finish its games, but can start and join nothing.",
    status: 204,
    problems: ["invalid_request", "not_allowed"],
  },
  "DELETE /admin/bans/addresses/{address}": {
    ...operator,
    id: "unbanAddress",
    summary: "Lift an address's ban",
    status: 204,
    problems: ["invalid_request"],
  },
  "PUT /admin/webhook": {
    ...operator,
    id: "putOperatorWebhook",
    summary: "Be sent the result of every game",
    description: "It replaces any webhook that the operator had, and takes over its unsent results.",
    body: webhookBody,
    example: WEBHOOK_EXAMPLE,
    reply: "WebhookReply",
    problems: ["not_allowed"],
  },
  "GET /admin/webhook": {
    ...operator,
    id: "readOperatorWebhook",
    summary: "See how the operator's webhook is doing",
    reply: "WebhookReply",
    problems: ["not_found"],
  },
  "DELETE /admin/webhook": {
    ...operator,
    id: "deleteOperatorWebhook",
    summary: "Remove the operator's webhook, with its unsent results",
    status: 204,
  },
} as const satisfies RouteTable;

export const BACKUP_ROUTES = {
  "GET /admin/objects": { ...backup, id: "countObjects", summary: "Count the objects", reply: "InventoryReply" },
  "GET /admin/objects/{kind}": {
    ...backup,
    id: "listObjects",
    summary: "List the objects of one kind",
    query: { after: page.before },
    reply: "ObjectList",
  },
  "GET /admin/objects/{kind}/{object}": {
    ...backup,
    id: "dumpObject",
    summary: "Get all that an object stores, secrets included",
    reply: "ObjectDump",
  },
  "PUT /admin/restores/{backup}": {
    ...backup,
    id: "advanceRestore",
    summary: "Begin a restore, or take it to its next stage",
    description: "A restore never goes back a stage, so the reply tells one that was cut off where to go on.",
    body: restoreBody,
    example: { stage: "loading" },
    reply: "RestoreReply",
    problems: ["not_allowed"],
  },
  "PUT /admin/restores/{backup}/{kind}/{object}": {
    ...backup,
    id: "loadObject",
    summary: "Load an object, which stays out of use until it is resumed",
    upload: "ObjectDump",
    status: 204,
    problems: ["wrong_phase", "invalid_request"],
  },
  "POST /admin/restores/{backup}/{kind}/{object}/resume": {
    ...backup,
    id: "resumeObject",
    summary: "Put a loaded object into use",
    body: emptyBody,
    status: 204,
    problems: ["wrong_phase"],
  },
} as const satisfies RouteTable;
