// What a room does for a game that is an attempt at a puzzle. puzzles.test.ts has the puzzle itself.
import { expect, test, vi } from "vitest";
import { ring, soon } from "./accounts.ts";
import { ADMIN, captureErrors, codeOf, create, ok, roomOf, send, skipAhead, sql } from "./harness.ts";
import { Puzzle } from "./worker.ts";

test("until the close every route needs the token, and from then on the game is like any other", async () => {
  const seat = await create({ puzzle: "private" });
  await ok(seat.post("/concede"));
  const stranger = seat.spectator();
  const reads = () => [
    ...["", "/boards/1?version=4", "/review"].map((route) => stranger.get(route)),
    stranger.upgrade(),
  ];
  vi.setSystemTime(Date.parse(seat.game.puzzle.closesAt) - 1);
  for (const request of [...reads(), stranger.join({ invite: "none" })])
    expect(await codeOf(request)).toBe("unauthorized");
  expect(await ok(seat.get("/boards/1"))).not.toContain("#");
  skipAhead(1);
  for (const request of reads()) expect(await codeOf(request)).toBe("ok");
  expect(await ok(stranger.get("/boards/1"))).toContain("#");
  expect(await codeOf(seat.post("/rematch"))).toBe("not_allowed");
});

test("the puzzle is told nothing of a shot, and is told of the end even if the game is deleted meanwhile", async () => {
  captureErrors();
  const countGame = vi
    .spyOn(Puzzle.prototype, "countGame")
    .mockResolvedValue({ ok: false, code: "unavailable", detail: "Down." });
  const seat = await create({ puzzle: "told" });
  await ok(seat.fire("A1"));
  expect(countGame).not.toHaveBeenCalled();
  await ok(seat.post("/concede"));
  await soon(() => countGame.mock.calls[0], [{ game: seat.game.id, player: null, shots: 1, won: false }]);
  await ok(send("DELETE", seat.path, undefined, ADMIN));
  countGame.mockRestore();
  await soon(() => ring(roomOf(seat)).then(() => sql(seat, "SELECT 1 FROM sqlite_master WHERE name = 'log'")), {
    length: 0,
  });
  expect((await ok(send("GET", `/v1/puzzles/told/classic/${seat.game.puzzle.day}`))).puzzle.played).toBe(1);
});
