// During a deploy, Workers and objects of earlier releases call these objects as they always did.
import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { withoutNewDefaults } from "../../src/domain/rules/added-rules.ts";
import { PRESETS } from "../../src/domain/rules/presets.ts";
import { digest } from "../../src/platform/secrets.ts";
import { accepted } from "../support/examples.ts";
import { ok, seatOf, send } from "./harness.ts";

const rules = withoutNewDefaults({ ...PRESETS.duel.rules, turnSeconds: 60 });
const settings = { preset: "duel", rules, opponent: "human", level: null, first: 0, seed: null, waitSeconds: 60 };
const newRoom = () => env.GAMES.get(env.GAMES.newUniqueId());

test("create, and a socket asked for by the old header", async () => {
  const room = newRoom();
  const host = seatOf(JSON.parse(accepted(await room.create(settings, { name: "Ada" }))));
  await ok(host.join());
  expect(await host.view()).toMatchObject({ status: "playing", you: 0, previous: null, rated: false });
  const wanted = encodeURIComponent(JSON.stringify({ token: host.token, origin: "", offersSubprotocol: false }));
  expect(
    (await room.fetch("https://room/", { headers: { Upgrade: "websocket", "Socket-Request": wanted } })).status,
  ).toBe(101);
});

test("seatMatched", async () => {
  const room = newRoom();
  expect(await room.seatMatched("a", {})).toMatchObject({ code: "not_found" });
  const seats = [
    await room.seatMatched("a", {}, settings),
    await room.seatMatched("a", {}),
    await room.seatMatched("b", {}),
  ];
  expect(
    seats.map(accepted).map(({ waiting, body }) => [waiting, JSON.parse(body).token, JSON.parse(body).game.you]),
  ).toEqual([
    [true, "a", 0],
    [true, "a", 0],
    [false, "b", 1],
  ]);
});

test("continueFrom", async () => {
  const room = newRoom();
  const tokens = [digest("a"), digest("b")];
  const sit = async (seat) =>
    JSON.parse(accepted(await room.continueFrom({ settings, tokens, seat, player: {} }))).game;
  expect([await sit(1), await sit(0)]).toMatchObject([
    { you: 1, status: "waiting" },
    { you: 0, status: "playing" },
  ]);
});

test("glance and board, which release 0.2 calls", async () => {
  const room = newRoom();
  const { token } = JSON.parse(accepted(await room.create(settings, {})));
  expect(accepted(await room.glance(token))).toMatchObject({
    status: "waiting",
    game: expect.stringContaining('"you":0'),
  });
  expect(accepted(await room.board(token, 0, "letters")).match(/S/g)).toHaveLength(3);
});

test("a waiter in a lobby of the old name is found", async () => {
  const { id } = accepted(await env.LOBBIES.getByName("duel/old").match(settings, {}));
  expect((await ok(send("POST", "/v1/matches", { preset: "duel", pool: "Old" }))).game.id).toBe(id);
});
