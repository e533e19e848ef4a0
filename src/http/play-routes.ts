import { Hono } from "hono";
import type * as z from "zod";
import { accept } from "../domain/result.ts";
import { callRoom } from "../platform/stubs.ts";
import { type Action, deployBody, emptyBody, fireBody, retryKey } from "../protocol/requests.ts";
import type { Bindings, Context } from "./context.ts";
import { readBody, readKey, readToken } from "./input.ts";
import { problem, respond } from "./respond.ts";

/** What a seated player can do. */
export const playRoutes = new Hono<Bindings>()
  .put("/games/:id/fleet", (c) => act(c, c.req.param("id"), "deploy", deployBody))
  .post("/games/:id/shots", (c) => act(c, c.req.param("id"), "fire", fireBody))
  .post("/games/:id/concede", (c) => act(c, c.req.param("id"), "concede", emptyBody))
  .post("/games/:id/cheat", (c) => act(c, c.req.param("id"), "cheat", emptyBody))
  .get("/games/:id/hint", async (c) =>
    respond(c, await callRoom(c.env, c.req.param("id"), "repeatable", async (room) => room.hint(readToken(c)))),
  );

async function act(c: Context, id: string, type: Action["type"], schema: z.ZodType<object>): Promise<Response> {
  const body = await readBody(c, schema);
  if (!body.ok) return problem(c, body);
  // A second cheat changes nothing, so it needs no key.
  const key = type === "cheat" ? accept(undefined) : readKey(c, retryKey);
  if (!key.ok) return problem(c, key);
  const action: Action = { type, ...body.value };
  const repeat = key.value || type === "cheat" ? "repeatable" : "once";
  return respond(c, await callRoom(c.env, id, repeat, async (room) => room.act(readToken(c), action, key.value)));
}
