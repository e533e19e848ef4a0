import { accept } from "../../domain/result.ts";
import type { Env } from "../../objects/env.ts";
import { callHall } from "../../objects/listing.ts";
import { pushKeyOf } from "../../objects/push-devices.ts";
import { requestSocket } from "../../objects/shared/socket-request.ts";
import { type Json, toJson } from "../../protocol/json.ts";
import type { CallResult } from "../../protocol/problems.ts";
import type { HALL_ROUTES } from "../../protocol/routes/hall.ts";
import type { HallReply } from "../../protocol/wire/hall.ts";
import { type Handlers, socketRequest } from "../handler.ts";

const FRESH_MS = 400;
/** A call dies with the request that made it, so those who share it wait only this long before they ask themselves. */
const SHARED_WAIT_MS = 1000;

type Read = Promise<CallResult<Json<HallReply>>>;

const lastReads = new WeakMap<Env, { readonly startedAt: number; readonly read: Read }>();

export const hallHandlers: Handlers<typeof HALL_ROUTES> = {
  readHall: ({ env }) => sharedRead(env),

  // The hall is public, so it is not sent the caller's key.
  openHallSocket: (input) =>
    callHall(input.env, (hall) => requestSocket(hall, { ...socketRequest(input), token: undefined })),

  async readPushKey({ env }) {
    const key = await pushKeyOf(env);
    return key.ok ? accept(toJson({ key: key.value.public })) : key;
  },
};

/** All the pages read the hall at the same moment, when they are told of a change. They share one call to it. */
async function sharedRead(env: Env): Read {
  const last = lastReads.get(env);
  const isFresh = last && Math.abs(Date.now() - last.startedAt) < FRESH_MS;
  const shared = isFresh && (await Promise.race([last.read, scheduler.wait(SHARED_WAIT_MS)]));
  if (shared) return shared;
  const read = callHall(env, (hall) => hall.readHall());
  lastReads.set(env, { startedAt: Date.now(), read });
  return read;
}
