import * as z from "zod";
import type { ProblemCode } from "./problems.ts";
import * as replies from "./replies.ts";
import * as requests from "./requests.ts";

/** One route, as the OpenAPI document tells it. */
export interface Operation {
  readonly id: string;
  readonly route: `${"get" | "post" | "put"} /v1/${string}`;
  readonly tag: "Start" | "Play" | "Follow" | "Service";
  readonly summary: string;
  readonly description?: string;
  readonly token?: "required" | "optional" | "create key";
  readonly key?: z.ZodType;
  readonly query?: Readonly<Record<string, z.ZodType>>;
  readonly body?: z.ZodType;
  /** Of the body. Without one, an empty body serves. */
  readonly example?: object;
  readonly status?: 101 | 201;
  readonly reply?: z.ZodType;
  readonly contentType?: string;
  /** Beyond those that follow from having a body, a game, a token or a key. */
  readonly problems?: readonly ProblemCode[];
}

const after = requests.afterQuery.describe("Send the events whose seq is above this.");

export const OPERATIONS: readonly Operation[] = [
  {
    id: "createGame",
    route: "post /v1/games",
    tag: "Start",
    summary: "Create a game",
    description: "An empty body starts a classic game against the computer. Keep the token: it is your seat.",
    token: "create key",
    body: requests.createBody,
    example: { preset: "classic", level: "hard", name: "Ada" },
    status: 201,
    reply: replies.seatReply,
    problems: ["invalid_rules", "invalid_fleet", "rate_limited"],
  },
  {
    id: "joinGame",
    route: "post /v1/games/{id}/join",
    tag: "Start",
    summary: "Join a game by invite",
    key: requests.secretKey,
    body: requests.joinBody,
    example: { invite: "INVITE", name: "Bo" },
    status: 201,
    reply: replies.seatReply,
    problems: ["bad_invite", "game_full", "game_over", "invalid_fleet"],
  },
  {
    id: "quickMatch",
    route: "post /v1/matches",
    tag: "Start",
    summary: "Find an opponent",
    description:
      "The first caller gets a waiting game, and the next joins it. After 60 seconds alone it ends as unmatched.",
    token: "create key",
    key: requests.secretKey,
    body: requests.matchBody,
    example: { preset: "streak", name: "Ada" },
    status: 201,
    reply: replies.seatReply,
    problems: ["invalid_fleet", "rate_limited"],
  },
  {
    id: "rematch",
    route: "post /v1/games/{id}/rematch",
    tag: "Start",
    summary: "Offer or accept a rematch",
    description: "Answers with the next game, where your token works too. To decline an offer, concede there.",
    token: "required",
    body: requests.rematchBody,
    reply: replies.gameReply,
    problems: ["wrong_phase", "game_over", "invalid_fleet", "rate_limited"],
  },
  {
    id: "deploy",
    route: "put /v1/games/{id}/fleet",
    tag: "Play",
    summary: "Deploy your fleet",
    description: "Replaces your whole fleet, until play starts.",
    token: "required",
    key: requests.retryKey,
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
    reply: replies.gameReply,
    problems: ["not_allowed", "wrong_phase", "game_over", "invalid_fleet"],
  },
  {
    id: "fire",
    route: "post /v1/games/{id}/shots",
    tag: "Play",
    summary: "Fire a shot or a salvo",
    description: "The computer's answer comes back in the same reply, as replies.",
    token: "required",
    key: requests.retryKey,
    body: requests.fireBody,
    example: { at: "B7" },
    reply: replies.fireReply,
    problems: ["wrong_phase", "game_over", "not_your_turn", "already_targeted", "wrong_shot_count", "invalid_cell"],
  },
  {
    id: "concede",
    route: "post /v1/games/{id}/concede",
    tag: "Play",
    summary: "Concede",
    token: "required",
    key: requests.retryKey,
    body: requests.emptyBody,
    reply: replies.gameReply,
    problems: ["game_over"],
  },
  {
    id: "cheat",
    route: "post /v1/games/{id}/cheat",
    tag: "Play",
    summary: "Look at the enemy's ships",
    token: "required",
    body: requests.emptyBody,
    reply: replies.gameReply,
    problems: ["not_allowed", "wrong_phase", "game_over"],
  },
  {
    id: "hint",
    route: "get /v1/games/{id}/hint",
    tag: "Play",
    summary: "Ask for a hint",
    description: "Worked out from your own shots alone.",
    token: "required",
    reply: replies.hintReply,
    problems: ["not_allowed", "wrong_phase", "game_over"],
  },
  {
    id: "readGame",
    route: "get /v1/games/{id}",
    tag: "Follow",
    summary: "Read a game, or wait for it to change",
    description: "Without a token you get the spectator's view.",
    token: "optional",
    query: {
      after,
      wait: requests.waitQuery.describe("With after: wait this many seconds, 25 at most, for a newer version."),
    },
    reply: replies.readReply,
    problems: ["rate_limited"],
  },
  {
    id: "readBoard",
    route: "get /v1/games/{id}/boards/{seat}",
    tag: "Follow",
    summary: "Draw a board as text",
    token: "optional",
    query: { style: requests.styleQuery },
    reply: z.string(),
    contentType: "text/plain",
  },
  {
    id: "openSocket",
    route: "get /v1/games/{id}/socket",
    tag: "Follow",
    summary: "Follow and play over a WebSocket",
    description:
      'A browser offers its token as a subprotocol: `new WebSocket(url, ["battleship.v1", "bearer.TOKEN"])`. ' +
      "The server sends a ServerMessage on connecting and on every change. " +
      'Send `{"type": "fire", "at": "B7"}`, `{"type": "deploy", "fleet": "random"}` or `{"type": "concede"}`, ' +
      "each with an optional `id` to echo and `key` for retries.",
    token: "optional",
    query: { after },
    status: 101,
    reply: replies.serverMessage,
    problems: ["not_allowed", "upgrade_required", "rate_limited"],
  },
  {
    id: "listPresets",
    route: "get /v1/presets",
    tag: "Service",
    summary: "List the presets",
    reply: replies.presetsReply,
  },
  { id: "health", route: "get /v1/health", tag: "Service", summary: "Check the service", reply: replies.healthReply },
  {
    id: "openApi",
    route: "get /v1/openapi.json",
    tag: "Service",
    summary: "Get this document",
    reply: z.looseObject({ openapi: z.string() }),
  },
  {
    id: "listProblems",
    route: "get /v1/problems",
    tag: "Service",
    summary: "Read about each problem type",
    reply: z.string(),
    contentType: "text/html",
  },
];
