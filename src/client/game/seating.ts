// The three ways to a seat. They are plain functions so that the element can have them without the whole client.
import type { CreateRequest, JoinRequest, MatchRequest, SeatReply } from "../../protocol/wire.ts";
import { call } from "../transport/call.ts";
import { type ClientOptions, type CommandOptions, withKey } from "../transport/transport.ts";
import { GameClient } from "./game-client.ts";

export interface Seated extends SeatReply {
  readonly seat: GameClient;
}

/** A player's key, the server's create key, or neither. */
type Bearer = string | undefined;

export function createGame(
  client: ClientOptions,
  token: Bearer,
  body: CreateRequest,
  options?: CommandOptions,
): Promise<Seated> {
  return seated(client, call(client, "POST /games", { ...withKey(options), token, body }));
}

export function joinGame(
  client: ClientOptions,
  token: Bearer,
  id: string,
  body: JoinRequest,
  options?: CommandOptions,
): Promise<Seated> {
  return seated(client, call(client, "POST /games/{id}/join", { ...withKey(options), params: [id], token, body }));
}

export function quickMatch(
  client: ClientOptions,
  token: Bearer,
  body: MatchRequest,
  options?: CommandOptions,
): Promise<Seated> {
  return seated(client, call(client, "POST /matches", { ...withKey(options), token, body }));
}

async function seated(client: ClientOptions, request: Promise<SeatReply>): Promise<Seated> {
  const reply = await request;
  return { ...reply, seat: new GameClient(client, reply.game.id, reply.token) };
}
