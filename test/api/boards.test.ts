import { expect, test } from "vitest";
import { codeOf, create, ok, pair } from "./harness.ts";

const RULES = { rows: 2, cols: 3, ships: [2], land: ["C2"] };

test("a PNG shows ships to their owner alone", async () => {
  const [host, guest] = await pair({ rules: RULES, fleet: ["##.", "..."] });
  const replies = await Promise.all([host, guest, host.spectator()].map((seat) => seat.get("/boards/0?style=PNG")));
  const [own, enemy, spectator] = replies.map(({ bytes }) => [...bytes]);
  expect([replies[0].headers.get("content-type"), own.slice(0, 4)]).toEqual(["image/png", [137, 80, 78, 71]]);
  expect(enemy).toEqual(spectator);
  expect(enemy).not.toEqual(own);
});

test("labels is true or false, in any case", async () => {
  const [host] = await pair({ rules: RULES, fleet: ["##.", "..."] });
  const emoji = (labels) => host.get(`/boards/0?style=emoji&labels=${labels}`);
  expect(await ok(emoji("False"))).toBe("🚢🚢🟦\n🟦🟦🟩\n");
  expect(await ok(emoji("TRUE"))).toMatch(/^.*🇦.*\n1\S+🚢🚢🟦\n2\S+🟦🟦🟩\n$/u);
  expect((await emoji("maybe")).body.detail).toBe('The query parameter "labels" must be true or false.');
});

test("a version gives each viewer the board that they saw then, even once the game has shown all", async () => {
  const [host, guest] = await pair();
  const look = (query = "") =>
    Promise.all([host, guest, host.spectator()].map((seat) => ok(seat.get(`/boards/0${query}`))));
  const seen = new Map();
  for (const move of [() => host.fire("A1"), () => guest.fire("E1"), () => host.post("/concede")])
    seen.set((await ok(move())).game.version, await look());
  for (const [version, boards] of seen) expect(await look(`?version=${version}`)).toEqual(boards);
  for (const version of [0, 2, Math.max(...seen.keys()) + 1])
    expect(await codeOf(host.get(`/boards/0?version=${version}`))).toBe("not_found");
});

test("only a spectator's board at a version may be cached, and not for a seat", async () => {
  const seat = await create();
  const pinned = `/boards/0?version=${seat.game.version}`;
  const replies = [await seat.spectator().get(pinned), await seat.get(pinned), await seat.spectator().get("/boards/0")];
  expect(replies.map(({ headers }) => headers.get("cache-control"))).toEqual([
    "public, max-age=86400",
    "no-store",
    "no-store",
  ]);
  expect(replies[0].headers.get("vary")).toBe("Authorization, Origin");
});
