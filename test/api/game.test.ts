import { describe, expect, test } from "vitest";
import { untriedCells } from "../../src/domain/board/grid.ts";
import { FLEET, FLEET_CELLS, times } from "../support/examples.ts";
import { codeOf, create, ok, pair, restart, seatOf, send } from "./harness.ts";

const sha256 = async (text) =>
  [...new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text)))]
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");
const codes = async (requests) => (await Promise.all(requests.map(codeOf))).sort();

test.each(["classic", "streak", "salvo", "sea-battle", "duel", "ten-turns", "practice"])(
  "%s is played to its end, with commitments that hold",
  async (preset) => {
    const seat = await create({ preset, ...(preset === "streak" && { opponent: "computer" }) });
    const fired = [];
    let { game } = seat;
    while (game.status === "playing") {
      const reply = await ok(
        seat.post("/shots", { salvo: untriedCells(game.seats[1].board.grid).slice(0, game.shotsDue) }),
      );
      fired.push(...reply.shots, ...reply.replies);
      game = reply.game;
    }
    expect(await seat.events("shot")).toMatchObject(fired);
    expect((await seat.events()).map(({ seq }) => seq)).toEqual(times(game.version, (index) => index + 1));
    for (const { seat: index, commitment } of await seat.events("deployed")) {
      const { salt, ships } = (await seat.spectator().view()).seats[index].board;
      expect(await sha256([salt, ...ships.map(({ cells }) => cells)].join("|"))).toBe(commitment);
    }
  },
);

test("a computer that is first fires as soon as play starts", async () => {
  expect((await create({ first: 1 })).game).toMatchObject({ turn: 0, version: 7 });
  const seat = await create({ first: 1, fleet: "later" });
  expect(seat.game.status).toBe("placing");
  await ok(seat.deploy(FLEET));
  expect(await seat.events("started", "shot")).toMatchObject([{ turn: 1 }, { seat: 1 }]);
});

test("each viewer sees only their own ships, in views and text boards", async () => {
  const [host, guest] = await pair();
  for (const [viewer, you] of [
    [host, 0],
    [guest, 1],
    [host.spectator(), null],
  ]) {
    const { seats } = await viewer.view();
    for (const seat of [0, 1]) {
      expect(seats[seat].board.ships.map(({ cells }) => cells)).toEqual(
        seat === you ? FLEET_CELLS : times(5, () => null),
      );
      expect((await ok(viewer.get(`/boards/${seat}`))).includes("#")).toBe(seat === you);
    }
  }
});

test.each(["easy", "expert"])(
  "a seed repeats the game at level %s, across a restart, and stays secret",
  async (level) => {
    async function run(seed, restarts) {
      const seat = await create({ seed, level });
      for (const at of ["A1", "B1", "C1", "D1"]) {
        await ok(seat.fire(at));
        if (restarts) await restart(seat);
      }
      const { game } = await ok(seat.post("/concede"));
      expect(JSON.stringify([game, await seat.events()])).not.toContain(seed);
      return game.seats.map(({ board }) => [board.grid, board.ships]);
    }
    expect(await run("top secret", true)).toEqual(await run("top secret"));
    expect(await run("another secret")).not.toEqual(await run("top secret"));
  },
);

test("a hint counts only the ships that were deployed, and is the same when asked again", async () => {
  const seat = await create({ preset: "practice", fleet: { "Patrol Boat": "A1" } });
  const hint = await ok(seat.get("/hint"));
  expect(hint.odds.flat().reduce((a, b) => a + b)).toBeCloseTo(2, 1);
  expect(await ok(seat.get("/hint"))).toEqual(hint);
  await ok(seat.fire("A1"));
  expect(await ok(seat.get("/hint"))).toMatchObject({ at: "B1", odds: { 0: { 0: 0, 1: 1, 2: 0 } } });
});

describe("concurrent", () => {
  test("shots at one cell give one success", async () => {
    const seat = await create();
    expect(await codes(times(40, () => seat.fire("A1")))).toEqual([...times(39, () => "already_targeted"), "ok"]);
  });

  test("shots from both seats keep to the turns", async () => {
    const seats = await pair();
    const replies = await codes(times(40, (index) => seats[index % 2].fire([4 + (index >> 5), (index >> 1) % 10])));
    const shots = await seats[0].events("shot");
    expect(shots.map(({ seat }) => seat)).toEqual(
      times(replies.filter((code) => code === "ok").length, (index) => index % 2),
    );
    expect(shots.length).toBeGreaterThan(0);
  });

  test("joins seat one guest", async () => {
    const host = await create({ opponent: "human" });
    expect(await codes(times(10, () => host.join()))).toEqual([...times(9, () => "game_full"), "ok"]);
  });

  test("deployments are both kept, and play starts once", async () => {
    const seats = await pair({ fleet: "later" });
    await Promise.all(seats.map((seat) => ok(seat.deploy(FLEET))));
    expect(await seats[0].events("deployed", "started")).toMatchObject([{}, {}, { type: "started" }]);
  });
});

test("a room that restarts mid-game keeps its board, tokens, invite and retry keys", async () => {
  const host = await create({ opponent: "human", fleet: FLEET });
  await restart(host);
  const guest = seatOf(await ok(host.join({ fleet: FLEET })));
  const before = await ok(host.fire("E1", "first"));
  const events = await host.events();
  await restart(host);
  expect(await ok(host.fire("E1", "first"))).toEqual({ ...before, game: { ...before.game, now: expect.any(String) } });
  expect(await host.events()).toEqual(events);
  expect((await ok(guest.fire("A2"))).shots).toMatchObject([{ result: "hit" }]);
});

describe("a retry", () => {
  test("is the same command in any spelling, and any other is a conflict", async () => {
    const seat = await create();
    const { shots, replies } = await ok(seat.fire("B7", "k"));
    for (const body of [{ at: "7b" }, { at: [6, 1] }, { salvo: ["B7"] }]) {
      expect(await ok(seat.post("/shots", body, '"k"'))).toMatchObject({ shots, replies });
    }
    const others = [
      seat.fire("B8", "k"),
      seat.fire("nonsense", "k"),
      seat.deploy(FLEET, "k"),
      seat.post("/concede", {}, "k"),
    ];
    expect(new Set(await codes(others))).toEqual(new Set(["idempotency_conflict"]));
    expect(await seat.events("shot")).toHaveLength(2);
  });

  test("keeps its key after a refusal, and apart from the other seat's", async () => {
    const [host, guest] = await pair();
    const moves = [() => guest.fire("A1", "k"), () => host.fire("B1", "k"), () => guest.fire("A1", "k")];
    for (const [index, move] of moves.entries()) expect(await codeOf(move())).toBe(index ? "ok" : "not_your_turn");
  });

  test("of a join gives the same token, even after a restart", async () => {
    const host = await create({ opponent: "human" });
    const key = "k".repeat(22);
    const { token, game } = await ok(host.join({ name: "Bo" }, key));
    await restart(host);
    expect(await ok(host.join({ name: "Bo" }, key))).toMatchObject({ token, game: { you: 1, version: game.version } });
    expect(await codeOf(host.join({ name: "Cy" }, key))).toBe("idempotency_conflict");
    expect(await codeOf(host.join({ name: "Bo" }, `${key}x`))).toBe("game_full");
    expect(await codeOf(host.join({ name: "Bo", invite: "wrong" }, key))).toBe("bad_invite");
    expect((await ok(send("GET", host.path, undefined, { token }))).game.you).toBe(1);
  });
});
