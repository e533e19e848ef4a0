import { runDurableObjectAlarm } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { expect, test, vi } from "vitest";
import { FLEET } from "../support/examples.ts";
import {
  ADMIN,
  captureErrors,
  codeOf,
  crashOn,
  create,
  inRoom,
  jam,
  listen,
  ok,
  pair,
  restart,
  roomOf,
  seatOf,
  send,
  skipAhead,
  sql,
} from "./harness.ts";
import { callObject, GameRoom } from "./worker.ts";

const DAY = 86_400_000;
const EMPTY = { tables: [], alarm: null };

const contents = (seat) =>
  inRoom(seat, async ({ storage }) => ({
    tables: storage.sql.exec("SELECT name FROM sqlite_master WHERE name NOT LIKE '_cf_%'").toArray(),
    alarm: await storage.getAlarm(),
  }));

test("an unknown id stores nothing", async () => {
  const ghost = seatOf({ token: "t", invite: "i", game: { id: env.GAMES.newUniqueId().toString() } });
  const requests = [
    ghost.get("?after=0&wait=5"),
    ghost.fire("A1"),
    ghost.join(),
    ghost.post("/rematch"),
    ghost.get("/boards/0"),
    ghost.get("/hint"),
    ghost.upgrade(),
    ghost.get("/review"),
    ghost.post("/cancel"),
    send("DELETE", ghost.path, undefined, ADMIN),
  ];
  for (const request of requests) expect(await codeOf(request)).toBe("not_found");
  expect(await contents(ghost)).toEqual(EMPTY);
});

test("a game is deleted 30 days after its last change, and its followers are told", async () => {
  const seat = await create();
  skipAhead(20 * DAY);
  const { game } = await ok(seat.fire("A1"));
  skipAhead(29 * DAY);
  expect(await runDurableObjectAlarm(roomOf(seat))).toBe(true);
  expect((await contents(seat)).alarm).toBe(Date.parse(game.now) + 30 * DAY);

  const socket = await listen(seat);
  await socket.ask("ping");
  const poll = seat.get(`?after=${game.version}&wait=25`);
  await seat.view();
  skipAhead(DAY);
  await runDurableObjectAlarm(roomOf(seat));
  expect([await socket.closed, await codeOf(poll), await codeOf(seat.fire("B1"))]).toEqual([
    4004,
    "not_found",
    "not_found",
  ]);
  expect(await contents(seat)).toEqual(EMPTY);
});

test("a shot writes one row, with its reply and key, and leaves the alarm alone", async () => {
  const seat = await create({ rules: { turnSeconds: 60 } });
  const { alarm } = await contents(seat);
  skipAhead(1000);
  for (const at of ["A1", "B1", "C1"]) await ok(seat.fire(at, at));
  expect(await sql(seat, "SELECT id FROM log")).toHaveLength(4);
  expect(await contents(seat)).toEqual({ tables: [{ name: "log" }], alarm });
});

test("tokens, invites and join keys are stored only as hashes", async () => {
  const host = await create({ opponent: "human" });
  const key = crypto.randomUUID();
  const { token } = await ok(host.join({}, key));
  const stored = JSON.stringify(await sql(host, "SELECT entry FROM log"));
  for (const secret of [host.token, host.invite, token, key]) expect(stored).not.toContain(secret);
});

test("a failed write leaves memory and log in agreement, tells nobody, and keeps the key", async () => {
  const [host, guest] = await pair();
  const socket = await listen(guest);
  await jam(host);
  const logged = captureErrors();
  const { status, headers } = await host.fire("E1", "k");
  expect([status, headers.get("retry-after"), logged[0].message]).toEqual([
    503,
    "1",
    expect.stringContaining("disk trouble"),
  ]);
  expect(await socket.ask({ type: "concede" })).toMatchObject({ problem: { code: "unavailable" } });

  const remembered = await host.view();
  expect(remembered).toMatchObject({ version: guest.game.version, turn: 0, status: "playing" });
  await restart(host);
  expect(await host.view()).toEqual({ ...remembered, now: expect.any(String) });
  await sql(host, "DROP TRIGGER jam");
  expect((await ok(host.fire("F1", "k"))).shots).toMatchObject([{ at: "F1" }]);
});

test.each(["before", "after"])(
  "a room that resets %s a shot gives a 503, and the retry counts once",
  async (moment) => {
    const [host] = await pair({ fleet: FLEET });
    captureErrors();
    crashOn(GameRoom.prototype, "act", moment);
    const { status, headers } = await host.fire("E1", "k");
    expect([status, headers.get("retry-after")]).toEqual([503, "1"]);
    await ok(host.fire("E1", "k"));
    expect(await host.events("shot")).toHaveLength(1);
  },
);

