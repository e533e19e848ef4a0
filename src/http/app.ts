import { type Context, Hono } from "hono";
import { methodNotAllowed } from "hono/method-not-allowed";
import { getPathNoStrict } from "hono/utils/url";
import { accept, refuse } from "../domain/result.ts";
import { hasDirectory, hasPlayers, NO_DIRECTORY, NOT_CONFIGURED } from "../objects/calls.ts";
import type { Env } from "../objects/env.ts";
import { operatorSettings } from "../platform/operator.ts";
import { digest } from "../platform/secrets.ts";
import type { CallResult } from "../protocol/problems.ts";
import { type ListedRoute, ROUTES, type Routes } from "../protocol/routes/index.ts";
import { checkBearer, checkUpgrade, playerKeyIn } from "./access.ts";
import { checkNames } from "./blocked-names.ts";
import { preflight } from "./cors.ts";
import { discardBody } from "./discard-body.ts";
import type { Exchange, ReplyBody } from "./exchange.ts";
import type { Handler, Handlers, Input, WithHeaders } from "./handler.ts";
import { adminHandlers } from "./handlers/admin.ts";
import { backupHandlers } from "./handlers/backups.ts";
import { gameHandlers } from "./handlers/games.ts";
import { hallHandlers } from "./handlers/hall.ts";
import { serveMcp } from "./handlers/mcp.ts";
import { playerHandlers } from "./handlers/players.ts";
import { puzzleHandlers } from "./handlers/puzzles.ts";
import { seatHandlers } from "./handlers/seats.ts";
import { serviceHandlers } from "./handlers/service.ts";
import { tournamentHandlers } from "./handlers/tournaments.ts";
import { readBody, readIdempotencyKey, readOffers, readQuery, readToken } from "./input.ts";
import { checkBan, withinRate } from "./rate-limit.ts";
import { problem, respond, unexpected } from "./respond.ts";

type Bindings = { Bindings: Env };
/** The table has tied each handler to its route, so here they can all be treated alike. */
type AnyHandler = Handler<Input, Response | WithHeaders<ReplyBody> | string | null>;

const HANDLERS: Handlers<Routes> = {
  ...seatHandlers,
  ...gameHandlers,
  ...playerHandlers,
  ...tournamentHandlers,
  ...puzzleHandlers,
  ...hallHandlers,
  ...adminHandlers,
  ...backupHandlers,
  ...serviceHandlers,
};

/** Serves every route of the table. Requests may come with the prefix or, as from Hono's `mount`, without it. */
export function createApp(prefix: string): Hono<Bindings> {
  const getPath = (request: Request): string => {
    const path = getPathNoStrict(request);
    return path.startsWith(`${prefix}/v1/`) ? path.slice(prefix.length) : path;
  };
  const app = new Hono<Bindings>({ getPath });
  const exchangeOf = ({ req, env }: Context<Bindings>): Exchange => ({ request: req.raw, env, prefix });

  app.use(async (c, next) => {
    // A setting that cannot be read must stop a request before it changes anything.
    operatorSettings(c.env);
    await next();
    if (!c.req.raw.bodyUsed) await discardBody(c.req.raw);
  });
  for (const route of ROUTES) {
    const handler = HANDLERS[route.id as keyof typeof HANDLERS] as AnyHandler;
    app.on(route.method, route.path.replace(/{(\w+)}/g, ":$1"), (c) =>
      serve(route, handler, exchangeOf(c), c.req.param()),
    );
  }
  // The tools of the MCP server call the routes above, so they have no rules of their own.
  app.post("/v1/mcp", (c) => serveMcp(exchangeOf(c), async (request) => app.fetch(request, c.env)));
  // This comes last, so that only a request which no route has answered pays for it.
  app.use(methodNotAllowed({ app, onMethodNotAllowed: (c, methods) => wrongMethod(exchangeOf(c), methods) }));
  app.notFound((c) =>
    c.req.method === "OPTIONS"
      ? preflight(exchangeOf(c))
      : problem(exchangeOf(c), refuse("not_found", `There is no such route. See ${prefix}/v1/openapi.json.`)),
  );
  return app.onError((error, c) => unexpected(exchangeOf(c), error));
}

async function serve(route: ListedRoute, handler: AnyHandler, exchange: Exchange, params: unknown): Promise<Response> {
  const read = (): Promise<CallResult<Input>> => readInput(route, exchange, params);
  const input = await (route.limited ? withinRate(exchange, read) : read());
  const answer = input.ok ? await handler(input.value) : input;
  if (!answer.ok) return problem(exchange, answer);
  const { value } = answer;
  if (value instanceof Response) return value;
  const { body, headers } = typeof value === "string" || value === null ? { body: value, headers: undefined } : value;
  return respond(exchange, route.status ?? 200, body, headers);
}

async function readInput(route: ListedRoute, exchange: Exchange, params: unknown): Promise<CallResult<Input>> {
  const { request, env } = exchange;
  const isSocket = route.status === 101;
  const token = readToken(request) ?? (isSocket ? readOffers(request).token : undefined);
  const refusal =
    (route.needsPlayers && !hasPlayers(env) ? NOT_CONFIGURED : null) ??
    (isSocket ? checkUpgrade(exchange) : null) ??
    checkBearer(env, route.auth, token) ??
    (route.needsDirectory && !hasDirectory(env) ? NO_DIRECTORY : null) ??
    (route.isEntry ? await checkBan(exchange) : null);
  if (refusal) return refusal;

  const body = route.body ? await readBody(request, route.body) : accept(undefined);
  if (!body.ok) return body;
  const blocked = route.body ? checkNames(env, body.value) : null;
  if (blocked) return blocked;
  const key = route.idempotencyKey ? readIdempotencyKey(request, route.idempotencyKey) : accept(undefined);
  if (!key.ok) return key;
  const query = route.query ? readQuery(request, route.query) : accept(undefined);
  if (!query.ok) return query;
  // An anonymous create has no object that could remember its key, so each repeat of it makes a game.
  const isRepeatable = key.value !== undefined && (route.id !== "createGame" || playerKeyIn(env, token) !== undefined);
  return accept({
    ...exchange,
    retry:
      route.limited && isRepeatable
        ? digest(JSON.stringify([route.path, params, token, key.value, body.value]))
        : undefined,
    params,
    token,
    body: body.value,
    idempotencyKey: key.value,
    query: query.value,
  });
}

function wrongMethod(exchange: Exchange, methods: readonly string[]): Response {
  const detail = `This path takes ${methods.filter((method) => method !== "HEAD").join(" or ")}.`;
  return problem(exchange, refuse("method_not_allowed", detail), { Allow: [...methods, "OPTIONS"].join(", ") });
}
