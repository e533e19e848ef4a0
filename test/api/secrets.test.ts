// Two fleets that differ, and were told the same, must look the same by every way out of the server.
import { expect, test, vi } from "vitest";
import { BOARD_STYLES } from "../../src/domain/format/text-board.ts";
import { times } from "../support/examples.ts";
import { ring } from "./accounts.ts";
import { create, listen, ok, pair, roomOf, skipAhead } from "./harness.ts";
import { receiver } from "./receiver.ts";

const SMALL = { rows: 5, cols: 5, ships: [3, 2, 2] };
const fleet = (...places) => Object.fromEntries(places.map((place, ship) => [`Ship ${ship + 1}`, place]));
const BENT = { name: "Ship 1", shape: ["@#", "#."] };

/** In each, the moves sink a ship of one fleet that they do not sink of the other, or hit it in other cells. */
const CASES = {
  "silent sinkings": {
    rules: { sinkings: "silent", touching: false },
    fleets: [fleet("A1", "A3", "A5"), fleet("A3", "A1", "D5")],
    moves: [["A1"], ["B1"], ["E3"]],
  },
  "unnamed sinkings": {
    rules: { sinkings: "unnamed", touching: false },
    fleets: [fleet("A5", "A1", "A3"), fleet("C5", "D3", "A1")],
    moves: [["A1"], ["B1"], ["E1"]],
  },
  "a head that is hit in silence": {
    rules: { sinkings: "silent", ships: [BENT, 2] },
    fleets: [fleet(["A1", "B1", "A2"], "A5"), fleet(["A1", "B1", "B2"], "D5")],
    moves: [["A1"], ["E1"]],
  },
  "a salvo's totals": {
    rules: { turn: "salvo", salvoSize: 2, report: "salvo", touching: false },
    fleets: [fleet("A5", "A1", "A3"), fleet("C5", "D1", "D3")],
    moves: [
      ["A1", "D1"],
      ["B1", "E1"],
      ["A2", "B2"],
    ],
  },
  "a silent salvo's totals": {
    rules: { turn: "salvo", salvoSize: 2, report: "salvo", sinkings: "silent" },
    fleets: [fleet("A5", "A1", "A3"), fleet("A1", "D5", "D3")],
    moves: [
      ["A1", "B1"],
      ["A2", "B2"],
    ],
  },
};

/** All that the shooter and a spectator can get while `shooter` makes the moves. `reply` passes the turn back. */
async function observe(shooter, moves, reply) {
  const viewers = [shooter, shooter.spectator()];
  const sockets = await Promise.all(
    viewers.flatMap((viewer) => ["", "?updates=lean"].map((query) => listen(viewer, query))),
  );
  const listener = receiver();
  await ok(shooter.webhook("PUT", listener.hook));
  // The clock stands still in these tests, and a webhook's first message waits a moment.
  skipAhead(200);
  await ring(roomOf(shooter));
  const seen = [];
  const change = async (request) => {
    await listener.got(seen.length + 1);
    const answer = await ok(request());
    seen.push([answer.game.you === 0 && answer, await Promise.all(sockets.map(({ next }) => next()))]);
  };
  const hints = [];
  for (const [move, salvo] of moves.entries()) {
    await change(() => shooter.post("/shots", { salvo }));
    if (reply) await change(() => reply(move));
    else hints.push(await ok(shooter.get("/hint")));
  }
  const { id, version, seats } = await shooter.view();
  const queries = [...BOARD_STYLES, "png"].flatMap((style) =>
    times(4, (back) => `style=${style}&version=${version - back}`),
  );
  const boards = await Promise.all(
    viewers.flatMap((viewer) => queries.map(async (query) => (await viewer.get(`/boards/1?${query}`)).bytes.join())),
  );
  const reads = await Promise.all(viewers.map((viewer) => ok(viewer.get("?after=0"))));
  const messages = (await listener.got(seen.length + 1)).map(({ data }) => data);
  // Ids and commitments are random, and all of one length.
  const text = JSON.stringify({ seen, hints, boards, reads, messages });
  const random = [id, ...seats.flatMap((seat) => seat.board?.commitment ?? [])];
  return JSON.parse(random.reduce((rest, each) => rest.replaceAll(each, ""), text));
}

test.each(Object.entries(CASES))("%s give nothing away between two people", async (_, { rules, fleets, moves }) => {
  const start = Date.now();
  const [observed, truths] = [[], []];
  for (const hidden of fleets) {
    vi.setSystemTime(start);
    const [host, guest] = await pair({ rules: { ...SMALL, ...rules }, fleet: fleets[0] }, { fleet: hidden });
    const water = ["E1", "E2", "E4", "D2", "C2", "C4"];
    observed.push(await observe(host, moves, () => guest.post("/shots", { salvo: water.splice(0, moves[0].length) })));
    truths.push(await ok(guest.get("/boards/1?style=letters")));
  }
  expect(observed[0]).toEqual(observed[1]);
  expect(truths[0]).not.toBe(truths[1]);
});

test.each(Object.entries(CASES).filter(([, { rules }]) => !rules.turn))(
  "%s give nothing away in a solo game with hints",
  async (_, { rules, fleets, moves }) => {
    const start = Date.now();
    const observed = [];
    for (const fleet of fleets) {
      vi.setSystemTime(start);
      const seat = await create({ opponent: "none", seed: 1, rules: { ...SMALL, ...rules, hints: true }, fleet });
      observed.push(await observe(seat, moves));
    }
    expect(observed[0].hints).toHaveLength(moves.length);
    expect(observed[0]).toEqual(observed[1]);
  },
);
