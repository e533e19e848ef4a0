import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { WebSocket } from "ws";
import { Battleship } from "../../src/client/index.ts";
import { times } from "../support/examples.ts";
import { relayTo, useServer } from "../support/server.ts";

const url = await useServer();
const forgetfulUrl = await useServer({ RETENTION_DAYS: String(3 / 86_400) });
const api = new Battleship({ url });
const until = (check) => vi.waitFor(check, { timeout: 20_000 });

function record(seat, options) {
  const stop = new AbortController();
  const seen = { events: [], connection: [], updates: 0, stop: () => stop.abort() };
  const onConnection = (connected) => seen.connection.push(connected);
  seen.ended = (async () => {
    for await (const { events } of seat.follow({ ...options, signal: stop.signal, onConnection })) {
      seen.events.push(...events);
      seen.updates++;
    }
  })().catch((error) => error);
  onTestFinished(seen.stop);
  return seen;
}

afterEach(() => vi.unstubAllGlobals());

describe.each([
  ["by socket", WebSocket, false],
  ["by long poll, where there is no WebSocket", undefined, false],
  ["by long poll, where sockets are blocked", WebSocket, true],
])("%s", (_, socketClass, blocksSockets) => {
  beforeEach(() => vi.stubGlobal("WebSocket", socketClass));

  test("every event arrives once, across a lost connection", async () => {
    const relay = Object.assign(await relayTo(url), { blocksSockets });
    onTestFinished(relay.close);
    const { seat } = await api.create();
    const seen = record(new Battleship({ url: relay.url }).game(seat.id, seat.token), { after: 0 });
    const { game } = await seat.fire("A1");
    await until(() => expect(seen.events).toHaveLength(game.version));
    relay.cut();
    await until(() => expect(seen.connection).toEqual([true, false]));
    await seat.fire("B1");
    relay.down = false;
    await until(() => expect(seen.connection).toEqual([true, false, true]));
    await seat.concede();
    const { events } = await seat.read({ after: 0 });
    await until(() => expect(seen.events).toEqual(events));
    seen.stop();
    expect(await seen.ended).toBeUndefined();
  });

  test("it stops at a wrong token or an unknown game", async () => {
    const { game } = await api.create();
    expect(await record(api.game(game.id, "wrong")).ended).toMatchObject({ code: "unauthorized" });
    expect(await record(api.game("nowhere")).ended).toMatchObject({ code: "not_found" });
  });
});

test("a game that expires by its real alarm ends the loop, and is gone", async () => {
  vi.stubGlobal("WebSocket", WebSocket);
  const { seat } = await new Battleship({ url: forgetfulUrl }).create();
  const seen = record(seat);
  expect([(await seen.ended).code, seen.updates]).toEqual(["not_found", 1]);
  await expect(seat.read()).rejects.toMatchObject({ code: "not_found" });
});

test("a follower whose socket is replaced does not fight back", async () => {
  vi.stubGlobal("WebSocket", WebSocket);
  const { seat } = await api.create();
  const oldest = record(seat);
  await until(() => expect(oldest.updates).toBe(1));
  times(8, () => record(seat));
  expect(await oldest.ended).toMatchObject({ code: "replaced" });
});
