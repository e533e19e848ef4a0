import { once } from "node:events";
import { createServer } from "node:http";
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { WebSocket } from "ws";
import { Battleship } from "../../src/client/index.ts";
import { untriedCells } from "../../src/domain/index.ts";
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

  test.each([
    [401, "Sign in"],
    [404, "Not found"],
    [200, "<html>Sign in</html>"],
  ])("it stops at once at a %i that is not the API's, and names it", async (status, page) => {
    const proxy = createServer((_, reply) => reply.writeHead(status, { "content-type": "text/html" }).end(page));
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => proxy.close());
    const address = `http://127.0.0.1:${proxy.address().port}`;
    const seat = new Battleship({ url: address }).game("id");
    const expected = { status, message: expect.stringContaining(`${address} was a ${status}`) };
    expect([await record(seat).ended, await seat.read().catch((error) => error)]).toMatchObject([expected, expected]);
  });

  test("it ends with the game if asked, and otherwise once a rematch is announced", async () => {
    const { seat } = await api.create();
    const [brief, patient] = [record(seat, { untilFinished: true }), record(seat, { after: 0 })];
    await seat.concede();
    expect(await brief.ended).toBeUndefined();
    await until(() => expect(patient.events.at(-1)?.type).toBe("finished"));
    await seat.rematch();
    expect([await patient.ended, patient.events.at(-1).type]).toEqual([undefined, "rematch"]);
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

test("a finished game is never long-polled", async () => {
  const { seat } = await api.create();
  await seat.concede();
  const waits = [];
  const spy = (address, init) => {
    waits.push(new URL(address).searchParams.get("wait"));
    return fetch(address, init);
  };
  record(new Battleship({ url, fetch: spy }).game(seat.id));
  await until(() => expect(waits).toEqual(["0", "0", "0"]));
});

describe("while a seat is followed by socket", () => {
  async function followed() {
    vi.stubGlobal("WebSocket", WebSocket);
    const relay = await relayTo(url);
    onTestFinished(relay.close);
    const { seat } = await new Battleship({ url: relay.url }).create({ fleet: "later" });
    const seen = record(seat, { after: 0 });
    await until(() => expect(seen.updates).toBe(1));
    return { relay, seat, seen };
  }

  test("its commands make no request, and give the same replies and errors", async () => {
    const { seat, seen } = await followed();
    const direct = api.game(seat.id, seat.token);
    const requests = vi.spyOn(globalThis, "fetch");
    await seat.deploy("random");
    const reply = await seat.fire("A1", { key: "k" });
    const refusal = await seat.fire("Z1").catch((error) => error);
    expect(requests).not.toHaveBeenCalled();
    requests.mockRestore();
    expect(await direct.fire("A1", { key: "k" })).toEqual({
      ...reply,
      game: { ...reply.game, now: expect.any(String) },
    });
    expect(refusal).toEqual(await direct.fire("Z1").catch((error) => error));
    expect(seen.events).toEqual((await direct.read({ after: 0 })).events);
  });

  test("a command whose answer is lost goes again by HTTP, and counts once", async () => {
    const { relay, seat, seen } = await followed();
    await seat.deploy("random");
    relay.repliesToLose = 1;
    expect((await seat.fire("A1")).shots).toMatchObject([{ at: "A1" }]);
    expect(relay.repliesToLose).toBeLessThan(0);
    await until(() => expect(seen.events.filter(({ type }) => type === "shot")).toHaveLength(2));
  });
});

describe.each([
  ["a server that sends lean messages", (address) => address, true],
  ["a socket that was not asked for them", (address) => address.replace("updates=lean", ""), false],
])("against %s", (_, asUnderstood, sendsLean) => {
  test.each(["classic", "sea-battle", "paper-salvo"])(
    "every game of %s is whole, however far the loop lags",
    async (preset) => {
      let leanMessages = 0;
      vi.stubGlobal(
        "WebSocket",
        class extends WebSocket {
          constructor(address, protocols) {
            super(asUnderstood(address), protocols);
            this.on("message", (data) => (leanMessages += Number(String(data).includes('"next":'))));
          }
        },
      );
      const { seat } = await api.create({ preset, seed: 1, level: "easy", rules: { shotLimit: 30 } });
      const timeless = ({ game }) => ({ ...game, now: "" });
      const updates = seat.follow({ untilFinished: true });
      let { game } = (await updates.next()).value;
      const read = [];
      while (game.status === "playing") {
        const reply = await seat.salvo(untriedCells(game.seats[1].board.grid).slice(0, game.shotsDue));
        read.push(timeless(await seat.read()));
        expect(timeless(reply)).toEqual(read.at(-1));
        game = reply.game;
      }
      const yielded = [];
      for await (const update of updates) yielded.push(timeless(update));
      expect(yielded).toEqual(read);
      if (preset === "classic") expect(leanMessages > 0).toBe(sendsLean);
    },
  );
});
