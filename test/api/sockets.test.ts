import { expect, test, vi } from "vitest";
import { FLEET, sleep, times } from "../support/examples.ts";
import { soon } from "./accounts.ts";
import { ADMIN, codeOf, create, inRoom, listen, ok, pair, restart, send, skipAhead } from "./harness.ts";

test("a command's sender gets a result, and everyone else an update with their own view", async () => {
  const [host, guest] = await pair({ fleet: "later" });
  const [sender, ...others] = await Promise.all([host, host, guest, host.spectator()].map((seat) => listen(seat)));
  expect(await sender.ask({ type: "deploy", fleet: FLEET, id: 7 })).toMatchObject({
    type: "result",
    id: 7,
    events: [{ type: "deployed" }],
  });
  for (const [index, you] of [0, 1, null].entries()) {
    const update = await others[index].next();
    expect(update).toMatchObject({ type: "update", game: { you } });
    expect(JSON.stringify(update).includes('"E1"')).toBe(you === 0);
  }
  expect(await sender.ask("ping")).toBe("pong");
});

test("a bad message is a problem for its sender alone", async () => {
  const [host, guest] = await pair();
  const [sender, other, spectator] = await Promise.all([host, guest, host.spectator()].map((seat) => listen(seat)));
  for (const [socket, message, code] of [
    [sender, "{", "invalid_json"],
    [sender, "null", "invalid_request"],
    [sender, new TextEncoder().encode('{"type":"concede"}'), "invalid_json"],
    [sender, new Uint8Array(20_000), "too_large"],
    [sender, " ".repeat(500_000), "too_large"],
    [sender, { type: "fire", at: "A1", key: "" }, "invalid_request"],
    [spectator, { type: "concede" }, "unauthorized"],
  ]) {
    expect(await socket.ask(message)).toMatchObject({ type: "problem", problem: { code } });
  }
  await sender.ask({ type: "fire", at: "A1" });
  expect(await other.next()).toMatchObject({ events: [{ seq: guest.game.version + 1, at: "A1" }] });
});

test("the same key over HTTP and the socket counts once", async () => {
  const seat = await create();
  const socket = await listen(seat);
  const { shots, replies } = await socket.ask({ type: "fire", at: "A1", key: "k" });
  expect(await ok(seat.fire("A1", "k"))).toMatchObject({ shots, replies });
  expect(await socket.ask({ type: "fire", at: "a1", key: "k" })).toMatchObject({ shots, replies, events: [] });
  expect(await seat.events("shot")).toHaveLength(2);
});

test("a client that reconnects with `after` sees every event exactly once", async () => {
  const seat = await create();
  const seen = [];
  for (let round = 0; round < 6; round++) {
    const socket = await listen(seat, `?after=${seen.length}`);
    seen.push(...socket.greeting.events, ...(await socket.ask({ type: "fire", at: [round, 0] })).events);
    await ok(seat.fire([round, 1]));
    if (round % 2) await restart(seat);
    else socket.webSocket.close(1000);
  }
  seen.push(...(await listen(seat, `?after=${seen.length}`)).greeting.events);
  expect(seen).toEqual(await seat.events());
});

test("a dead socket does not fail another player's move", async () => {
  const [host, guest] = await pair();
  await Promise.all([listen(guest), listen(guest)]);
  const spectator = await listen(host.spectator());
  // Closed in the same event as the shot, they are still listed, and a send to them throws.
  const reply = await inRoom(host, (state, room) => {
    const dead = state.getWebSockets("1");
    for (const socket of dead) socket.close(1011, "dead");
    expect(state.getWebSockets("1")).toHaveLength(2);
    expect(() => dead[0].send("")).toThrow();
    return room.act(host.token, { type: "fire", at: "A1" });
  });
  expect(reply.ok).toBe(true);
  expect(await spectator.next()).toMatchObject({ events: [{ at: "A1" }] });
});

test("a seat keeps its newest eight sockets", async () => {
  const seat = await create();
  const sockets = [];
  for (let count = 0; count < 10; count++) {
    sockets.push(await listen(seat));
    await sockets[count].ask("ping");
  }
  expect(await Promise.all(sockets.splice(0, 2).map(({ closed }) => closed))).toEqual([4000, 4000]);
  await ok(seat.fire("A1"));
  for (const socket of sockets) expect((await socket.next()).type).toBe("update");
});

test("500 spectators fill a game's sockets, one who leaves frees a place, and seats are not crowded out", async () => {
  const seat = await create({ preset: "duel" });
  const first = await listen(seat.spectator());
  const others = await Promise.all(times(499, () => listen(seat.spectator())));
  expect([await codeOf(seat.spectator().upgrade()), await codeOf(seat.upgrade())]).toEqual(["rate_limited", "ok"]);
  first.webSocket.close(1000);
  await first.closed;
  expect(await codeOf(seat.spectator().upgrade())).toBe("ok");
  for (const { webSocket } of others) webSocket.close(1000);
  await Promise.all(others.map(({ closed }) => closed));
});

