// The reply of the routes that set webhooks, and the requests that the server sends to them.
import * as z from "zod";
import type { ZodOpenApiPathsObject } from "zod-openapi";
import { MAX_WEBHOOK_EVENTS } from "../protocol/limits.ts";
import type { WebhookMessage } from "../protocol/wire/webhooks.ts";
import { count, event, game, openEnum, pairOf, time } from "./game-schemas.ts";
import { PLAYER_REPLIES, who } from "./player-schemas.ts";

export const WEBHOOK_REPLIES = {
  WebhookReply: z.object({
    webhook: z
      .object({
        url: z.string(),
        status: openEnum(["active", "failing", "ended"] as const),
        error: z.string().nullable().describe("The last failure, in words."),
      })
      .meta({ id: "Webhook" }),
  }),
};

const gameUpdated = z
  .object({
    type: z.literal("game.updated"),
    timestamp: time,
    data: z.object({
      game,
      events: z.array(event).max(MAX_WEBHOOK_EVENTS).describe("Those since the last message that you acknowledged."),
    }),
  })
  .meta({ id: "GameUpdated" });

const gamesUpdated = z
  .object({
    type: z.literal("games.updated"),
    timestamp: time,
    data: z.object({ player: z.string(), version: count.describe("The version of the player's list of games.") }),
  })
  .meta({ id: "GamesUpdated" });

const result = PLAYER_REPLIES.ResultsReply.shape.results.element;
const rating = z.object({ before: z.int(), after: z.int() }).nullable();
const userId = z.string().nullable().describe("The id of an app's own user.");

const gameFinished = z
  .object({
    type: z.literal("game.finished"),
    timestamp: time,
    data: z.object({
      result: result
        .omit({ token: true })
        .extend({ seats: pairOf(z.object({ ...who, shots: count, rating, userId })) }),
    }),
  })
  .meta({ id: "GameFinished" });

const signature = z.object({
  "webhook-id": z.string().describe("The same when a message comes again with the same events, version or result."),
  "webhook-timestamp": z.string().describe("When this try was made, in seconds since 1970."),
  "webhook-signature": z.string().describe("v1, then a comma, then the HMAC-SHA256 of ID.TIMESTAMP.BODY in base64."),
});

function describe(
  operationId: string,
  summary: string,
  schema: z.ZodType<WebhookMessage>,
): ZodOpenApiPathsObject[string] {
  return {
    post: {
      operationId,
      summary,
      description: "It is signed as the Standard Webhooks specification says, with the secret that you chose.",
      tags: ["Follow"],
      security: [],
      requestParams: { header: signature },
      requestBody: { required: true, content: { "application/json": { schema: asSent(schema) } } },
      responses: {
        "2XX": { description: "Acknowledges the message, if it comes within 15 seconds. Anything else is retried." },
        410: { description: "Ends the webhook, until it is set again." },
      },
    },
  };
}

/** The server writes these bodies, so they are described as its replies are, where the library would take them for input. */
function asSent(schema: z.ZodType): { $ref: string } {
  return { $ref: `#/components/schemas/${schema.meta()?.id}` };
}

export const WEBHOOK_MESSAGES = { GameUpdated: gameUpdated, GamesUpdated: gamesUpdated, GameFinished: gameFinished };

export const WEBHOOKS: ZodOpenApiPathsObject = {
  "game.updated": describe("gameUpdated", "A seat's game has changed", gameUpdated),
  "games.updated": describe("gamesUpdated", "A player's list of games has changed", gamesUpdated),
  "game.finished": describe("gameFinished", "A game has ended, for the operator's webhook", gameFinished),
};
