import type { SocketRequest } from "../objects/shared/socket-request.ts";
import type { Json } from "../protocol/json.ts";
import type { CallResult } from "../protocol/problems.ts";
import type { BodyOf, ParamsOf, QueryOf, ReplyOf } from "../protocol/routes/route.ts";
import { baseOf, type Exchange, type Headers, type ReplyBody } from "./exchange.ts";
import { readOffers } from "./input.ts";

/** A request that has passed all that its route declares. */
export interface Input<Params = unknown, Query = unknown, Body = unknown> extends Exchange {
  readonly params: Params;
  readonly query: Query;
  readonly body: Body;
  readonly idempotencyKey: string | undefined;
  /** Names the request, if a repeat of it makes nothing new. Limits then count it once. */
  readonly retry: string | undefined;
  /** The bearer token. */
  readonly token: string | undefined;
}

export interface WithHeaders<Body> {
  readonly body: Body;
  readonly headers: Headers;
}

type Answer<R> = R extends { readonly status: 101 }
  ? Response
  : R extends { readonly status: 204 }
    ? null
    : R extends { readonly reply: string }
      ? Json<ReplyOf<R>> | WithHeaders<Json<ReplyOf<R>>>
      : WithHeaders<ReplyBody>;

export type Handler<Given, Result> = (input: Given) => CallResult<Result> | Promise<CallResult<Result>>;

/** One handler for each route of a table, by the route's id. */
export type Handlers<Table extends Readonly<Record<keyof Table, { readonly id: string }>>> = {
  readonly [Name in keyof Table as Table[Name]["id"]]: Handler<
    Input<ParamsOf<Name>, QueryOf<Table[Name]>, BodyOf<Table[Name]>>,
    Answer<Table[Name]>
  >;
};

/** The reply to a request that made something, which `path` names under `/v1`. */
export function created<Body>(
  { prefix }: Exchange,
  path: string,
  body: CallResult<Body>,
): CallResult<WithHeaders<Body>> {
  return body.ok ? { ok: true, value: { body: body.value, headers: { Location: `${prefix}/v1${path}` } } } : body;
}

export function socketRequest(input: Input, after?: number): SocketRequest {
  const { offersSubprotocol } = readOffers(input.request);
  return { token: input.token, after, origin: baseOf(input), offersSubprotocol };
}
