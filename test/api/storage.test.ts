import { runDurableObjectAlarm } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { expect, test, vi } from "vitest";
import { callObject } from "../../src/platform/stubs.ts";
import { GameRoom } from "../../src/worker.ts";
import { FLEET } from "../support/examples.ts";
import {
  captureErrors,
  codeOf,
  crashOn,
  create,
  inRoom,
  listen,
  ok,
  pair,
  restart,
  roomOf,
  seatOf,
  skipAhead,
} from "./harness.ts";

const DAY = 86_400_000;
const EMPTY = { tables: [], alarm: null };

const contents = (seat) =>
  inRoom(seat, async ({ storage }) => ({
    tables: storage.sql.exec("SELECT name FROM sqlite_master WHERE name NOT LIKE '_cf_%'").toArray(),
    alarm: await storage.getAlarm(),
  }));
const sql = (seat, query) => inRoom(seat, ({ storage }) => storage.sql.exec(query).toArray());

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
  await sql(host, "CREATE TRIGGER jam BEFORE INSERT ON log BEGIN SELECT RAISE(ABORT, 'disk trouble'); END");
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
  [{ retryable: true }, "repeatable", 2],
  [{ retryable: true }, "once", 1],
  [{ retryable: true, overloaded: true }, "repeatable", 1],
])("a call that fails with %j and is %s is made %i times", async (flags, repeat, calls) => {
  captureErrors();
  const call = vi.fn(() => Promise.reject(Object.assign(new Error("lost"), flags)));
  expect(await callObject(repeat, call)).toMatchObject({ code: "unavailable" });
  expect(call).toHaveBeenCalledTimes(calls);
});

test("a log from a later format is refused and left alone", async () => {
  const seat = await create();
  await sql(seat, "UPDATE log SET entry = json_set(entry, '$.format', 2)");
  await restart(seat);
  const logged = captureErrors();
  expect([await codeOf(seat.fire("A1")), logged[0].message]).toEqual([
    "internal",
    "This release cannot read format 2.",
  ]);
  expect(await sql(seat, "SELECT id FROM log")).toHaveLength(1);
});
