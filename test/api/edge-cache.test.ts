import { expect, test, vi } from "vitest";
import { ADMIN, codeOf, ok, pair, send, skipAhead } from "./harness.ts";
import { GameRoom } from "./worker.ts";

const READS = ["?after=0", "/boards/0?style=png", "/boards/1?style=emoji", "/boards/1?version=6", "/review"];

async function settledGame() {
  const [host, guest] = await pair();
  await ok(host.fire("A1"));
  await ok(guest.post("/concede"));
  skipAhead(600_000);
  return host;
}

async function readAll(seat) {
  const replies = [];
  for (const route of READS) replies.push(await seat.get(route));
  return replies.map(({ status, headers, bytes }) => [status, headers.get("content-type"), bytes]);
}

function countCalls() {
  const spies = ["read", "readRecord", "draw", "review"].map((method) => vi.spyOn(GameRoom.prototype, method));
  return () => spies.reduce((sum, { mock }) => sum + mock.calls.length, 0);
}

test("a finished game's record, pictures and review wake its room once a minute, and are gone with it", async () => {
  const spectator = (await settledGame()).spectator();
  const calls = countCalls();
  const first = await readAll(spectator);
  expect([await readAll(spectator), calls()]).toEqual([first, READS.length]);
  skipAhead(60_000);
  await readAll(spectator);
  expect(calls()).toBe(2 * READS.length);
  await ok(send("DELETE", spectator.path, undefined, ADMIN));
  for (const route of READS) expect(await codeOf(spectator.get(route))).toBe("not_found");
});

test("a seat is never answered from the cache, and fills none", async () => {
  const host = await settledGame();
  const calls = countCalls();
  for (const seat of [host, host.spectator(), host]) await readAll(seat);
  expect(calls()).toBe(3 * READS.length);
  expect(await codeOf(host.get("/review", { token: "wrong" }))).toBe("unauthorized");
});

test("a game that can still change is read afresh", async () => {
  const [host] = await pair();
  const spectator = host.spectator();
  const board = async () => (await spectator.get("/boards/1")).body;
  const before = await board();
  await ok(host.fire("A1"));
  expect(await board()).not.toBe(before);
  await ok(host.post("/concede"));
  for (const [route, body, type] of [
    ["/say", { phrase: "thanks" }, "said"],
    ["/rematch", {}, "rematch"],
  ]) {
    skipAhead(600_000);
    expect(await spectator.events(type)).toHaveLength(0);
    await ok(host.post(route, body));
    expect(await spectator.events(type)).toHaveLength(1);
  }
});
