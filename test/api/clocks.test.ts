import { runDurableObjectAlarm } from "cloudflare:test";
import { expect, test } from "vitest";
import { sleep } from "../support/examples.ts";
import { ratedPair, register, ring, soon } from "./accounts.ts";
import {
  alarmOf,
  captureErrors,
  codeOf,
  create,
  inRoom,
  listen,
  ok,
  pair,
  restart,
  roomOf,
  skipAhead,
  sql,
} from "./harness.ts";

const timeout = (winner) => ({
  events: [{ type: "finished", reason: "timeout", winner }],
  game: { status: "finished" },
});

test("a timeout reaches sockets and long polls with no request", async () => {
  const [, guest] = await pair({ rules: { turnSeconds: 2 } });
  const after = `?after=${guest.game.version}`;
  const [socket, poll] = [await listen(guest, after), ok(guest.spectator().get(`${after}&wait=25`))];
  expect(await socket.next()).toMatchObject(timeout(1));
  expect(await poll).toMatchObject(timeout(1));
});

test.each(["HTTP", "socket"])("a late alarm cannot let a late move in by %s", async (transport) => {
  const [host, guest] = await pair({ rules: { turnSeconds: 600 } });
  const [own, other] = [await listen(host), await listen(guest)];
  skipAhead(600_000);
  if (transport === "HTTP") expect(await codeOf(host.fire("A1"))).toBe("game_over");
  else {
    expect(await own.ask({ type: "fire", at: "A1" })).toMatchObject(timeout(1));
    expect(await own.next()).toMatchObject({ problem: { code: "game_over" } });
  }
  expect(await other.next()).toMatchObject(timeout(1));
  await runDurableObjectAlarm(roomOf(host));
  expect(await host.events("shot", "finished")).toHaveLength(1);
});

test("one alarm serves the clock and expiry, across restarts", async () => {
  const [host, guest] = await pair({ rules: { turnSeconds: 600 } });
  expect(await alarmOf(host)).toBe(Date.parse(guest.game.deadline));
  skipAhead(500_000);
  const { game } = await ok(host.fire("A1"));
  await restart(host);
  skipAhead(100_000);
  await runDurableObjectAlarm(roomOf(host));
  expect(await alarmOf(host)).toBe(Date.parse(game.deadline));
  skipAhead(500_000);
  await runDurableObjectAlarm(roomOf(host));
  expect(await alarmOf(host)).toBe(Date.now() + 30 * 86_400_000);
  expect(await host.view()).toMatchObject({ reason: "timeout", winner: 0 });
});

test("a room sleeps while sockets and long polls wait, and they keep their seats, and clocks keep running", async () => {
  const [[host, guest], [, timed]] = [await pair(), await pair({ rules: { turnSeconds: 14 } })];
  const [own, other, spectator, waiting] = await Promise.all(
    [host, guest, host.spectator(), timed].map((seat) => listen(seat)),
  );
  const poll = ok(guest.get(`?after=${guest.game.version}&wait=25`));
  const present = await listen(host.spectator(), "?presence=true");
  expect(await present.next()).toMatchObject({ seats: [true, true], spectators: 2 });
  for (const seat of [host, timed]) await inRoom(seat, (_, room) => void Object.assign(room, { awake: true }));

  // workerd evicts an object after ten idle seconds.
  await sleep(13_000);
  expect(await waiting.next()).toMatchObject({ ...timeout(1), game: { you: 1 } });
  expect(await spectator.ask({ type: "concede" })).toMatchObject({ problem: { code: "unauthorized" } });
  expect(await own.ask({ type: "fire", at: "A1" })).toMatchObject({ shots: [{ seat: 0 }], game: { you: 0 } });
  expect([(await other.next()).game.you, (await spectator.next()).game.you]).toEqual([1, null]);
  expect(await poll).toMatchObject({ events: [{ at: "A1" }], game: { you: 1 } });
  for (const seat of [host, timed]) expect(await inRoom(seat, (_, room) => room.awake)).toBeUndefined();
});

test("a timeout that is noticed late is dated at its deadline", async () => {
  const [host, guest] = await pair({ rules: { turnSeconds: 600 } });
  skipAhead(3_600_000);
  expect(await host.events("finished")).toMatchObject([{ time: guest.game.deadline }]);
});

test("an invite lapses after waitSeconds", async () => {
  const host = await create({ opponent: "human", waitSeconds: 600 });
  skipAhead(600_000);
  expect(await codeOf(host.join())).toBe("game_over");
  expect(await host.events("finished")).toMatchObject([{ time: host.game.deadline, reason: "unmatched" }]);
});

test("a room that wakes restores an alarm that was lost", async () => {
  const [host, guest] = await pair({ rules: { turnSeconds: 600 } });
  await inRoom(host, ({ storage }) => storage.deleteAlarm());
  await restart(host);
  await host.view();
  expect(await alarmOf(host)).toBe(Date.parse(guest.game.deadline));
});

test("after a lost alarm, the next request ends the game, tells its players, and has it deleted in time", async () => {
  const [ada, bo] = [await register(), await register()];
  const [host, guest] = await ratedPair(ada, bo, { rules: { turnSeconds: 600 } });
  await soon(async () => (await ada.games())[0].game, { status: "playing" });
  const loseAlarm = () => inRoom(host, ({ storage }) => storage.deleteAlarm()).then(() => restart(host));
  await loseAlarm();
  skipAhead(86_400_000);
  expect(await ada.games()).toEqual([]);
  for (const player of [ada, bo]) {
    await ring(roomOf(host));
    await soon(player.results, [{ reason: "timeout", finishedAt: guest.game.deadline, rated: true }]);
  }
  await loseAlarm();
  skipAhead(30 * 86_400_000);
  await host.get();
  await ring(roomOf(host));
  expect(await codeOf(host.get())).toBe("not_found");
});

test("a finished game that wakes tells the directory again without bringing its alarm forward", async () => {
  const seat = await create();
  await ok(seat.post("/concede"));
  skipAhead(3_600_000);
  await restart(seat);
  await ring(roomOf(seat));
  expect(await alarmOf(seat)).toBeGreaterThan(Date.now() + 29 * 86_400_000);
});

test("an alarm that fails is logged, and sets itself again later each time until it works", async () => {
  const seat = await create();
  await sql(seat, "INSERT INTO log VALUES (99, 'nonsense')");
  const logged = captureErrors();
  skipAhead(3_600_000);
  const pauses = [];
  for (let failure = 0; failure < 8; failure++) {
    await restart(seat);
    await runDurableObjectAlarm(roomOf(seat));
    pauses.push(((await alarmOf(seat)) - Date.now()) / 1000);
  }
  expect(pauses).toEqual([2, 4, 8, 16, 32, 64, 128, 256]);
  expect(logged[7]).toMatchObject({ message: "The game's log is damaged.", game: seat.game.id, during: "an alarm" });
  await sql(seat, "DELETE FROM log WHERE id = 99");
  await runDurableObjectAlarm(roomOf(seat));
  expect(await alarmOf(seat)).toBeGreaterThan(Date.now() + 29 * 86_400_000);
});
