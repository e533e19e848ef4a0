import { runInDurableObject } from "cloudflare:test";
import { expect, test } from "vitest";
import { DAY_MS } from "../../src/domain/time.ts";
import { times } from "../support/examples.ts";
import { organize, register, ring, soon, tablesOf } from "./accounts.ts";
import { ADMIN, captureErrors, codeOf, inRoom, ok, restart, roomOf, seatOf, send, skipAhead } from "./harness.ts";
import { disturb } from "./unreliable.ts";
import { Player } from "./worker.ts";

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
  await soon(async () => (await cup.view()).standings.filter((row) => row.withdrawn), [{ name: "Deleted player" }]);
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

test("a player is in at most ten unfinished tournaments, and those that they left do not count", async () => {
  const [ada, ...organizers] = await Promise.all(times(4, () => register()));
  const cups = [];
  for (let nth = 0; nth < 12; nth++) {
    const organizer = organizers[nth % 3];
    cups.push({ organizer, ...(await organize(organizer, [organizer], { levels: ["easy"] })) });
  }
  for (const cup of cups.slice(0, 10)) await ok(cup.by(ada, "join"));
  expect(await codeOf(cups[10].by(ada, "join"))).toBe("not_allowed");
  await ok(cups[9].by(ada, "join"));

  await ok(cups[0].by(cups[0].organizer, "start"));
  for (const cup of cups.slice(0, 2)) await ok(cup.by(ada, "leave"));
  for (const cup of cups.slice(10)) await ok(cup.by(ada, "join"));
  expect(await codeOf(cups[0].by(ada, "join"))).toBe("not_allowed");
});

test("without the invite, a join only brings back an entrant who was withdrawn for timeouts", async () => {
  const [ada, bob, stranger] = await Promise.all(times(3, () => register()));
  const cup = await organize(ada, [ada, bob], { games: 10, atOnce: 1, levels: ["easy"], rules: { turnSeconds: 600 } });
  await ok(cup.by(ada, "start"));
  const isOut = async () => (await cup.view()).standings.find(({ player }) => player === bob.handle).withdrawn;
  for (let nth = 1; nth <= 3; nth++) {
    const seat = await nextSeat(bob);
    for (const entry of await ada.games()) await seatOf(entry).deploy("random");
    skipAhead(601_000);
    await ring(roomOf(seat));
    await soon(async () => (await cup.view()).standings.find(({ player }) => player === bob.handle).timeouts, nth);
  }
  expect(await isOut()).toBe(true);
  await ok(cup.by(bob, "join", {}));
  expect(await isOut()).toBe(false);
  await ok(cup.by(bob, "leave"));
  await ok(cup.by(bob, "join", {}));
  expect([await isOut(), await codeOf(cup.by(stranger, "join", {}))]).toEqual([true, "invalid_request"]);
});

test("a draw is in the results, and is half a win", async () => {
  const { players, cup } = await started(2, { rules: { shotLimit: 1 } });
  for (let nth = 0; nth < 2; nth++) {
    const seats = [await nextSeat(players[0]), await nextSeat(players[1])];
    for (const seat of seats) await ok(seat.deploy("random"));
    for (const seat of nth === 0 ? seats : seats.toReversed()) await ok(seat.fire("A1"));
  }
  await soon(cup.view, {
    status: "finished",
    standings: times(2, () => ({ place: 1, wins: 0, draws: 2, share: 0.5 })),
  });
  await soon(
    players[0].results,
    times(2, () => ({ winner: null, reason: "draw" })),
  );
});

test("the operator's deletion leaves no trace of a handle in a tournament, finished or not", async () => {
  const [rude, bob] = [await register("Rude"), await register()];
  const [finished, removed] = [
    await organize(rude, [rude, bob]),
    await organize(bob, [rude, bob], { levels: ["easy"] }),
  ];
  await ok(finished.by(rude, "start"));
  for (let nth = 0; nth < 2; nth++) await ok((await nextSeat(rude)).post("/concede"));
  await soon(finished.view, { status: "finished" });
  expect((await ok(removed.by(bob, "leave", { player: rude.handle }))).tournament.removed).toEqual([
    rude.handle.toLowerCase(),
  ]);
  await rude.read("/me/tournaments");
  await ok(send("DELETE", `/v1/players/${rude.handle}`, undefined, ADMIN));
  await soon(finished.view, {
    organizer: "Deleted player",
    standings: [{ wins: 2 }, { name: "Deleted player", player: null }],
  });
  await soon(removed.view, { removed: [] });
  expect(JSON.stringify([await finished.view(), await finished.results()])).not.toMatch(/rude/i);
});

test("a tournament starts no clock for a player who cannot be reached, and carries on once they can", async () => {
  captureErrors();
  const fault = disturb([[Player, "identity"]], () => "late");
  const { players, cup } = await started(2);
  await soon(() => fault.counts.late > 0, true);
  expect([(await cup.view()).live, await players[0].games()]).toEqual([[], []]);
  fault.stop();
  await nextSeat(players[0]);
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
