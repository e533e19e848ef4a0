import { runInDurableObject } from "cloudflare:test";
import { expect, test } from "vitest";
import { DAY_MS } from "../../src/domain/time.ts";
import { times } from "../support/examples.ts";
import { organize, register, ring, soon, tablesOf } from "./accounts.ts";
import { ADMIN, codeOf, inRoom, ok, restart, roomOf, seatOf, send, skipAhead } from "./harness.ts";

async function started(count, body) {
  const players = await Promise.all(times(count, () => register()));
  const cup = await organize(players[0], players, body);
  await ok(cup.by(players[0], "start"));
  return { players, cup };
}

const nextSeat = async (player) => seatOf((await soon(player.games, [{ game: { status: "placing" } }]))[0]);

test("the server seats both sides, each fires first once, and the table and the results follow", async () => {
  const { players, cup } = await started(2);
  const [ada, bob] = players;
  const turns = [];
  for (let nth = 0; nth < 2; nth++) {
    const seats = [await nextSeat(ada), await nextSeat(bob)];
    expect(seats[0].game).toMatchObject({ tournament: cup.id, rated: false, rules: { turnSeconds: 60 } });
    for (const seat of seats) await ok(seat.deploy("random"));
    turns.push((await seats[0].view()).turn);
    await ok(seats[1].post("/concede"));
  }
  expect(turns).toEqual([0, 1]);
  await soon(cup.view, { status: "finished", standings: [{ player: ada.handle, wins: 2 }, { wins: 0 }] });
  const first = await cup.results(`limit=1&player=${bob.handle.toLowerCase()}`);
  expect(await cup.results(`before=${first.next}`)).toMatchObject({ results: [{ tournament: cup.id }], next: null });
});

test("only the organizer sees the invite, and a retried create makes no second tournament", async () => {
  const [ada, bob] = [await register(), await register()];
  const make = () => ok(ada.call("POST", "/tournaments", { name: "Once" }, "once"));
  const [made, again] = [await make(), await make()];
  expect([again.tournament.id, again.invite]).toEqual([made.tournament.id, made.invite]);
  const path = `/tournaments/${made.tournament.id}`;
  expect(await codeOf(bob.call("POST", `${path}/join`, { invite: "guess" }))).toBe("bad_invite");
  await ok(bob.call("POST", `${path}/join`, { invite: made.invite }));
  expect((await ada.read("/me/tournaments")).tournaments).toMatchObject([{ invite: made.invite }]);
  expect(JSON.stringify([await bob.read("/me/tournaments"), await bob.read(path)])).not.toContain(made.invite);
});

test("an entrant who never shows up is withdrawn, with nobody asking", async () => {
  const { players, cup } = await started(2, { games: 10 });
  for (let nth = 0; nth < 3; nth++) {
    const seat = await nextSeat(players[0]);
    await ok(seat.deploy("random"));
    skipAhead(61_000);
    await ring(roomOf(seat));
  }
  await soon(cup.view, { status: "finished", played: 10, standings: [{ wins: 10 }, { withdrawn: true, timeouts: 3 }] });
});

test("nobody wins a game that is deleted, or whose room has lost everything", async () => {
  const { players, cup } = await started(2);
  await ok(send("DELETE", (await nextSeat(players[0])).path, undefined, ADMIN));
  await soon(cup.view, { played: 1, live: { length: 1 } });
  const seat = await nextSeat(players[0]);
  await inRoom(seat, ({ storage }) => storage.deleteAll());
  await restart(seat);
  skipAhead(121_000);
  await ring(cup.object());
  await soon(cup.view, { status: "finished", standings: times(2, () => ({ played: 2, wins: 0 })) });
});

test("a deleted entrant leaves, and a deleted organizer's tournament stops while its games play on", async () => {
  const { players, cup } = await started(3);
  const [ada, bob, cy] = players;
  await ok(cy.call("DELETE", `/players/${cy.handle}`));
  await soon(async () => (await cup.view()).standings.filter((row) => row.withdrawn), [{ name: cy.handle }]);
  const seat = await nextSeat(bob);
  await ok(ada.call("DELETE", `/players/${ada.handle}`));
  await soon(cup.view, { status: "finished" });
  await ok(seat.post("/concede"));
  await soon(bob.results, [{ tournament: cup.id }]);
  expect((await cup.view()).played).toBe(0);
});

test("a player runs at most five unfinished tournaments", async () => {
  const ada = await register();
  const cups = await Promise.all(times(5, () => organize(ada, [])));
  expect(await codeOf(ada.call("POST", "/tournaments", { name: "Sixth" }))).toBe("not_allowed");
  await ok(cups[0].by(ada, "stop"));
  await organize(ada, []);
});

test("one that is not running expires, and only the operator deletes one sooner", async () => {
  const ada = await register();
  const [idle, unwanted] = [await organize(ada, []), await organize(ada, [])];
  expect((await ada.call("DELETE", unwanted.path)).status).toBe(401);
  await ok(send("DELETE", `/v1${unwanted.path}`, undefined, ADMIN));
  skipAhead(400 * DAY_MS);
  await ring(idle.object());
  for (const cup of [idle, unwanted]) {
    expect(await codeOf(ada.call("GET", cup.path))).toBe("not_found");
    expect(await tablesOf(cup.object())).toEqual([]);
    expect(await runInDurableObject(cup.object(), (_, { storage }) => storage.getAlarm())).toBeNull();
  }
  expect((await ada.read("/me/tournaments")).tournaments).toEqual([]);
});
