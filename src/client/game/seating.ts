// The three ways to a seat. They are plain functions so that the element can have them without the whole client.
import type { CreateRequest, JoinRequest, MatchRequest, SeatReply } from "../../protocol/wire/games.ts";
import { call } from "../transport/call.ts";
import { type ClientOptions, type CommandOptions, withIdempotencyKey } from "../transport/transport.ts";
import { GameClient } from "./game-client.ts";

export interface Seated extends SeatReply {
  readonly seat: GameClient;
}

/** A player's key, the server's create key, or neither. */
type Bearer = string | undefined;

export function createGame(
  client: ClientOptions,
  bearer: Bearer,
  body: CreateRequest,
  options?: CommandOptions,
): Promise<Seated> {
  return seated(client, call(client, "POST /games", { ...withIdempotencyKey(options), token: bearer, body }));
}

export function joinGame(
  client: ClientOptions,
  bearer: Bearer,
  id: string,
  body: JoinRequest,
  options?: CommandOptions,
): Promise<Seated> {
  return seated(
    client,
    call(client, "POST /games/{id}/join", { ...withIdempotencyKey(options), params: [id], token: bearer, body }),
  );
}

export function quickMatch(
  client: ClientOptions,
  bearer: Bearer,
  body: MatchRequest,
  options?: CommandOptions,
): Promise<Seated> {
  return seated(client, call(client, "POST /matches", { ...withIdempotencyKey(options), token: bearer, body }));
}

async function seated(client: ClientOptions, request: Promise<SeatReply>): Promise<Seated> {
  const reply = await request;
  return { ...reply, seat: new GameClient(client, reply.game.id, reply.token) };
}
