import * as z from "zod";
import { BOARD_STYLES } from "../../domain/format/text-board.ts";
import { matchName } from "../../domain/input/names.ts";
import { oneOf } from "../fields.ts";
import { PUSH_EXAMPLE, pushBody } from "../push.ts";
import * as requests from "../requests.ts";
import { WEBHOOK_EXAMPLE, webhookBody } from "../webhooks.ts";
import type { RouteTable } from "./route.ts";

const flagQuery = z.preprocess(
  (input) => JSON.parse(matchName(input, ["true", "false"]) ?? "null"),
  z.boolean("must be true or false"),
);

const after = requests.afterQuery.describe("Send the events whose seq is above this.");

export const SEAT_ROUTES = {
  "POST /games": {
    id: "createGame",
    tag: "Start",
    summary: "Create a game",
    description:
      "An empty body starts a classic game against the computer. Keep the token: it is your seat. An Idempotency-Key counts only together with a player's key.",
    auth: "creator",
    limited: true,
    idempotencyKey: requests.anyIdempotencyKey,
    body: requests.createBody,
    example: { preset: "classic", level: "hard", name: "Ada" },
    moreExamples: {
      "Today's puzzle": { puzzle: "daily" },
      "A game in the hall": { opponent: "human", listed: true, rules: { turnSeconds: 86_400 } },
    },
    status: 201,
    reply: "SeatReply",
    problems: ["invalid_rules", "invalid_fleet", "not_allowed", "not_found"],
  },
  "POST /games/{id}/join": {
    id: "joinGame",
    tag: "Start",
    summary: "Join a game by invite",
    auth: "guest",
    idempotencyKey: requests.secretKey,
    body: requests.joinBody,
    example: { invite: "INVITE", name: "Bo" },
    status: 201,
    reply: "SeatReply",
    problems: ["bad_invite", "not_allowed", "game_full", "game_over", "invalid_fleet"],
  },
  "POST /matches": {
    id: "quickMatch",
    tag: "Start",
    summary: "Find an opponent",
    description:
      "The first caller gets a waiting game, and the next joins it. After 60 seconds alone it ends as unmatched.",
    auth: "creator",
    limited: true,
    idempotencyKey: requests.secretKey,
    body: requests.matchBody,
    example: { preset: "streak", name: "Ada" },
    status: 201,
    reply: "SeatReply",
    problems: ["invalid_rules", "invalid_fleet", "not_allowed"],
  },
} as const satisfies RouteTable;