// A local runtime is never overloaded, so these are the errors that Cloudflare documents.
test.each([
  [{ retryable: true }, "repeatable", 3],
  [{ retryable: true }, "once", 1],
  [{ retryable: true, overloaded: true }, "repeatable", 1],
])("a call that fails with %j and is %s is made %i times", async (flags, repeat, calls) => {
  captureErrors();
  const call = vi.fn(() => Promise.reject(Object.assign(new Error("lost"), flags)));
  expect(await callObject(repeat, {}, call)).toMatchObject({ code: "unavailable" });
  expect(call).toHaveBeenCalledTimes(calls);
});

test("a call's result has no disposer, so an object that hands it on leaves no call open", async () => {
  const seat = await create();
  const ask = () => roomOf(seat).summary(undefined);
  const [bare, result] = [await ask(), await callObject("repeatable", {}, ask)];
  expect([Symbol.dispose in bare, Symbol.dispose in result]).toEqual([true, false]);
  expect(result).toMatchObject({ ok: true, value: { status: "playing" } });
});

test("a log from a later format is refused and left alone", async () => {
  const seat = await create();
  await sql(seat, "UPDATE log SET entry = json_set(entry, '$.format', 99)");
  await restart(seat);
  const logged = captureErrors();
  expect([await codeOf(seat.fire("A1")), logged[0].message]).toEqual([
    "internal",
    "This release cannot read format 99.",
  ]);
  expect(await sql(seat, "SELECT id FROM log")).toHaveLength(1);
});

test("a lost call is repeated only after a pause", async () => {
  captureErrors();
  const times = [];
  await callObject("repeatable", {}, async () => {
    times.push(Date.now());
    throw Object.assign(new Error("lost"), { retryable: true });
  });
  expect([times[1] - times[0] >= 49, times[2] - times[1] >= 99]).toEqual([true, true]);
});

test.each([
  ["without a key is not", undefined, 503],
  ["with a key is", "k", 200],
])("a shot %s sent again when its reply is lost", async (_, key, status) => {
  const seat = await create();
  captureErrors();
  // The first call reaches the room, and then fails as Cloudflare's do when a connection between machines is lost.
  let losses = 1;
  const lossy = (id) => ({
    async act(...args) {
      const reply = await env.GAMES.get(id).act(...args);
      if (losses-- > 0) throw Object.assign(new Error("Network connection lost."), { retryable: true });
      return reply;
    },
  });
  const GAMES = { idFromString: (id) => env.GAMES.idFromString(id), get: lossy };
  const reply = await send("POST", `${seat.path}/shots`, { at: "A1" }, { token: seat.token, key, settings: { GAMES } });
  expect([reply.status, (await seat.events("shot")).length]).toEqual([status, 2]);
});

test("a log with a fact that this release does not know is refused and left alone", async () => {
  const seat = await create();
  await sql(seat, `INSERT INTO log (entry) VALUES ('{"time": 1, "facts": [{"type": "mined"}]}')`);
  await restart(seat);
  const logged = captureErrors();
  expect([await codeOf(seat.get("?after=0")), await codeOf(seat.fire("A1"))]).toEqual(["internal", "internal"]);
  expect(logged[0]).toMatchObject({ game: seat.game.id, message: expect.stringContaining('"mined"') });
  expect(await sql(seat, "SELECT id FROM log")).toHaveLength(2);
});

test("a spent quota is named, with the time until it is renewed, by HTTP and by socket", async () => {
  const seat = await create();
  const socket = await listen(seat);
  await jam(seat, "Exceeded allowed rows written in Durable Objects free tier.");
  captureErrors();
  vi.setSystemTime(new Date().setUTCHours(23, 0, 0, 0) + DAY);
  const { body, headers } = await seat.fire("A1");
  const expected = {
    code: "unavailable",
    retryAfter: 3600,
    detail: expect.stringContaining("allowance of rows written"),
  };
  expect([body, headers.get("retry-after")]).toMatchObject([expected, "3600"]);
  expect(await socket.ask({ type: "concede" })).toMatchObject({ problem: expected });
});

test("the operator, and nobody else, deletes a game, even one that cannot be read", async () => {
  const [seat, damaged] = [await create(), await create()];
  const remove = ({ path }, options) => send("DELETE", path, undefined, options);
  for (const options of [
    { ...ADMIN, token: seat.token },
    { token: "operator" },
    { token: " ", settings: { ADMIN_KEY: " " } },
  ])
    expect(await codeOf(remove(seat, options))).toBe("unauthorized");
  const socket = await listen(seat);
  await socket.ask("ping");
  await sql(damaged, "UPDATE log SET entry = 'nonsense'");
  await restart(damaged);
  captureErrors();
  for (const each of [seat, damaged]) {
    expect([(await remove(each, ADMIN)).status, await codeOf(each.get())]).toEqual([204, "not_found"]);
    expect(await contents(each)).toEqual(EMPTY);
  }
  expect(await socket.closed).toBe(4004);
});
