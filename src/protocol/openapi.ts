import * as z from "zod";
import {
  createDocument,
  type ZodOpenApiOperationObject,
  type ZodOpenApiPathsObject,
  type ZodOpenApiResponsesObject,
} from "zod-openapi";
import { seat } from "./fields.ts";
import { OPERATIONS, type Operation } from "./operations.ts";
import { PROBLEM_TYPES, PROBLEMS_PATH, type ProblemCode } from "./problems.ts";
import { problem } from "./replies.ts";

const INTRODUCTION = `Play Battleship against the computer, a friend or a stranger.

Create a game, keep its \`token\`, and send it as \`Authorization: Bearer TOKEN\` with each shot.
A cell is \`B7\`: the letter is the column, the number is the row, and \`A1\` is top left.
Every error is \`application/problem+json\` with a stable \`code\`, explained under [problem types](${PROBLEMS_PATH}).
Ignore fields, events and codes that you do not know.`;

const SECURITY: Record<NonNullable<Operation["token"]>, Record<string, string[]>[]> = {
  required: [{ seatToken: [] }],
  optional: [{}, { seatToken: [] }],
  "create key": [{}, { createKey: [] }],
};

export function openApiDocument(): object {
  const paths: ZodOpenApiPathsObject = {};
  for (const operation of OPERATIONS) {
    const [method, path] = operation.route.split(" ");
    paths[path] = { ...paths[path], [method]: describe(operation) };
  }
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
      tags: [...new Set(OPERATIONS.map(({ tag }) => tag))].map((name) => ({ name })),
      paths,
      components: {
        securitySchemes: {
          seatToken: { type: "http", scheme: "bearer", description: "The token that came with your seat." },
          createKey: {
            type: "http",
            scheme: "bearer",
            description: "Needed only where the operator has set CREATE_KEY.",
          },
        },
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

function describe(operation: Operation): ZodOpenApiOperationObject {
  const { id, route, tag, summary, description, token, key, query, body, reply } = operation;
  const { example = {}, status = 200, contentType = "application/json" } = operation;
  const path = { ...(route.includes("{id}") && { id: z.string() }), ...(route.includes("{seat}") && { seat }) };
  return {
    operationId: id,
    tags: [tag],
    summary,
    description,
    security: token ? SECURITY[token] : [],
    requestParams: {
      path: z.object(path),
      query: z.object(query).partial(),
      header: z.object(key && { "Idempotency-Key": key.optional().describe("Makes a retry count once.") }),
    },
    requestBody: body && {
      required: !body.safeParse({}).success,
      content: { "application/json": { schema: body, example } },
    },
    responses: {
      [status]: { description: summary, content: reply && { [contentType]: { schema: reply } } },
      ...problemResponses(problemsOf(operation)),
    },
  };
}

function problemsOf({ route, token, key, query, body, problems = [] }: Operation): Set<ProblemCode> {
  const codes = new Set<ProblemCode>([...problems, "internal", "unavailable"]);
  if (route.includes("{id}")) codes.add("not_found");
  if (token) codes.add("unauthorized");
  if (key) codes.add("idempotency_conflict");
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