export const GAME_ROUTES = {
  "POST /games/{id}/rematch": {
    id: "rematch",
    tag: "Start",
    summary: "Offer or accept a rematch",
    description: "Answers with the next game, where your token works too. To decline an offer, cancel there.",
    auth: "seat",
    limited: true,
    body: requests.rematchBody,
    reply: "GameReply",
    problems: ["wrong_phase", "game_over", "invalid_fleet", "not_allowed"],
  },
  "PUT /games/{id}/fleet": {
    id: "deploy",
    tag: "Play",
    summary: "Deploy your fleet",
    description: "Replaces your whole fleet, until play starts.",
    auth: "seat",
    idempotencyKey: requests.anyIdempotencyKey,
    body: requests.deployBody,
    example: {
      fleet: {
        Carrier: "E1",
        Battleship: "A2",
        Destroyer: { at: "C4", direction: "vertical" },
        Submarine: "E7",
        "Patrol Boat": "I10",
      },
    },
    reply: "GameReply",
    problems: ["not_allowed", "wrong_phase", "game_over", "invalid_fleet"],
  },
  "POST /games/{id}/shots": {
    id: "fire",
    tag: "Play",
    summary: "Fire a shot or a salvo",
    description: "The computer's answer comes back in the same reply, as replies.",
    auth: "seat",
    idempotencyKey: requests.anyIdempotencyKey,
    body: requests.fireBody,
    example: { at: "B7" },
    reply: "FireReply",
    problems: ["wrong_phase", "game_over", "not_your_turn", "already_targeted", "wrong_shot_count", "invalid_cell"],
  },
  "POST /games/{id}/say": {
    id: "say",
    tag: "Play",
    summary: "Say a phrase",
    description: "It needs two people seated, works off turn and after the end, and moves no clock. A seat may say 20.",
    auth: "seat",
    idempotencyKey: requests.anyIdempotencyKey,
    body: requests.sayBody,
    example: { phrase: "good-luck" },
    reply: "GameReply",
    problems: ["wrong_phase", "not_allowed"],
  },
  "POST /games/{id}/concede": {
    id: "concede",
    tag: "Play",
    summary: "Concede",
    auth: "seat",
    idempotencyKey: requests.anyIdempotencyKey,
    body: requests.emptyBody,
    reply: "GameReply",
    problems: ["game_over"],
  },
  "POST /games/{id}/cancel": {
    id: "cancel",
    tag: "Play",
    summary: "Call off a game that is still waiting",
    description:
      "It never costs a game: once both seats are taken, it is refused. A player declines a challenge by sending their key here.",
    auth: "seat or challenged",
    body: requests.emptyBody,
    reply: "GameReply",
    problems: ["wrong_phase", "game_over"],
  },
  "POST /games/{id}/cheat": {
    id: "cheat",
    tag: "Play",
    summary: "Look at the enemy's ships",
    auth: "seat",
    body: requests.emptyBody,
    reply: "GameReply",
    problems: ["not_allowed", "wrong_phase", "game_over"],
  },
  "GET /games/{id}/hint": {
    id: "hint",
    tag: "Play",
    summary: "Ask for a hint",
    description: "Worked out from your own shots alone.",
    auth: "seat",
    reply: "HintReply",
    problems: ["not_allowed", "wrong_phase", "game_over"],
  },
  "GET /games/{id}": {
    id: "readGame",
    tag: "Follow",
    summary: "Read a game, or wait for it to change",
    description: "Without a token you get the spectator's view.",
    auth: "viewer",
    query: {
      after,
      wait: requests.waitQuery,
    },
    reply: "ReadReply",
    problems: ["rate_limited"],
  },
  "GET /games/{id}/boards/{seat}": {
    id: "readBoard",
    tag: "Follow",
    summary: "Draw a board as text, emoji or a picture",
    auth: "viewer",
    query: {
      style: oneOf([...BOARD_STYLES, "png"]),
      labels: flagQuery.describe("With the emoji style: add the columns' letters and the rows' numbers."),
      version: requests.afterQuery.describe("Draw the board as you could see it when the game had this version."),
    },
    produces: ["text/plain", "image/svg+xml", "image/png"],
  },
  "GET /games/{id}/socket": {
    id: "openSocket",
    tag: "Follow",
    summary: "Follow and play over a WebSocket",
    description:
      'A browser offers its token as a subprotocol: `new WebSocket(url, ["battleship.v1", "bearer.TOKEN"])`. ' +
      "The server sends a ServerMessage on connecting and on every change. " +
      'Send `{"type": "fire", "at": "B7"}`, `{"type": "deploy", "fleet": "random"}`, `{"type": "say", "phrase": "hello"}` ' +
      'or `{"type": "concede"}`, each with an optional `id` to echo and `key` for retries.',
    auth: "viewer",
    query: {
      after,
      updates: oneOf(["whole", "lean"]).describe(
        "With lean, most shots bring a LeanMessage, which leaves the game out.",
      ),
      presence: flagQuery.describe("Also send a PresenceMessage after the first update, and soon after each change."),
    },
    status: 101,
    reply: "GameSocketMessage",
    problems: ["not_allowed", "upgrade_required", "rate_limited"],
  },
  "PUT /games/{id}/webhook": {
    id: "putGameWebhook",
    tag: "Follow",
    summary: "Set your seat's webhook",
    description:
      "It is sent a game.updated message soon, with the events from the first, and another after each change.",
    auth: "seat",
    body: webhookBody,
    example: WEBHOOK_EXAMPLE,
    reply: "WebhookReply",
    problems: ["not_allowed"],
  },
  "GET /games/{id}/webhook": {
    id: "readGameWebhook",
    tag: "Follow",
    summary: "Check your seat's webhook",
    auth: "seat",
    reply: "WebhookReply",
  },
  "DELETE /games/{id}/webhook": {
    id: "deleteGameWebhook",
    tag: "Follow",
    summary: "Remove your seat's webhook",
    auth: "seat",
    status: 204,
  },
  "PUT /games/{id}/push": {
    id: "putGamePush",
    tag: "Follow",
    summary: "Have turn notices sent for your seat",
    description: "The body is a browser's PushSubscription. A seat has one, and keeps it in a rematch.",
    auth: "seat",
    body: pushBody,
    example: PUSH_EXAMPLE,
    status: 204,
    problems: ["not_allowed", "not_configured"],
  },
  "DELETE /games/{id}/push": {
    id: "deleteGamePush",
    tag: "Follow",
    summary: "Stop your seat's turn notices",
    auth: "seat",
    status: 204,
  },
  "GET /games/{id}/review": {
    id: "reviewGame",
    tag: "Follow",
    summary: "Review a finished game",
    description: "Each shot's odds as they stood, and each seat's aim and luck.",
    auth: "viewer",
    reply: "Review",
    problems: ["wrong_phase"],
  },
  "DELETE /games/{id}": {
    id: "deleteGame",
    tag: "Operator",
    summary: "Delete a game",
    auth: "operator",
    status: 204,
  },
} as const satisfies RouteTable;
