// The build runs this, and the Worker serves the result: making it takes longer than a Worker may run.
import * as z from "zod";
import {
  createDocument,
  type ZodOpenApiOperationObject,
  type ZodOpenApiPathsObject,
  type ZodOpenApiResponsesObject,
} from "zod-openapi";
import { RATED_PRESETS } from "../competition/level-ratings.ts";
import { PUZZLE_PRESETS } from "../competition/puzzle.ts";
import { seat } from "../protocol/fields.ts";
import { PROBLEM_TYPES, PROBLEMS_PATH, type ProblemCode } from "../protocol/problems.ts";
import type { Replies } from "../protocol/replies.ts";
import { OBJECT_KINDS } from "../protocol/routes/admin.ts";
import { type ListedRoute, ROUTES } from "../protocol/routes/index.ts";
import type { Auth, Route } from "../protocol/routes/route.ts";
import { ADMIN_REPLIES, SERVICE_REPLIES } from "./admin-schemas.ts";
import { GAME_REPLIES, problem } from "./game-schemas.ts";
import { HALL_REPLIES } from "./hall-schemas.ts";
import { PLAYER_REPLIES } from "./player-schemas.ts";
import { TOURNAMENT_REPLIES } from "./tournament-schemas.ts";
import { WEBHOOK_MESSAGES, WEBHOOK_REPLIES, WEBHOOKS } from "./webhooks.ts";

const INTRODUCTION = `Play Battleship against the computer, a friend or a stranger.

Create a game, keep its \`token\`, and send it as \`Authorization: Bearer TOKEN\` with each shot.
A cell is \`B7\`: the letter is the column, the number is the row, and \`A1\` is top left.
Every error is \`application/problem+json\` with a stable \`code\`, explained under [problem types](${PROBLEMS_PATH}).
Ignore fields, events and codes that you do not know.`;

const REPLIES: { readonly [Name in keyof Replies]: z.ZodType<Replies[Name]> } = {
  ...GAME_REPLIES,
  ...PLAYER_REPLIES,
  ...TOURNAMENT_REPLIES,
  ...WEBHOOK_REPLIES,
  ...HALL_REPLIES,
  ...ADMIN_REPLIES,
  ...SERVICE_REPLIES,
};

const NAMED = Object.fromEntries(Object.entries(REPLIES).map(([id, schema]) => [id, schema.meta({ id })]));

const BYTES = z.string().meta({ format: "binary" });

const TAGS: Record<Route["tag"], string> = {
  Start: "The ways to get a seat.",
  Play: "What a seat can do.",
  Follow: "The ways to see a game, with or without a seat.",
  Players: "Handles, your games, results and ratings.",
  Tournaments: "Round robins and knockouts that the server runs.",
  Puzzles: "One fleet a day for everyone, and its scores.",
  Operator: "For whoever holds the server's ADMIN_KEY.",
  Backups: "What battleship backup and battleship restore call, with the ADMIN_KEY.",
  Service: "What the server says about itself.",
};

const SCHEMES = {
  seatToken: "The token that came with your seat.",
  playerKey: "A player's key, which begins with bsp_.",
  createKey: "Needed only where the operator has set CREATE_KEY.",
  adminKey: "The operator's ADMIN_KEY.",
};

/** Any one of these will do, and `null` stands for none. */
const SECURITY: Record<Auth, readonly (keyof typeof SCHEMES | null)[]> = {
  seat: ["seatToken"],
  viewer: [null, "seatToken"],
  "seat or challenged": ["seatToken", "playerKey"],
  creator: [null, "playerKey", "createKey"],
  guest: [null, "playerKey"],
  newcomer: [null, "createKey"],
  player: ["playerKey"],
  "player or operator": ["playerKey", "adminKey"],
  operator: ["adminKey"],
};

