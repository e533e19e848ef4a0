import { runDurableObjectAlarm } from "cloudflare:test";
import { expect, test } from "vitest";
import { sleep } from "../support/examples.ts";
import { codeOf, inRoom, listen, ok, pair, restart, roomOf, skipAhead } from "./harness.ts";

const alarmOf = (seat) => inRoom(seat, ({ storage }) => storage.getAlarm());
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

test("sockets keep their seats, and clocks keep running, when a room hibernates", async () => {
  const [[host, guest], [, timed]] = [await pair(), await pair({ rules: { turnSeconds: 14 } })];
  const [own, other, spectator, waiting] = await Promise.all(
    [host, guest, host.spectator(), timed].map((seat) => listen(seat)),
  );
  for (const seat of [host, timed]) await inRoom(seat, (_, room) => void Object.assign(room, { awake: true }));

  // workerd evicts an object after ten idle seconds.
  await sleep(13_000);
  expect(await waiting.next()).toMatchObject({ ...timeout(1), game: { you: 1 } });
  expect(await spectator.ask({ type: "concede" })).toMatchObject({ problem: { code: "unauthorized" } });
  expect(await own.ask({ type: "fire", at: "A1" })).toMatchObject({ shots: [{ seat: 0 }], game: { you: 0 } });
  expect([(await other.next()).game.you, (await spectator.next()).game.you]).toEqual([1, null]);
  for (const seat of [host, timed]) expect(await inRoom(seat, (_, room) => room.awake)).toBeUndefined();
});
