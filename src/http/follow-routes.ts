import { Hono } from "hono";
import { refuse } from "../domain/result.ts";
import { SEATS } from "../domain/seat.ts";
import type { SocketRequest } from "../objects/conversation.ts";
import { operatorSettings } from "../platform/operator.ts";
import { callRoom } from "../platform/stubs.ts";
import { SUBPROTOCOL } from "../protocol/messages.ts";
import type { Failure } from "../protocol/problems.ts";
import { afterQuery, styleQuery, waitQuery } from "../protocol/requests.ts";
import { type Bindings, type Context, ownOrigin } from "./context.ts";
import { isOriginAllowed } from "./cors.ts";
import { readQuery, readToken } from "./input.ts";
import { problem, respond } from "./respond.ts";

const TOKEN_PREFIX = "bearer.";

/** The ways to see a game, with or without a seat. */
export const followRoutes = new Hono<Bindings>()
  .get("/games/:id", async (c) => {
    const after = readQuery(c, "after", afterQuery);
    if (!after.ok) return problem(c, after);
    const wait = readQuery(c, "wait", waitQuery);
    if (!wait.ok) return problem(c, wait);
    const seconds = Math.min(wait.value ?? 0, operatorSettings(c.env).maxWaitSeconds);
    const id = c.req.param("id");
    return respond(
      c,
      await callRoom(c.env, id, "repeatable", async (room) => room.read(readToken(c), after.value, seconds)),
    );
  })

  .get("/games/:id/boards/:seat", async (c) => {
    const style = readQuery(c, "style", styleQuery);
    if (!style.ok) return problem(c, style);
    const seat = SEATS.find((index) => String(index) === c.req.param("seat"));
    if (seat === undefined) return problem(c, refuse("not_found", "A game has the boards 0 and 1."));
    const id = c.req.param("id");
    const board = await callRoom(c.env, id, "repeatable", async (room) => room.board(readToken(c), seat, style.value));
    return respond(c, board, { "Content-Type": "text/plain; charset=utf-8", "X-Content-Type-Options": "nosniff" });
  })

  .get("/games/:id/socket", async (c) => {
    if (c.req.method !== "GET" || c.req.header("Upgrade")?.toLowerCase() !== "websocket") {
      return problem(c, refuse("upgrade_required", "Open this address as a WebSocket."), { Upgrade: "websocket" });
    }
    // Browsers apply no CORS to sockets, so the server has to.
    if (!isOriginAllowed(c)) return problem(c, refuse("not_allowed", "This server takes no sockets from your origin."));
    const after = readQuery(c, "after", afterQuery);
    if (!after.ok) return problem(c, after);

    const wanted = encodeURIComponent(JSON.stringify(socketRequest(c, after.value)));
    const headers = { Upgrade: "websocket", "Socket-Request": wanted };
    const upgrade = await callRoom(c.env, c.req.param("id"), "repeatable", (room) =>
      room.fetch("https://room/", { headers }),
    );
    if (!(upgrade instanceof Response)) return problem(c, upgrade);
    return upgrade.webSocket ? upgrade : problem(c, await upgrade.json<Failure>());
  });

function socketRequest(c: Context, after: number | undefined): SocketRequest {
  const offers = (c.req.header("Sec-WebSocket-Protocol") ?? "").split(",").map((offer) => offer.trim());
  const token = readToken(c) ?? offers.find((offer) => offer.startsWith(TOKEN_PREFIX))?.slice(TOKEN_PREFIX.length);
  return { token, after, origin: ownOrigin(c), offersSubprotocol: offers.includes(SUBPROTOCOL) };
}
