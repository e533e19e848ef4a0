import { expect, test, vi } from "vitest";
import { FLEET, times } from "../support/examples.ts";
import { register } from "./accounts.ts";
import { ADMIN, captureErrors, codeOf, crashOn, create, ok, pair, restart, seatOf, send, sql } from "./harness.ts";
import { GameRoom } from "./worker.ts";

const rematch = async (seat, body) => seatOf({ token: seat.token, ...(await ok(seat.post("/rematch", body))) });

const pastFleetsOf = async (seat) =>
  JSON.parse((await sql(seat, "SELECT entry FROM log WHERE id = 1"))[0].entry).pastFleets;

async function finished() {
  const seats = await pair({ name: "Ada" }, { name: "Bo" });
  await ok(seats[0].post("/concede"));
  return seats;
}

test("against the computer it starts at once, with the other seat first and no seed", async () => {
  const seat = await create({ seed: 1, level: "hard" });
  await ok(seat.post("/concede"));
  const next = await rematch(seat);
  expect(next.game).toMatchObject({ status: "playing", seeded: false, level: "hard" });
  expect(await next.events("started", "shot")).toMatchObject([{ turn: 1 }, { seat: 1 }]);
});

test("simultaneous requests make one game, announced once", async () => {
  const seats = await finished();
  const nexts = await Promise.all(times(8, (index) => rematch(seats[index % 2])));
  const { id } = nexts[0].game;
  expect(nexts.map(({ game }) => game.id)).toEqual(times(8, () => id));
  expect(await seats[0].events("rematch")).toMatchObject([{ game: id }]);
  expect(await nexts[0].view()).toMatchObject({
    status: "playing",
    turn: 1,
    version: 6,
    seats: [{ name: "Ada" }, { name: "Bo" }],
  });
});

test("the seat that has not answered can look and decline, but not deploy, and nobody else can take it", async () => {
  const [host, guest] = await finished();
  const { game } = await rematch(guest);
  const absent = seatOf({ token: host.token, invite: host.invite, game });
  expect(await absent.view()).toMatchObject({ you: 0, status: "waiting", seats: [null, { name: "Bo" }] });
  expect([await codeOf(absent.deploy(FLEET)), await codeOf(absent.join())]).toEqual(["wrong_phase", "bad_invite"]);
  await ok(absent.post("/concede"));
  expect((await rematch(host)).game).toMatchObject({
    id: game.id,
    reason: "conceded",
    winner: null,
    seats: [null, {}],
  });
  expect(await codeOf(absent.post("/rematch"))).toBe("game_over");
});

test("a bad fleet makes no game", async () => {
  const [host] = await finished();
  expect(await codeOf(host.post("/rematch", { fleet: { Carrier: "A1" } }))).toBe("invalid_fleet");
  expect((await host.view()).rematch).toBeNull();
});

test.each(["before", "after"])("a next room that crashes %s opening heals on retry", async (moment) => {
  const [host, guest] = await finished();
  captureErrors();
  crashOn(GameRoom.prototype, "open", moment);
  expect(await codeOf(host.post("/rematch"))).toBe("unavailable");
  expect((await host.view()).rematch).toBeNull();
  await restart(host);
  expect((await rematch(guest)).game.status).toBe(moment === "after" ? "playing" : "waiting");
  const { game } = await rematch(host);
  expect(game).toMatchObject({ id: (await host.view()).rematch, status: "playing", version: 6 });
});

test("either side cancels an offer, and a cancel never costs a game", async () => {
  for (const who of [0, 1]) {
    const seats = await finished();
    const { game } = await rematch(seats[0]);
    const seat = seatOf({ token: seats[who].token, game });
    const [first, again] = [await ok(seat.post("/cancel")), await ok(seat.post("/cancel"))];
    expect(first.game).toMatchObject({ reason: "cancelled", winner: null, previous: seats[0].game.id });
    expect(again.game.version).toBe(first.game.version);
  }
  const seats = await finished();
  const [next] = [await rematch(seats[0]), await rematch(seats[1])];
  expect([await codeOf(next.post("/cancel")), await codeOf(seats[0].post("/cancel"))]).toEqual([
    "wrong_phase",
    "game_over",
  ]);
});

test("a game that is deleted while its rematch opens stays deleted", async () => {
  const [host] = await finished();
  const logged = captureErrors();
  const { open } = GameRoom.prototype;
  vi.spyOn(GameRoom.prototype, "open").mockImplementation(async function (...args) {
    await ok(send("DELETE", host.path, undefined, ADMIN));
    return open.apply(this, args);
  });
  expect((await rematch(host)).game.status).toBe("waiting");
  expect([await codeOf(host.get()), logged]).toEqual(["not_found", []]);
});

test("a rematch that is deleted does not come back", async () => {
  const [host, guest] = await finished();
  const next = await rematch(host);
  await ok(send("DELETE", next.path, undefined, ADMIN));
  expect([await codeOf(guest.post("/rematch")), await codeOf(next.get())]).toEqual(["not_found", "not_found"]);
});

test("the expert learns a fleet that never moves, through a restart, and remembers only the last 20", async () => {
  let seat = await create({ level: "expert", fleet: FLEET });
  for (let game = 0; game < 21; game++) {
    await ok(seat.post("/concede"));
    seat = await rematch(seat, { fleet: FLEET });
  }
  expect(await pastFleetsOf(seat)).toHaveLength(20);
  await restart(seat);
  const replies = [];
  for (const at of ["A1", "A2", "A3", "A4", "A5", "A6", "A7", "A8", "A9", "A10"])
    replies.push(...(await ok(seat.fire(at))).replies);
  expect(replies.filter(({ result }) => result === "miss")).toEqual([]);
});

test("no other level remembers a fleet, and nor does the expert in rated games", async () => {
  const ada = await register();
  for (const seat of [await create({ level: "hard" }), await ada.create({ level: "expert", rated: true })]) {
    await ok(seat.post("/concede"));
    expect(await pastFleetsOf(await rematch(seat))).toBeUndefined();
  }
});