test("a long poll waits for a version above `after`, and a seat's ninth ends its oldest", async () => {
  const [host, guest] = await pair();
  const poll = (ahead) => ok(guest.get(`?after=${guest.game.version + ahead}&wait=25`));
  const oldest = poll(0);
  await guest.view();
  const [later, ...polls] = [poll(1), ...times(7, () => poll(0))];
  expect((await oldest).events).toEqual([]);
  await ok(host.fire("A1"));
  for (const each of polls) expect((await each).events).toMatchObject([{ at: "A1" }]);
  await ok(guest.fire("B1"));
  expect((await later).events).toMatchObject([{ at: "B1" }]);
});

test("a long poll is answered when its time is up, its room restarts or its game is deleted, and leaves no socket", async () => {
  const seat = await create();
  const sockets = () => inRoom(seat, (state) => state.getWebSockets().length);
  const poll = (seconds) => seat.get(`?after=${seat.game.version}&wait=${seconds}`);
  expect(await ok(poll(0.05))).toMatchObject({ events: [], game: { you: 0 } });
  await soon(sockets, 0);
  for (const [cause, code] of [
    [() => restart(seat), "ok"],
    [() => send("DELETE", seat.path, undefined, ADMIN), "not_found"],
  ]) {
    const waiting = codeOf(poll(25));
    await soon(sockets, 1);
    await cause();
    expect(await Promise.race([waiting, sleep(8000)])).toBe(code);
  }
});

test("500 spectators fill a game's long polls", async () => {
  const seat = await create({ preset: "duel" });
  skipAhead(0);
  const polls = times(501, () => codeOf(seat.spectator().get(`?after=${seat.game.version}&wait=25`)));
  expect(await Promise.race(polls)).toBe("rate_limited");
  await ok(seat.fire("A1"));
  expect((await Promise.all(polls)).filter((code) => code === "ok")).toHaveLength(500);
});

test("polls that may have hung up make way for a newcomer, oldest first", async () => {
  const seat = await create({ preset: "duel" });
  const poll = () => ok(seat.spectator().get(`?after=${seat.game.version}&wait=25`));
  const sockets = () => inRoom(seat, (state) => state.getWebSockets().length);
  const oldest = poll();
  await soon(sockets, 1);
  skipAhead(1000);
  const others = times(499, poll);
  await soon(sockets, 500);
  others.push(poll());
  expect((await oldest).events).toEqual([]);
  await ok(seat.fire("A1"));
  for (const { events } of await Promise.all(others)) expect(events[0].at).toBe("A1");
});

test.each([
  ["refused", "{}", "problem"],
  ["repeated", JSON.stringify({ type: "fire", at: "A1", key: "k" }), "result"],
])("1,000 %s messages close a socket, and an accepted command starts the count again", async (_, message, type) => {
  const seat = await create({ opponent: "none" });
  const socket = await listen(seat);
  await socket.ask({ type: "fire", at: "A1", key: "k" });
  for (let count = 0; count < 999; count++) socket.webSocket.send(message);
  // The test runner's wrapper around an object can reorder messages that are sent together.
  await vi.waitFor(() => expect(socket.inbox).toHaveLength(999), 30_000);
  socket.webSocket.send(JSON.stringify({ type: "fire", at: "B1" }));
  await vi.waitFor(() => expect(socket.inbox).toHaveLength(1000), 30_000);
  for (let count = 0; count < 1200; count++) socket.webSocket.send(message);
  expect(await socket.closed).toBe(1008);
  expect([socket.inbox.length, JSON.parse(socket.inbox.at(-1)).type]).toEqual([2000, type]);
});

test("a lean socket gets the game first, and then only when it cannot work the game out", async () => {
  const [host, guest] = await pair({ rules: { turn: "streak" } });
  const [own, other, whole] = [
    await listen(host, "?updates=lean"),
    await listen(guest, "?updates=lean"),
    await listen(guest),
  ];
  expect(own.greeting.game.you).toBe(0);
  const kinds = [];
  for (const at of ["I10", "J10", "A1"]) {
    const messages = [await own.ask({ type: "fire", at, key: at }), await other.next(), await whole.next()];
    kinds.push(messages.map((message) => ["next", "game"].filter((field) => field in message).join()));
  }
  expect(kinds.map(String)).toEqual(["next,next,game", "game,game,game", "next,next,game"]);
  const retry = await own.ask({ type: "fire", at: "A1", key: "A1" });
  expect(retry).toMatchObject({ shots: [{ at: "A1" }], events: [], next: { turn: 1 } });
});
