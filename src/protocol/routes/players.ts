import * as z from "zod";
import { fields, flag, handle, integer, name, oneOf, optional } from "../fields.ts";
import { PUSH_EXAMPLE, pushBody } from "../push.ts";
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
const userBody = fields({
  name: optional(name).describe("It is kept until another is given, and is Player at first."),
  seconds: optional(integer(60, 30 * 86_400)).describe("How long the key lasts. Default: 3600."),
}).meta({ id: "UserRequest" });
/** The rank, the rating and the handle of the last row of a page. */
const leaderboardCursor = z
  .string()
  .regex(/^\d{1,9}~-?\d{1,9}(\.\d{1,30})?(e-\d{1,3})?~[\w-]{3,24}$/, `must be the "next" of an earlier page`)
  .describe("The next of the page before.");

/** A banned player's key is refused. */
const mine = { tag: "Players", auth: "player", problems: ["not_allowed"] } as const;
const operator = { tag: "Operator", auth: "operator" } as const;

export const USER_ROUTES = {
  "PUT /admin/users/{userId}": {
    ...operator,
    id: "signInUser",
    summary: "Get a short-lived key for a user of your app",
    description: "The first call makes the player. Later ones store nothing but a new name, and end no other key.",
    body: userBody,
    example: { name: "Zoë O'Brien" },
    reply: "UserKeyReply",
  },
  "GET /admin/users/{userId}": { ...operator, id: "readUser", summary: "Read a user's profile", reply: "PlayerReply" },
  "DELETE /admin/users/{userId}": {
    ...operator,
    id: "deleteUser",
    summary: "Delete a user's player",
    description: "A later PUT makes a new one, with another handle.",
    status: 204,
  },
} as const satisfies RouteTable;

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
    description: "The key, profile, results and ranks go, and others see Deleted player. The handle stays taken.",
    auth: "player or operator",
    status: 204,
    problems: ["not_allowed"],
  },
  "GET /me": { ...mine, id: "readMe", summary: "Read your profile", reply: "PlayerReply" },
  "GET /me/games": {
    ...mine,
    id: "listMyGames",
    summary: "List your unfinished games, or wait for the list to change",
    query: { after: afterQuery.describe("The version that you have."), wait: waitQuery },
    reply: "MyGamesReply",
  },
  "GET /me/socket": {
    ...mine,
    id: "openMySocket",
    summary: "Hear over a WebSocket when your list of games changes",
    status: 101,
    reply: "GamesMessage",
    problems: ["not_allowed", "upgrade_required"],
  },
  "PUT /me/runner": {
    ...mine,
    id: "setRunner",
    summary: "Say which program plays for you",
    description: "Your list of games then names it as `runner`, so a program that started earlier knows to stop.",
    body: runnerBody,
    example: { runner: "laptop, process 4211" },
    status: 204,
  },
  "PUT /me/webhook": {
    ...mine,
    id: "putMyWebhook",
    summary: "Be called when your list of games changes",
    description: "It replaces any webhook that you had, and lasts as long as the key that set it.",
    limited: true,
    body: webhookBody,
    example: WEBHOOK_EXAMPLE,
    reply: "WebhookReply",
  },
  "GET /me/webhook": {
    ...mine,
    id: "readMyWebhook",
    summary: "See how your webhook is doing",
    reply: "WebhookReply",
    problems: ["not_allowed", "not_found"],
  },
  "DELETE /me/webhook": { ...mine, id: "deleteMyWebhook", summary: "Remove your webhook", status: 204 },
  "GET /me/results": {
    ...mine,
    id: "listMyResults",
    summary: "List all of your results",
    query: page,
    reply: "ResultsReply",
  },
  "GET /me/puzzles/{name}/{preset}": {
    ...mine,
    tag: "Puzzles",
    id: "listMyAttempts",
    summary: "List the days on which you played a puzzle",
    reply: "AttemptsReply",
  },
  "GET /me/blocks": { ...mine, id: "listBlocks", summary: "List whom you block", reply: "BlocksReply" },
  "PUT /me/blocks/{handle}": {
    ...mine,
    id: "block",
    summary: "Block a player",
    description:
      "Their challenges and offers of a rematch do not reach you, and they cannot join your listed games. They are not told.",
    status: 204,
  },
  "DELETE /me/blocks/{handle}": { ...mine, id: "unblock", summary: "Stop blocking a player", status: 204 },
  "PUT /me/push": {
    ...mine,
    id: "putMyPush",
    summary: "Have turn notices sent for all your games",
    description: "The body is a browser's PushSubscription. You have the newest 5, until your key changes.",
    body: pushBody,
    example: PUSH_EXAMPLE,
    status: 204,
  },
  "DELETE /me/push": { ...mine, id: "deleteMyPush", summary: "Stop turn notices on all your devices", status: 204 },
  "GET /me/export": { ...mine, id: "exportMe", summary: "Get all that is stored of you", reply: "PlayerExport" },
  "GET /leaderboards/{preset}": {
    id: "readLeaderboard",
    tag: "Players",
    summary: "List the best players of a preset",
    description: "With the admin key, each row has userId too.",
    query: {
      kind: oneOf(["people", "bots"]).describe("Default: both."),
      limit: limitQuery.describe("Default: 100."),
      after: leaderboardCursor,
    },
    reply: "Leaderboard",
  },
  ...USER_ROUTES,
} as const satisfies RouteTable;
