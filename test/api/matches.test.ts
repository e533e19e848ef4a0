import { runDurableObjectAlarm, runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { beforeEach, expect, test, vi } from "vitest";
import { pairedSettings } from "../../src/domain/rules/settings.ts";
import { lobbyName } from "../../src/objects/lobby/rpc.ts";
import { sleep, times } from "../support/examples.ts";
import {
  captureErrors,
  codeOf,
  crashOn,
  jam,
  listen,
  ok,
  restart,
  roomOf,
  seatOf,
  send,
  skipAhead,
} from "./harness.ts";
import { disturb } from "./unreliable.ts";
import { GameRoom, Lobby } from "./worker.ts";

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

/** Holds every call to a room until `count` are under way at once, which a lobby that waits for each never reaches. */
function holdCallsUntil(count) {
  const { open } = GameRoom.prototype;
  let calls = 0;
  vi.spyOn(GameRoom.prototype, "open").mockImplementation(async function (...args) {
    calls++;
    while (calls < count) await sleep(5);
    return open.apply(this, args);
  });
}

/** How many of these seats are in each game, fewest first. */
const seatsPerGame = (seats) =>
  Object.values(Object.groupBy(seats, ({ game }) => game.id))
    .map((sharers) => new Set(sharers.map(({ token }) => token)).size)
    .sort();

test("a lobby calls rooms side by side, and leaves only the odd caller waiting", async () => {
  holdCallsUntil(11);
  const seats = await Promise.all(times(21, (index) => match({}, index % 3 ? crypto.randomUUID() : undefined)));
  expect(seatsPerGame([...seats, await match()])).toEqual(times(11, () => 2));
});

test("a waiter who has left, and a player who asks again, leave nobody in a crowd behind", async () => {
  await ok((await match()).post("/concede"));
  const { key } = await ok(send("POST", "/v1/players", { handle: "Eager" }));
  const asPlayer = async () => seatOf(await ok(send("POST", "/v1/matches", { preset: "duel", pool }, { token: key })));
  const crowd = await Promise.all(times(4, () => match()));
  expect(seatsPerGame(crowd)).toEqual([2, 2]);

  const waiter = await asPlayer();
  // The player's second call is still with the room when the stranger arrives.
  holdCallsUntil(2);
  const again = asPlayer();
  await vi.waitFor(() => expect(GameRoom.prototype.open).toHaveBeenCalled());
  expect([(await match()).game.id, (await again).token]).toEqual([waiter.game.id, waiter.token]);
});

test("a crowd whose calls to rooms are slow, lost and repeated ends up in pairs", async () => {
  captureErrors();
  const fates = ["pass", "slow", "drop", "pass", "repeat", "slow", "pass", "lost reply", "pass"];
  let calls = 0;
  // A room is given up after two lost calls in a row, so only the 20 calls that open rooms are disturbed.
  const { counts } = disturb([[GameRoom, "open"]], () => (calls < 20 ? fates[calls++ % fates.length] : "pass"));
  const seats = await Promise.all(
    times(40, async () => {
      const key = crypto.randomUUID();
      while ((await codeOf(request({}, key))) === "unavailable");
      return match({}, key);
    }),
  );
  expect([counts.drop, counts["lost reply"], seatsPerGame(seats)]).toEqual([2, 2, times(20, () => 2)]);
});

test("callers meet if a new rule is spelled out at its default, and not if it is changed", async () => {
  const { game } = await match({ rules: { turnSeconds: 30 } });
  expect((await match({ rules: { turnSeconds: 30, sinkings: "silent" } })).game.status).toBe("waiting");
  expect((await match({ rules: { sinkings: "named", land: [], turnSeconds: 30 } })).game.id).toBe(game.id);
});

test("onlyRetry gives a key its seat again, and seats nobody else", async () => {
  const key = crypto.randomUUID();
  const waiter = await match({}, key);
  const settings = pairedSettings({ preset: "duel" }, Math.random).value;
  const retry = (each) =>
    env.LOBBIES.getByName(lobbyName(settings, pool)).match(settings, {}, each, { onlyRetry: true });
  expect(JSON.parse((await retry(key)).value.body).token).toBe(waiter.token);
  for (const other of [undefined, crypto.randomUUID()]) expect((await retry(other)).code).toBe("not_allowed");
  expect((await waiter.view()).status).toBe("waiting");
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
    if (object === "room") crashOn(GameRoom.prototype, "open", moment);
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

test("a waiting room that cannot write is dropped, and the next callers are paired", async () => {
  await jam(await match());
  captureErrors();
  const [first, second] = [await match(), await match()];
  expect(second.game).toMatchObject({ id: first.game.id, status: "playing" });
});

test("a waiting room that keeps crashing costs one caller a retry", async () => {
  const waiter = await match();
  captureErrors();
  const { open } = GameRoom.prototype;
  vi.spyOn(GameRoom.prototype, "open").mockImplementation(async function (...args) {
    return this.ctx.id.toString() === waiter.game.id ? this.ctx.abort("crash") : open.apply(this, args);
  });
  expect(await codeOf(request())).toBe("unavailable");
  expect([(await match()).game.status, (await match()).game.status]).toEqual(["waiting", "playing"]);
});

test("callers are paired when their rules come to the same", async () => {
  const [plain, fast] = [await match(), await match({ rules: { turnSeconds: 30, rows: 5 } })];
  expect((await match({ rules: { turnSeconds: 30 } })).game.id).toBe(fast.game.id);
  expect((await match({ rules: { turnSeconds: 60, ships: [1, 1, 1] } })).game.id).toBe(plain.game.id);
  expect(await codeOf(request({ rules: { turnSeconds: null } }))).toBe("invalid_rules");
});

const hangUp = async ({ webSocket, closed }) => {
  webSocket.close(1000);
  await closed;
};

test.each([
  ["still has a socket", true, () => {}],
  ["closed their socket", false, (_, socket) => hangUp(socket)],
  ["read the game, and then closed it", false, (seat, socket) => seat.view().then(() => hangUp(socket))],
  ["closed it, and then read the game", true, (seat, socket) => hangUp(socket).then(seat.view)],
  [
    "closed it, read, and outlasted a restart",
    true,
    (seat, socket) =>
      hangUp(socket)
        .then(seat.view)
        .then(() => restart(seat)),
  ],
  ["closed it and opened another", true, (seat, socket) => hangUp(socket).then(() => listen(seat))],
  ["lost it in a restart", false, (seat) => restart(seat)],
  ["is watched, but has gone", false, (seat, socket) => hangUp(socket).then(() => listen(seat.spectator()))],
  [
    "closed it with a poll open",
    true,
    async (seat, socket) => {
      void seat.get(`?after=${seat.game.version}&wait=25`);
      await seat.view();
      await hangUp(socket);
    },
  ],
])("a waiter who %s is paired: %s", async (_, paired, steps) => {
  const waiter = await match();
  await steps(waiter, await listen(waiter));
  expect((await match()).game.id === waiter.game.id).toBe(paired);
  expect((await waiter.view()).reason).toBe(paired ? null : "unmatched");
});

test("a room is asked for near its first caller", async () => {
  const get = vi.spyOn(env.GAMES, "get");
  const cf = { continent: "NA", longitude: "-122.3" };
  await ok(send("POST", "/v1/matches", { pool }, { cf }));
  expect(get).toHaveBeenCalledWith(expect.anything(), { locationHint: "wnam" });
});