export function openApiDocument(): object {
  const paths: ZodOpenApiPathsObject = {};
  for (const route of ROUTES)
    paths[route.path] = { ...paths[route.path], [route.method.toLowerCase()]: describe(route) };
  const bearers = Object.entries(SCHEMES).map(([name, description]) => [
    name,
    { type: "http", scheme: "bearer", description },
  ]);
  return createDocument(
    {
      openapi: "3.1.0",
      info: {
        title: "Battleship API",
        version: "1",
        description: INTRODUCTION,
        license: { name: "MIT", identifier: "MIT" },
      },
      servers: [{ url: "/" }],
      tags: Object.entries(TAGS).map(([name, description]) => ({ name, description })),
      paths,
      webhooks: WEBHOOKS,
      components: {
        schemas: WEBHOOK_MESSAGES,
        securitySchemes: Object.fromEntries(bearers),
      },
    },
    {
      // Replies may gain fields, so generated clients must not refuse unknown ones.
      override: ({ jsonSchema, io }) => {
        if (io === "output" && jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
      },
    },
  );
}

function describe(route: ListedRoute): ZodOpenApiOperationObject {
  const {
    id,
    tag,
    summary,
    description,
    auth,
    idempotencyKey,
    query,
    body,
    upload,
    status = 200,
    reply,
    produces,
  } = route;
  const content = reply
    ? { "application/json": { schema: NAMED[reply] } }
    : produces &&
      Object.fromEntries(produces.map((type) => [type, { schema: type === "image/png" ? BYTES : z.string() }]));
  return {
    operationId: id,
    tags: [tag],
    summary,
    description,
    security: (auth ? SECURITY[auth] : []).map((scheme) => (scheme ? { [scheme]: [] } : {})),
    requestParams: {
      path: z.object(pathParameters(route.path)),
      query: z.object(query).partial(),
      header: z.object(
        idempotencyKey && { "Idempotency-Key": idempotencyKey.optional().describe("Makes a retry count once.") },
      ),
    },
    requestBody: upload
      ? { required: true, content: { "application/json": { schema: { $ref: `#/components/schemas/${upload}` } } } }
      : body && {
          required: !body.safeParse({}).success,
          content: { "application/json": { schema: body, ...examplesOf(route) } },
        },
    responses: { [status]: { description: summary, content }, ...problemResponses(problemsOf(route)) },
  };
}

function examplesOf({ summary, example = {}, moreExamples }: ListedRoute): object {
  if (!moreExamples) return { example };
  const titled = Object.entries({ [summary]: example, ...moreExamples });
  return { examples: Object.fromEntries(titled.map(([title, value]) => [title, { summary: title, value }])) };
}

function pathParameters(path: string): Record<string, z.ZodType> {
  const known = {
    id: z.string().describe(`The ${path.startsWith("/v1/games") ? "game" : "tournament"}'s id.`),
    seat: seat.describe("Whose board it is."),
    handle: z.string().describe("The player's handle, in any case."),
    name: z.string().describe("The puzzle's name, in any case.").meta({ example: "daily" }),
    preset: path.startsWith("/v1/puzzles")
      ? z.enum(PUZZLE_PRESETS)
      : z.enum(RATED_PRESETS).describe("A preset for two."),
    day: z.string().describe("As YYYY-MM-DD, or today.").meta({ example: "today" }),
    address: z.string().describe("An IPv4 address, an IPv6 address or its /64, or worker: and the zone of a Worker."),
    userId: z.string().min(1).max(200).describe("The id that your app knows the user by."),
    backup: z.string().describe("The id in the first line of the backup's file."),
    kind: z.enum(OBJECT_KINDS),
    object: z.string().describe("The object's id, as its kind's list gives it."),
  };
  return Object.fromEntries(Object.entries(known).filter(([name]) => path.includes(`{${name}}`)));
}

function problemsOf({
  path,
  auth,
  needsPlayers,
  needsDirectory,
  isEntry,
  limited,
  idempotencyKey,
  query,
  body,
  problems = [],
}: ListedRoute): Set<ProblemCode> {
  const codes = new Set<ProblemCode>([...problems, "internal", "unavailable"]);
  if (path.includes("{")) codes.add("not_found");
  if (auth) codes.add("unauthorized");
  if (needsPlayers || needsDirectory || (auth && SECURITY[auth].includes("playerKey"))) codes.add("not_configured");
  if (isEntry) codes.add("not_allowed");
  if (limited) codes.add("rate_limited");
  if (idempotencyKey) codes.add("idempotency_conflict");
  if (body || query) codes.add("invalid_request");
  if (body) codes.add("invalid_json").add("too_large");
  return codes;
}

function problemResponses(codes: ReadonlySet<ProblemCode>): ZodOpenApiResponsesObject {
  const links = new Map<number, string[]>();
  for (const code of codes) {
    const { status } = PROBLEM_TYPES[code];
    links.set(status, [...(links.get(status) ?? []), `[\`${code}\`](${PROBLEMS_PATH}#${code})`]);
  }
  const content = { "application/problem+json": { schema: problem } };
  return Object.fromEntries([...links].map(([status, each]) => [status, { description: each.join(", "), content }]));
}
