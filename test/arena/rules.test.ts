import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { Arena } from "../../src/arena/arena.ts";
import { parseFleetFile } from "../../src/arena/fleet-file.ts";
import { FLEET_KINDS, fleetsOfKind } from "../../src/arena/fleets.ts";
import { parseBot } from "../../src/arena/programs/bot-spec.ts";
import { buildBots } from "../../src/arena/programs/build.ts";
import { withDistinctNames } from "../../src/arena/programs/names.ts";
import { RequestWriter } from "../../src/arena/programs/request-writer.ts";
import { playAtOnce, recordOf } from "../../src/arena/referee.ts";
import { summarize } from "../../src/arena/results/summary.ts";
import { planOf } from "../../src/cli/arena/plan.ts";
import { verify } from "../../src/client/index.ts";
import { untriedCells } from "../../src/domain/board/grid.ts";
import { parseFleet } from "../../src/domain/fleet/fleet.ts";
import { shotsBy } from "../../src/domain/game/facts.ts";
import { resolveSettings } from "../../src/domain/rules/settings.ts";
import { accepted, seeded } from "../support/examples.ts";
import { NO_FAULTS } from "./files.ts";

const COMPILERS = { py: "python3", mjs: "node", c: "cc", java: "javac", rs: "rustc" };
const installed = Object.keys(COMPILERS).filter((kind) => !spawnSync(COMPILERS[kind], ["--version"]).error);
const ready = async (names) =>
  accepted(await buildBots(withDistinctNames(names.map((name) => accepted(parseBot(name)))), 2));
const settingsOf = (input) => accepted(resolveSettings({ ...input, opponent: "human" }));

async function run(options) {
  const games = [];
  const onGame = (played) => games.push(played);
  const arena = new Arena({ games: 2, seed: "s", jobs: 1, moveMs: 20_000, retries: 0, onGame, ...options });
  await arena.run();
  return { arena, games, standings: arena.results().standings };
}

const VARIANTS = [
  { preset: "planes", rules: { land: ["A1", "J10"], lastRound: true } },
  { preset: "paper-salvo", rules: { rows: 7, cols: 12 } },
  { preset: "german", rules: { sinkings: "silent", touchCorners: true, shotLimit: 40 } },
];

test.for(Object.keys(COMPILERS))(
  "the starter in %s plays the added rules, and its games verify",
  async (kind, { skip }) => {
    if (!installed.includes(kind)) skip();
    const bots = await ready([`bots/starter.${kind}`, "easy"]);
    for (const variant of VARIANTS) {
      const { standings, games } = await run({ bots, settings: settingsOf(variant) });
      expect(standings).toMatchObject([{ faults: NO_FAULTS }, { faults: NO_FAULTS }]);
      for (const played of games) expect(await verify(recordOf(played, "id", 0))).toMatchObject({ ok: true });
    }
    const { standings } = await run({
      ...planOf(["easy"], { preset: "classic", seed: "s", games: 20 }),
      bots: [bots[0]],
    });
    // Firing at random takes 95 shots, and a starter that read the grid wrongly would do no better.
    expect(standings[0].shots).toBeLessThan(75);
  },
);

test.each([
  [{ preset: "paper-salvo" }, (last) => last.grid.join("").includes("?") && last.shots.some(({ salvo }) => salvo)],
  [
    { preset: "planes" },
    (last) => last.afloat.length === 3 && last.afloat[0].shape && last.shots.some(({ result }) => result === "sunk"),
  ],
  [
    { rules: { sinkings: "silent" } },
    (last) => last.afloat.length === 5 && last.shots.every(({ result }) => result !== "sunk"),
  ],
])("under %j a request holds just what the events told", (input, isAsTold) => {
  const settings = settingsOf(input);
  let last = null;
  const sweep = (request) => ({
    value: request.type === "place" ? "random" : untriedCells(request.grid).slice(0, request.count),
  });
  const spy = (request) => {
    last = structuredClone(request);
    return sweep(request);
  };
  const { events } = recordOf(playAtOnce({ settings, names: ["a", "b"], seed: "told" }, [spy, sweep]), "id", 0);
  expect(shotsBy(0, events).slice(0, last.shots.length)).toEqual(last.shots.map((shot) => ({ seat: 0, ...shot })));
  expect(last).toSatisfy(isAsTold);
});

