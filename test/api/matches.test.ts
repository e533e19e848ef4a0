import { runDurableObjectAlarm, runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { beforeEach, expect, test } from "vitest";
import { GameRoom, Lobby } from "../../src/worker.ts";
import { times } from "../support/examples.ts";
import { captureErrors, codeOf, crashOn, ok, roomOf, seatOf, send, skipAhead } from "./harness.ts";

let pool = "";
beforeEach(() => {
  pool = crypto.randomUUID();
});

const request = (body, key) => send("POST", "/v1/matches", { preset: "duel", pool, ...body }, { key });
const match = async (body, key) => seatOf(await ok(request(body, key)));

test("100 simultaneous callers make exactly 50 games, each caller in one seat", async () => {
  const seats = await Promise.all(
    times(100, (index) => match({ name: `Caller ${index}` }, index % 2 ? crypto.randomUUID() : undefined)),
  );
  expect(new Set(seats.map(({ game }) => game.id)).size).toBe(50);
  expect(new Set(seats.map(({ game }) => `${game.id} ${game.you}`)).size).toBe(100);
  for (const [index, seat] of seats.entries()) {
    const { status, you, seats: names } = await seat.view();
    expect([status, names[you].name]).toEqual(["playing", `Caller ${index}`]);
  }
});

test("a caller who sends one key many times is never paired with themselves", async () => {
  const key = crypto.randomUUID();
  const seats = await Promise.all(times(6, () => match({}, key)));
  expect(new Set(seats.map(({ token, game }) => `${token} ${game.id} ${game.status}`)).size).toBe(1);
  expect(await codeOf(request({ name: "Else" }, key))).toBe("idempotency_conflict");
  expect((await match()).game).toMatchObject({ id: seats[0].game.id, you: 1 });
});

test("a pool's name is matched as people type it", async () => {
  const { game } = await match({ pool: "Friday" });
  expect((await match({ pool: " friday " })).game.id).toBe(game.id);
});

test("a waiter ends as unmatched after 60 seconds", async () => {
  const waiter = await match();
  skipAhead(60_000);
  await runDurableObjectAlarm(roomOf(waiter));
  expect(await waiter.view()).toMatchObject({ reason: "unmatched", winner: null });
});

test("a waiter who has expired, with the alarm still to ring, strands nobody", async () => {
  const waiter = await match();
  skipAhead(60_000);
  const [first, second] = [await match(), await match()];
  expect(first.game.id).not.toBe(waiter.game.id);
  expect(second.game).toMatchObject({ id: first.game.id, status: "playing" });
});

test("a waiter who concedes during pairing strands nobody", async () => {
  for (let round = 0; round < 10; round++) {
    pool = crypto.randomUUID();
    const waiter = await match();
    const [caller] = await Promise.all([match(), scheduler.wait(round * 2).then(() => ok(waiter.post("/concede")))]);
    if (caller.game.id === waiter.game.id) expect(await caller.view()).toMatchObject({ reason: "conceded", winner: 1 });
    else expect((await match()).game).toMatchObject({ id: caller.game.id, status: "playing" });
  }
});

test.each([
  ["room", "before"],
  ["room", "after"],
  ["lobby", "before"],
  ["lobby", "after"],
])("a %s that crashes %s seating heals on retry, for both seats", async (object, moment) => {
  captureErrors();
  const seats = [];
  for (const key of times(2, () => crypto.randomUUID())) {
    if (object === "room") crashOn(GameRoom.prototype, "seatMatched", moment);
    else crashOn(Lobby.prototype, "match", moment);
    expect(await codeOf(request({}, key))).toBe("unavailable");
    seats.push(await match({}, key));
  }
  expect(await seats[0].view()).toMatchObject({ id: seats[1].game.id, status: "playing", you: 0, version: 6 });
  expect((await match()).game.status).toBe("waiting");
});

test("a key lasts two minutes, and an idle lobby then stores nothing", async () => {
  const key = crypto.randomUUID();
  const { token } = await match({}, key);
  const lobby = env.LOBBIES.getByName(`duel/${pool}`);
  skipAhead(119_000);
  await runDurableObjectAlarm(lobby);
  expect((await match({}, key)).token).toBe(token);
  skipAhead(2000);
  await runDurableObjectAlarm(lobby);
  expect(
    await runInDurableObject(lobby, async (_, { storage }) => [[...storage.kv.list()], await storage.getAlarm()]),
  ).toEqual([[], null]);
  expect((await match({}, key)).token).not.toBe(token);
});
