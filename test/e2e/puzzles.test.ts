// A puzzle through its day, its close and its deletion, on a server whose clock is moved.
import { expect, test, vi } from "vitest";
import { launch } from "../support/command.ts";
import { codeBlock } from "../support/docs.ts";
import { useTestServer } from "../support/server.ts";

const { url, api, advance } = await useTestServer({ RETENTION_DAYS: "3" });
const soon = (read, expected) => vi.waitFor(async () => expect(await read()).toMatchObject(expected), 10_000);
const codeOf = (call) =>
  call.then(
    () => "ok",
    ({ code }) => code,
  );

async function moveClockTo(time) {
  const { game } = await api.create({ preset: "practice" });
  await advance((Date.parse(time) - Date.parse(game.now)) / 1000);
}

async function sinkAll({ seat }) {
  for (let cell = 0; ; cell++) {
    const { game } = await seat.fire([Math.floor(cell / 5), cell % 5]);
    if (game.status === "finished") return game;
  }
}

const fleetIn = (game) => game.seats[1].board.ships.map(({ name, cells }) => ({ name, cells }));

test("the puzzles page's examples run", async () => {
  const script = codeBlock("docs/puzzles.md", "sh", "/puzzles/").replace("http://localhost:8787", url);
  const { out } = await launch("bash", ["-euc", script]).finish();
  const [shot, { puzzle }] = out
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(shot).toMatchObject({ shots: [{ at: "B7" }], game: { puzzle: { name: "daily" } } });
  expect(Object.keys(puzzle)).toEqual(Object.keys(JSON.parse(codeBlock("docs/puzzles.md", "json", "leaders")).puzzle));
});

test("a day can be played from its first moment at UTC+14 to its last at UTC−12", async () => {
  const openDays = async () => {
    const days = ["2090-03-01", "2090-03-02", "2090-03-03"];
    const codes = await Promise.all(days.map((day) => codeOf(api.create({ puzzle: "zones", preset: "duel", day }))));
    return days.filter((_, nth) => codes[nth] === "ok").map((day) => Number(day.slice(-2)));
  };
  for (const [time, days] of [
    ["09:58", [1, 2]],
    ["10:00:01", [1, 2, 3]],
    ["11:58", [1, 2, 3]],
    ["12:00:01", [2, 3]],
  ]) {
    await moveClockTo(`2090-03-02T${time}Z`);
    expect(await openDays(), time).toEqual(days);
  }
  expect((await api.puzzle("zones", { preset: "duel" })).puzzle).toMatchObject({
    day: "2090-03-02",
    closesAt: "2090-03-03T12:00:00.000Z",
  });
});

test("at its close a puzzle shows its fleet and counts no more, and later it is deleted", async () => {
  await moveClockTo("2091-06-01T08:00Z");
  const request = { puzzle: "closing", preset: "duel", day: "2091-06-01" };
  const read = async () => (await api.puzzle("closing", request)).puzzle;
  const [{ me: ada }, { me: bob }] = [await api.register({ handle: "Ada" }), await api.register({ handle: "Bob" })];
  const [conceded, late] = [await api.create(request), await api.create(request)];
  const fleet = fleetIn(await sinkAll(await ada.create(request)));
  await sinkAll(await bob.create(request));
  await conceded.seat.concede();
  const watched = async () => (await fetch(`${url}/v1/games/${conceded.game.id}`)).json();
  await soon(read, { played: 3, par: expect.any(Number) });

  await moveClockTo("2091-06-02T11:58Z");
  expect([await read(), await watched()]).toMatchObject([{ ships: null }, { code: "unauthorized" }]);
  await moveClockTo("2091-06-02T12:00:01Z");
  expect([(await read()).ships, fleetIn((await watched()).game)]).toEqual([fleet, fleet]);
  await sinkAll(late);

  await moveClockTo("2091-06-05T11:58Z");
  expect(await read()).toMatchObject({ played: 3, solved: 2 });
  await moveClockTo("2091-06-05T12:00:01Z");
  expect(await read()).toMatchObject({ played: 0, par: null, leaders: [], ships: null });
});
