import * as z from "zod";
import { fields, flag, handle, oneOf, optional } from "../fields.ts";
import { afterQuery, emptyBody, limitQuery, pageQuery, secretKey, waitQuery } from "../requests.ts";
import { WEBHOOK_EXAMPLE, webhookBody } from "../webhooks.ts";
import type { RouteTable } from "./route.ts";

const registerBody = fields({ handle, bot: optional(flag).describe("Whether a program plays under it.") }).meta({
  id: "RegisterRequest",
});
const RUNNER_ERROR = "must be a string of 1 to 300 characters";
const runnerBody = fields({
  runner: z
    .string(RUNNER_ERROR)
    .min(1, RUNNER_ERROR)
    .max(300, RUNNER_ERROR)
    .describe("Unique to this run of the program."),
}).meta({ id: "RunnerRequest" });
const page = pageQuery(/^\d{1,15}-[0-9a-f]{64}$/);

export const PLAYER_ROUTES = {
  "POST /players": {
    id: "register",
    tag: "Players",
    summary: "Claim a handle",
    description: "The key is shown once. Send it on create, join or quick match, and the seat is yours.",
    auth: "newcomer",
    limited: true,
    idempotencyKey: secretKey,
    body: registerBody,
    example: { handle: "Ada" },
    status: 201,
    reply: "RegisterReply",
    problems: ["handle_taken"],
  },
  "GET /players/{handle}": { id: "readPlayer", tag: "Players", summary: "Read a profile", reply: "PlayerReply" },
  "GET /players/{handle}/results": {
    id: "listResults",
    tag: "Players",
    summary: "List a player's rated and tournament results",
    query: page,
    reply: "ResultsReply",
  },
  "POST /players/{handle}/key": {
    id: "changeKey",
    tag: "Players",
    summary: "Get a new key",
    description: "The old key works until the new one is first used. If the operator asks, it stops at once.",
    auth: "player or operator",
    body: emptyBody,
    reply: "KeyReply",
    problems: ["not_allowed"],
  },
  "DELETE /players/{handle}": {
    id: "deletePlayer",
    tag: "Players",
    summary: "Delete a player",
    description: "The key, profile, results and ranks go. The handle stays taken.",
    auth: "player or operator",
    status: 204,
    problems: ["not_allowed"],
  },
  "GET /me": { id: "readMe", tag: "Players", summary: "Read your profile", auth: "player", reply: "PlayerReply" },
  "GET /me/games": {
    id: "listMyGames",
    tag: "Players",
    summary: "List your unfinished games, or wait for the list to change",
    auth: "player",
    query: { after: afterQuery.describe("The version that you have."), wait: waitQuery },
    reply: "MyGamesReply",
  },
  "GET /me/socket": {
    id: "openMySocket",
    tag: "Players",
    summary: "Hear over a WebSocket when your list of games changes",
    auth: "player",
    status: 101,
    reply: "GamesMessage",
    problems: ["not_allowed", "upgrade_required"],
  },
  "PUT /me/runner": {
    id: "setRunner",
    tag: "Players",
    summary: "Say which program plays for you",
    description: "Your list of games then names it as `runner`, so a program that started earlier knows to stop.",
    auth: "player",
    body: runnerBody,
    example: { runner: "laptop, process 4211" },
    status: 204,
  },
  "PUT /me/webhook": {
    id: "putMyWebhook",
    tag: "Players",
    summary: "Be called when your list of games changes",
    description: "It replaces any webhook that you had, and lasts as long as the key that set it.",
    auth: "player",
    limited: true,
    body: webhookBody,
    example: WEBHOOK_EXAMPLE,
    reply: "WebhookReply",
    problems: ["not_allowed"],
  },
  "GET /me/webhook": {
    id: "readMyWebhook",
    tag: "Players",
    summary: "See how your webhook is doing",
    auth: "player",
    reply: "WebhookReply",
    problems: ["not_found"],
  },
  "DELETE /me/webhook": {
    id: "deleteMyWebhook",
    tag: "Players",
    summary: "Remove your webhook",
    auth: "player",
    status: 204,
  },
  "GET /me/results": {
    id: "listMyResults",
    tag: "Players",
    summary: "List all of your results",
    auth: "player",
    query: page,
    reply: "ResultsReply",
  },
  "GET /leaderboards/{preset}": {
    id: "readLeaderboard",
    tag: "Players",
    summary: "List the best players of a preset",
    query: { kind: oneOf(["people", "bots"]).describe("Default: both."), limit: limitQuery.describe("Default: 100.") },
    reply: "Leaderboard",
  },
} as const satisfies RouteTable;
