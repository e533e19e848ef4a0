import { expect, test } from "vitest";
import { FLEET } from "../support/examples.ts";
import { codeOf, create, inRoom, ok, pair, send } from "./harness.ts";

const rows = (seat) => inRoom(seat, (state) => state.storage.sql.exec("SELECT * FROM log").toArray());
const stream = (bytes) => new Response("x".repeat(bytes)).body;
const headers = (values) => ({ headers: values });

test.each([
  ["broken JSON", "invalid_json", (host) => host.post("/shots", "at=A1")],
  ["a body that is not UTF-8", "invalid_json", (host) => host.post("/shots", Uint8Array.of(0xff, 0xfe, 0x7b, 0))],
  [
    "a declared oversized body",
    "too_large",
    (host) => send("POST", `${host.path}/shots`, "{}", headers({ "content-length": "16385" })),
  ],
  ["a streamed oversized body", "too_large", (host) => host.post("/shots", stream(100_000))],
  ["a deep nest", "invalid_request", (host) => host.post("/shots", `{"at":${"[".repeat(5000)}${"]".repeat(5000)}}`)],
  ["no cell", "invalid_request", (host) => host.post("/shots")],
  ["a cell and a salvo", "invalid_request", (host) => host.post("/shots", { at: "A1", salvo: ["A1"] })],
  ["a field called __proto__", "invalid_request", (host) => host.post("/shots", '{"at": "A1", "__proto__": {}}')],
  ["a stray field in a concession", "invalid_request", (host) => host.post("/concede", { sure: true })],
  ["a long key", "invalid_request", (host) => host.fire("A1", "k".repeat(129))],
  ["a bad after", "invalid_request", (host) => host.get("?after=-1")],
  ["a bad wait", "invalid_request", (host) => host.get("?after=1&wait=soon")],
  ["a bad style", "invalid_request", (host) => host.get("/boards/0?style=fancy")],
  ["a null cell", "invalid_cell", (host) => host.fire(null)],
  ["an empty salvo", "wrong_shot_count", (host) => host.post("/shots", { salvo: [] })],
  ["a repeat", "already_targeted", (host) => host.fire("J1")],
  ["a shot off turn", "not_your_turn", (_, guest) => guest.fire("A1")],
  ["a shot without a token", "unauthorized", (host) => host.spectator().fire("A1")],
  ["the invite as a token", "unauthorized", (host) => host.get("", { token: host.invite })],
  [
    "another scheme",
    "unauthorized",
    (host) => host.spectator().get("", headers({ authorization: `Basic ${host.token}` })),
  ],
  ["an empty token", "unauthorized", (host) => host.spectator().get("", headers({ authorization: "Bearer " }))],
  ["a late deployment", "wrong_phase", (host) => host.deploy(FLEET)],
  ["an early rematch", "wrong_phase", (host) => host.post("/rematch")],
  ["a cheat", "not_allowed", (host) => host.post("/cheat")],
  ["a hint", "not_allowed", (host) => host.get("/hint")],
  ["a third player", "game_full", (host) => host.join()],
  ["a wrong invite", "bad_invite", (host) => host.join({ invite: host.token })],
  ["a third board", "not_found", (host) => host.get("/boards/2")],
  ["an unknown route", "not_found", (host) => host.get("/%zz")],
  ["a wrong method", "method_not_allowed", (host) => send("PUT", host.path)],
  ["a socket without an upgrade", "upgrade_required", (host) => host.get("/socket")],
])("%s is %s and changes nothing", async (_, code, request) => {
  const [host, guest] = await pair();
  for (const seat of [host, guest]) await ok(seat.fire("J1"));
  const before = await rows(host);
  expect(await codeOf(request(host, guest))).toBe(code);
  expect(await rows(host)).toEqual(before);
});

test.each([
  [{ rules: { rows: 27 } }, "invalid_rules", "/rules/rows"],
  [{ rules: { ships: 26, touching: false } }, "invalid_rules", "/rules"],
  [{ fleet: 7 }, "invalid_fleet", "/fleet"],
  [{ preset: "practice", fleet: "later" }, "invalid_fleet", "/fleet"],
  [{ opponent: "human", seed: 1 }, "invalid_request", "/seed"],
])("creating %j is refused with a pointer", async (body, code, pointer) => {
  expect((await send("POST", "/v1/games", body)).body).toMatchObject({ code, errors: [{ pointer }] });
});

test("a ship may have any name, even one that objects treat specially", async () => {
  const seat = await create('{"rules": {"ships": [{"name": "__proto__", "size": 2}]}, "fleet": {"__proto__": "A1"}}');
  expect(seat.game.seats[0].board.ships).toMatchObject([{ name: "__proto__", cells: ["A1", "B1"] }]);
});

test("a seat deploys 20 times at most, and never `later`", async () => {
  const host = await create({ opponent: "human" });
  expect(await codeOf(host.deploy("later"))).toBe("invalid_fleet");
  for (let count = 1; count < 20; count++) await ok(host.deploy("random"));
  expect(await codeOf(host.deploy("random"))).toBe("not_allowed");
});

test("a finished game answers game_over to everything but a read", async () => {
  const host = await create({ rules: { cheat: true, hints: true } });
  await ok(host.post("/concede"));
  for (const request of [
    host.fire("A1"),
    host.deploy(FLEET),
    host.post("/concede"),
    host.post("/cheat"),
    host.get("/hint"),
  ]) {
    expect(await codeOf(request)).toBe("game_over");
  }
});
