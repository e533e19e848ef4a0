import { runDurableObjectAlarm } from "cloudflare:test";
import { expect, test } from "vitest";
import { reviewGame } from "../../src/computer/index.ts";
import { FLEET, times } from "../support/examples.ts";
import { codeOf, create, listen, ok, pair, restart, roomOf, send, skipAhead, sql } from "./harness.ts";

const firstOf = async (body) => (await (await create({ first: "random", ...body })).events("started"))[0].turn;

test("who fires first is drawn, from the seed if there is one, and is 0 in a solo game", async () => {
  const bySeed = await Promise.all(times(16, (seed) => firstOf({ seed })));
  expect(new Set(bySeed)).toEqual(new Set([0, 1]));
  expect(await Promise.all(times(16, (seed) => firstOf({ seed })))).toEqual(bySeed);
  expect(await Promise.all(times(16, (seed) => firstOf({ seed, opponent: "none" })))).toEqual(times(16, () => 0));
  expect(new Set(await Promise.all(times(30, () => firstOf({ preset: "duel" }))))).toEqual(new Set([0, 1]));
});

test("null for an optional field is the same as leaving it out, on every route", async () => {
  const nulls = (...fields) => Object.fromEntries(fields.map((field) => [field, null]));
  const host = await create({
    ...nulls("preset", "rules", "level", "name", "fleet", "first", "seed", "waitSeconds"),
    opponent: "human",
  });
  await ok(host.join(nulls("name", "fleet")));
  await ok(send("POST", "/v1/matches", nulls("preset", "pool", "rules", "name", "fleet")));
  expect([await codeOf(host.fire(null)), await codeOf(host.post("/shots", nulls("salvo")))]).toEqual([
    "invalid_cell",
    "invalid_request",
  ]);
  const solo = await create({ opponent: "none" });
  await ok(solo.post("/shots", { at: "A1", salvo: null }));
  expect(await (await listen(solo)).ask({ type: "fire", at: null, salvo: ["B1"], key: null })).toMatchObject({
    shots: [{ at: "B1" }],
  });
  await ok(solo.post("/concede"));
  await ok(solo.post("/rematch", nulls("fleet")));
  expect(await codeOf(send("POST", "/v1/games", nulls("presett")))).toBe("invalid_request");
});

test("ownFleet marks a solo game whose shooter laid the fleet out, game by game", async () => {
  const seat = await create({ opponent: "none", fleet: FLEET });
  await ok(seat.post("/concede"));
  const views = [seat.game, (await ok(seat.post("/rematch"))).game, (await create({ fleet: FLEET })).game];
  expect(views.map(({ ownFleet }) => ownFleet)).toEqual([true, false, false]);
});

test("emoji and SVG boards show only what the caller may see, and nobody's text", async () => {
  const rules = { rows: 2, cols: 3, ships: [{ name: "<script>", size: 2 }] };
  const [host, guest] = await pair({ rules, fleet: ["##.", "..."], first: 1 });
  await ok(guest.fire("A1"));
  const boards = (style) => Promise.all([host, guest].map((seat) => ok(seat.get(`/boards/0?style=${style}`))));
  expect(await boards("emoji")).toEqual(["💥🚢🟦\n🟦🟦🟦\n", "💥🟦🟦\n🟦🟦🟦\n"]);
  const pictures = await boards("svg");
  expect(pictures.map((svg) => [svg.includes("M48 48L80 48"), /script/.test(svg), />C</.test(svg)])).toEqual([
    [true, false, true],
    [false, false, true],
  ]);
});

test("a review waits for the end, is stored once, and does not lengthen the game's life", async () => {
  const seat = await create({ level: "hard" });
  for (const at of ["E5", "F6", "C3"]) await ok(seat.fire(at));
  expect(await codeOf(seat.get("/review"))).toBe("wrong_phase");
  await ok(seat.post("/concede"));
  skipAhead(29 * 86_400_000);
  const review = await ok(seat.spectator().get("/review"));
  expect(review).toEqual(reviewGame(await ok(seat.get("?after=0"))));
  await restart(seat);
  expect(await ok(seat.get("/review"))).toEqual(review);
  expect(await sql(seat, "SELECT id FROM log WHERE entry LIKE '%review%'")).toHaveLength(1);
  skipAhead(86_400_000);
  await runDurableObjectAlarm(roomOf(seat));
  expect(await codeOf(seat.get())).toBe("not_found");

  const unplayed = await create({ opponent: "human" });
  await ok(unplayed.post("/cancel"));
  expect(await codeOf(unplayed.get("/review"))).toBe("wrong_phase");
});
