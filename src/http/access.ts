// Who may use a route, as far as the Worker can tell. Objects check their own tokens and keys.
import { looksLikeKey } from "../competition/handles.ts";
import { refuse } from "../domain/result.ts";
import type { Env } from "../objects/env.ts";
import { isClosed } from "../platform/operator.ts";
import { digest } from "../platform/secrets.ts";
import type { Failure } from "../protocol/problems.ts";
import type { Auth } from "../protocol/routes/route.ts";
import { isOriginAllowed } from "./cors.ts";
import type { Exchange } from "./exchange.ts";

const NO_PLAYER_KEY: Failure = refuse("unauthorized", "This needs a player's key, as Authorization: Bearer bsp_….");
const NO_CREATE_KEY: Failure = refuse(
  "unauthorized",
  "This server needs its create key, as Authorization: Bearer KEY.",
);
const NOT_OPERATOR: Failure = refuse(
  "unauthorized",
  "Only the operator may do this, with Authorization: Bearer ADMIN_KEY.",
);
const NO_OPERATOR: Failure = refuse(
  "unauthorized",
  "Only the operator may do this, and this server has no admin key. Its operator can set one as the secret ADMIN_KEY.",
);
const KEY_FOR_TOKEN: Failure = refuse(
  "unauthorized",
  "This is a player's key, and a game's routes take the seat's token. GET /v1/me/games has each of yours.",
);

export function checkBearer(env: Env, auth: Auth | undefined, token: string | undefined): Failure | null {
  const hasKey = playerKeyIn(env, token) !== undefined;
  const lacksCreateKey = (): boolean => isClosed(env) && !matches(token, env.CREATE_KEY);
  switch (auth) {
    case "seat":
    case "viewer":
      return hasKey ? KEY_FOR_TOKEN : null;
    case "creator":
      return !hasKey && lacksCreateKey() ? NO_CREATE_KEY : null;
    case "newcomer":
      return lacksCreateKey() ? NO_CREATE_KEY : null;
    case "player":
      return hasKey ? null : NO_PLAYER_KEY;
    case "player or operator":
      return hasKey || isOperator(env, token) ? null : NO_PLAYER_KEY;
    case "operator":
      if (isOperator(env, token)) return null;
      return String(env.ADMIN_KEY ?? "").trim() === "" ? NO_OPERATOR : NOT_OPERATOR;
    default:
      return null;
  }
}

/** The bearer token, if it is meant as a player's key. A wrong one is never taken for no key. */
export function playerKeyIn(env: Env, token: string | undefined): string | undefined {
  return looksLikeKey(token) && !matches(token, env.CREATE_KEY) ? token : undefined;
}

export function checkUpgrade(exchange: Exchange): Failure | null {
  const { method, headers } = exchange.request;
  if (method !== "GET" || headers.get("Upgrade")?.toLowerCase() !== "websocket")
    return refuse("upgrade_required", "Open this address as a WebSocket.");
  // Browsers apply no CORS to sockets, so the server has to.
  return isOriginAllowed(exchange) ? null : refuse("not_allowed", "This server takes no sockets from your origin.");
}

export function isOperator(env: Env, token: string | undefined): boolean {
  return matches(token, env.ADMIN_KEY);
}

/** A secret that is not set matches nothing. Comparing hashes takes a time that says nothing about it. */
function matches(token: string | undefined, secret: string | undefined): boolean {
  const expected = String(secret ?? "").trim();
  return expected !== "" && digest(token ?? "") === digest(expected);
}
