import type * as z from "zod";
import type { ProblemCode } from "../problems.ts";
import type { Replies } from "../replies.ts";

export type Method = "GET" | "POST" | "PUT" | "DELETE";

/** What the bearer token is to be. */
export type Auth =
  /** A seat's token. */
  | "seat"
  /** A seat's token, or none for a spectator. */
  | "viewer"
  /** A seat's token, or the key of a player who is challenged. */
  | "seat or challenged"
  /** A player's key, or else the create key where the operator has set one. */
  | "creator"
  /** A player's key, or none. */
  | "guest"
  /** The create key, where the operator has set one. */
  | "newcomer"
  | "player"
  | "player or operator"
  | "operator";

/** All there is to say of one route. The Worker's routing, the OpenAPI document and the client's types follow from it. */
export interface Route {
  readonly id: string;
  readonly tag:
    | "Start"
    | "Play"
    | "Follow"
    | "Players"
    | "Tournaments"
    | "Puzzles"
    | "Operator"
    | "Backups"
    | "Service";
  readonly summary: string;
  readonly description?: string;
  readonly auth?: Auth;
  /** Counts against the rate limit. */
  readonly limited?: true;
  /** The `Idempotency-Key` that it takes. */
  readonly idempotencyKey?: z.ZodType<string>;
  readonly query?: Readonly<Record<string, z.ZodType>>;
  readonly body?: z.ZodType;
  /** In place of `body`: JSON of any size, which the handler reads itself. */
  readonly upload?: keyof Replies;
  /** Of the body. Without one, an empty body serves. */
  readonly example?: object;
  /** Other bodies that the reference offers, each under its title. */
  readonly moreExamples?: Readonly<Record<string, object>>;
  readonly status?: 101 | 201 | 204;
  /** A JSON reply, or a socket's messages. */
  readonly reply?: keyof Replies;
  /** The content types of a reply that is not JSON. */
  readonly produces?: readonly string[];
  /** Beyond those that follow from having a body, a path parameter, a token or a key. */
  readonly problems?: readonly ProblemCode[];
}

/** By method and path, which is under `/v1`. */
export type RouteTable = Readonly<Record<`${Method} /${string}`, Route>>;

/** @example ParamsOf<"GET /games/{id}/boards/{seat}"> // { id: string, seat: string } */
export type ParamsOf<Path> = Path extends `${string}{${infer Name}}${infer Rest}`
  ? Readonly<Record<Name, string>> & ParamsOf<Rest>
  : unknown;

export type BodyOf<R> = R extends { readonly body: z.ZodType<infer Body> } ? Body : undefined;

export type QueryOf<R> = R extends { readonly query: infer Query }
  ? { readonly [Name in keyof Query]?: z.output<Query[Name]> }
  : undefined;

export type ReplyOf<R> = R extends { readonly reply: infer Name extends keyof Replies }
  ? Replies[Name]
  : R extends { readonly status: 204 }
    ? null
    : string;
