import { expect, test } from "vitest";
import { times } from "../support/examples.ts";
import { organize, register, soon } from "./accounts.ts";
import { codeOf, ok, seatOf, send } from "./harness.ts";

async function started(players, body) {
  const cup = await organize(players[0], players, { format: "knockout", games: undefined, ...body });
  await ok(cup.by(players[0], "start"));
  return cup;
}

const nextSeat = async (player) => seatOf((await soon(player.games, [{ game: { status: "placing" } }]))[0]);

test("the best rating gets the bye, and the winners go on until one is left", async () => {
  const [ada, bob, cy] = await Promise.all(times(3, () => register()));
  // A loss to the computer puts a player below those who have no rating yet.
  for (const loser of [ada, bob]) {
    await ok((await loser.create({ rated: true })).post("/concede"));
    await soon(loser.rating, { games: 1 });
  }
  const cup = await started([ada, bob, cy]);
  expect(await cup.view()).toMatchObject({ games: 1, total: 2, bracket: [[{ names: [cy.handle, null] }, {}], [{}]] });
  await ok((await nextSeat(bob)).post("/concede"));
  await ok((await nextSeat(cy)).post("/concede"));
  const { bracket, standings } = await soon(cup.view, { status: "finished", played: 2 });
  expect(bracket[1]).toEqual([{ names: [cy.handle, ada.handle], wins: [0, 1], winner: 1 }]);
  expect([ada, cy, bob].map(({ handle }) => standings.find(({ player }) => player === handle).place)).toEqual([
    1, 2, 3,
  ]);
});

test("the games of somebody who leaves are conceded, so that the next round waits for no clock", async () => {
  const [ada, bob] = [await register(), await register()];
  const cup = await started([ada, bob], { games: 5, atOnce: 2, rules: { turnSeconds: 86_400 } });
  await soon(cup.view, { live: { length: 2 } });
  await ok(cup.by(bob, "leave"));
  await soon(cup.view, { status: "finished", played: 2, standings: [{ player: ada.handle, place: 1 }, { place: 2 }] });
  await soon(ada.games, []);
  expect((await cup.results()).results.map(({ reason }) => reason)).toEqual(["conceded", "conceded"]);
});

test("a level takes the second seat whatever its seed", async () => {
  const ada = await register();
  const cup = await started([ada], { levels: ["expert"] });
  const seat = await nextSeat(ada);
  expect(seat.game).toMatchObject({ you: 0, level: "expert" });
  await ok(seat.post("/concede"));
  await soon(cup.view, { bracket: [[{ names: ["expert", ada.handle], winner: 0 }]] });
});

test("a late entrant needs the invite and a round robin that allows it", async () => {
  const [ada, bob, cy] = await Promise.all(times(3, () => register()));
  const [open, shut] = [
    await started([ada, bob], { format: "round robin", games: 1, lateEntry: true }),
    await started([ada, bob]),
  ];
  expect([await codeOf(shut.by(cy, "join")), await codeOf(open.by(cy, "join", { invite: "guess" }))]).toEqual([
    "wrong_phase",
    "bad_invite",
  ]);
  expect((await ok(open.by(cy, "join"))).tournament).toMatchObject({ total: 3, bracket: null });
});

test.each([
  [{ format: "swiss" }, "format"],
  [{ format: "knockout", lateEntry: true }, "lateEntry"],
  [{ format: "knockout", levels: ["easy", "hard"] }, "levels"],
  [{ games: 0 }, "games"],
])("%j is refused by name", async (body, field) => {
  const reply = await (await register()).call("POST", "/tournaments", { name: "Cup", ...body });
  expect(reply.body).toMatchObject({ code: "invalid_request", detail: expect.stringContaining(`"${field}"`) });
});

test("a start counts its games against DAILY_GAMES once, and so does a late entry", async () => {
  const [ada, bob, cy, dan] = await Promise.all(times(4, () => register()));
  const cup = await organize(ada, [ada, bob], { games: 2, lateEntry: true });
  const from = { headers: { "CF-Connecting-IP": "203.0.113.9" }, settings: { DAILY_GAMES: 7 } };
  const ask = ({ key }, action, body) =>
    codeOf(send("POST", `/v1${cup.path}/${action}`, body, { token: key, ...from }));
  const invite = { invite: cup.invite };
  expect([
    await ask(bob, "start"),
    await ask(ada, "start"),
    await ask(ada, "start"),
    await ask(cy, "join", invite),
    await ask(cy, "join", invite),
    await ask(dan, "join", invite),
  ]).toEqual(["not_allowed", "ok", "ok", "ok", "ok", "rate_limited"]);
  expect((await cup.view()).total).toBe(6);
});