test.each(["classic", "paper-salvo"])(
  "each line that a bot is sent in %s is its request, game after game",
  (preset) => {
    const settings = settingsOf({
      preset,
      rules: {
        ships: [
          { name: "Ø", size: 2 },
          { name: '"船"', size: 3 },
        ],
      },
    });
    const writer = new RequestWriter();
    const sweep = (request) => ({
      value: request.type === "place" ? "random" : untriedCells(request.grid).slice(0, request.count),
    });
    const spy = (request) => {
      if (request.type === "fire") expect(String(writer.lineOf(request, null))).toBe(`${JSON.stringify(request)}\n`);
      return sweep(request);
    };
    for (const opponent of ["Zoë", "Al"])
      playAtOnce({ settings, names: ["a", opponent], seed: opponent }, [spy, sweep]);
  },
);

test("a draw is half a win, and the table shows it", async () => {
  const settings = settingsOf({ preset: "duel", rules: { shotLimit: 4 } });
  const { arena, games, standings } = await run({ bots: await ready(["easy", "medium"]), settings, games: 20 });
  const draws = games.filter(({ game }) => game.reason === "draw").length;
  expect(draws).toBeGreaterThan(0);
  for (const row of standings) expect(row).toMatchObject({ draws, forfeits: 0, share: (row.wins + draws / 2) / 20 });
  expect(summarize(arena).rows[0]).toContain("Drawn");
});

test("a fault in the last round is the first seat's win by sinking", () => {
  const settings = settingsOf({ preset: "duel", rules: { lastRound: true, ships: [1] } });
  const place = { value: { [settings.rules.ships[0].name]: "A1" } };
  const bots = [{ value: ["A1"] }, { fault: { kind: "crashed", detail: "" } }].map(
    (shot) =>
      ({ type }) =>
        type === "place" ? place : shot,
  );
  expect(playAtOnce({ settings, names: ["a", "b"], seed: "" }, bots).game).toMatchObject({ winner: 0, reason: "sunk" });
});

test.each(FLEET_KINDS)("%s fleets are legal with shapes, land and diagonals", (kind) => {
  const ships = [
    { name: "Bend", shape: ["##", "#."] },
    { name: "Line", size: 4 },
  ];
  const { rules } = settingsOf({ rules: { ships, land: ["A1", "E5"], diagonals: true } });
  const draw = accepted(fleetsOfKind(kind, rules));
  for (let seed = 0; seed < 50; seed++) expect(parseFleet(draw(seeded(seed)), rules)).toMatchObject({ ok: true });
});

const SMALL = settingsOf({ rules: { rows: 4, cols: 4, ships: [3, 2] } }).rules;
const ROWS = ["AAA.", "B...", "B...", "...."];
const parted = (separator) => ROWS.map((row) => [...row].join(separator)).join("\r\n");

test.each([
  JSON.stringify(ROWS.join("\r\n")),
  "[[1,1,1,0],[2,0,0,0],[2,0,0,0],[0,0,0,0]]",
  '["AAAW", "BWWW", "BWWW", "WWWW"]',
  ...["", ",", ";", "\t", " "].map(parted),
  parted(",").replace(/[A-Z.]/g, '"$&"'),
])("a file of fleets may spell one as %j", (fleet) => {
  const fleets = accepted(parseFleetFile(`\n${fleet}\n,,,\n${fleet}\n${fleet}`, SMALL));
  expect(fleets.map((ships) => ships.map(({ cells }) => cells.join()))).toEqual(Array(3).fill(["A1,B1,C1", "A2,A3"]));
});

test("a line of JSON above a picture is a fleet, and a title is not", () => {
  const countWith = (line) => accepted(parseFleetFile([line, "", ...ROWS].join("\n"), SMALL)).length;
  expect(['{"Ship 1": "A1", "Ship 2": "A3"}', "My fleet"].map(countWith)).toEqual([2, 1]);
});

test("a picture that is a row short is refused with its line, and borrows no row from the next", () => {
  const text = [...ROWS, "", ...ROWS.slice(0, 3), "", ...ROWS].join("\n");
  expect(parseFleetFile(text, SMALL).detail).toMatch(/^line 6: .* has 3 rows/);
});

test("a spreadsheet's empty row is water in a file of one fleet, and is not guessed at in a file of two", () => {
  const sheet = ",,,\nA,A,A,\nB,,,\nB,,,\n";
  expect(accepted(parseFleetFile(sheet, SMALL))[0][0].cells).toEqual(["A2", "B2", "C2"]);
  expect(parseFleetFile(sheet + sheet, SMALL).detail).toMatch(/^line 2: .* has 3 rows/);
});
