import { Hono } from "hono";
import { accept } from "../domain/result.ts";
import { quickMatchSettings, resolveSettings } from "../domain/settings.ts";
import { callObject, callRoom, newGameId } from "../platform/stubs.ts";
import { createBody, joinBody, matchBody, rematchBody, secretKey } from "../protocol/requests.ts";
import { limitNewGames, requireCreateKey } from "./access.ts";
import type { Bindings } from "./context.ts";
import { readBody, readKey, readToken } from "./input.ts";
import { created, problem, respond } from "./respond.ts";

/** The ways to get a seat. */
export const startRoutes = new Hono<Bindings>()
  .post("/games", limitNewGames, requireCreateKey, async (c) => {
    const body = await readBody(c, createBody);
    if (!body.ok) return problem(c, body);
    const settings = resolveSettings(body.value);
    if (!settings.ok) return problem(c, settings);
    const { name, fleet } = body.value;
    const id = newGameId(c.env);
    return created(
      c,
      id,
      await callRoom(c.env, id, "once", async (room) => room.create(settings.value, { name, fleet })),
    );
  })

  .post("/games/:id/join", async (c) => {
    const body = await readBody(c, joinBody);
    if (!body.ok) return problem(c, body);
    const key = readKey(c, secretKey);
    if (!key.ok) return problem(c, key);
    const { invite, ...player } = body.value;
    const id = c.req.param("id");
    const repeat = key.value ? "repeatable" : "once";
    return created(c, id, await callRoom(c.env, id, repeat, async (room) => room.join(invite, player, key.value)));
  })

  .post("/matches", limitNewGames, requireCreateKey, async (c) => {
    const body = await readBody(c, matchBody);
    if (!body.ok) return problem(c, body);
    const key = readKey(c, secretKey);
    if (!key.ok) return problem(c, key);
    const { preset = "classic", pool = "", ...player } = body.value;
    const settings = quickMatchSettings(preset);
    if (!settings.ok) return problem(c, settings);

    const lobby = `${preset}/${pool.normalize("NFKC").toLowerCase()}`;
    const seat = await callObject(key.value ? "repeatable" : "once", async () =>
      c.env.LOBBIES.getByName(lobby).match(settings.value, player, key.value),
    );
    return seat.ok ? created(c, seat.value.id, accept(seat.value.body)) : problem(c, seat);
  })

  .post("/games/:id/rematch", limitNewGames, async (c) => {
    const body = await readBody(c, rematchBody);
    if (!body.ok) return problem(c, body);
    const { fleet } = body.value;
    return respond(
      c,
      await callRoom(c.env, c.req.param("id"), "repeatable", async (room) => room.rematch(readToken(c), fleet)),
    );
  });
