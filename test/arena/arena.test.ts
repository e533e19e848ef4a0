import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { verify } from "../../src/client/index.ts";
import { battleship } from "../support/command.ts";
import { FLEET, FLEET_CELLS } from "../support/examples.ts";
import { useFolder } from "../support/folder.ts";
import { NO_FAULTS } from "./files.ts";

const folder = useFolder();
const arena = (...args) => battleship(["arena", ...args, "--trust"]).finish();

async function results(...args) {
  const { code, out, err } = await arena(...args, "--json");
  expect(code, err).toBe(0);
  return JSON.parse(out);
}

function file(name, content = "") {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

const recordsIn = (path) => readFileSync(path, "utf8").trimEnd().split("\n").map(JSON.parse);

test.each(["classic", "salvo", "sea-battle"])(
  "both starters beat easy at %s, and their records verify",
  async (preset) => {
    const records = file("records.jsonl");
    const options = ["--preset", preset, "--games", "10", "--move-ms", "10000", "--records", records];
    const { standings } = await results("bots/starter.py", "bots/starter.mjs", "easy", ...options);
    expect(standings).toMatchObject([{ faults: NO_FAULTS }, { faults: NO_FAULTS }, { name: "easy", played: 20 }]);
    const games = recordsIn(records);
    expect(games.filter(({ events }) => events.find(({ type }) => type === "shot").seat === 0)).toHaveLength(15);
    for (const record of games) expect((await verify(record)).ok).toBe(true);
  },
);

test("a seed repeats a run, whatever the number of jobs", async () => {
  const run = (seed, jobs) => results("hard", "medium", "--games", "40", "--seed", seed, "--jobs", jobs);
  const first = await run("a", "1");
  expect(await run("a", "2")).toEqual(first);
  expect((await run("b", "1")).standings).not.toEqual(first.standings);
});

test("each kind of fleet is what it says", async () => {
  async function fleetsOf(kind) {
    const records = file("fleets.jsonl");
    await results("medium", "--games", "200", "--seed", "k", "--fleets", kind, "--records", records);
    return recordsIn(records).map(({ game }) => game.seats[1].board.ships.map(({ cells }) => cells));
  }
  const onEdge = (fleets) => fleets.flat(2).filter((cell) => /^[AJ]|^.1$|10$/.test(cell)).length / (200 * 17);
  const beside = (a, b) => Math.abs(a.charCodeAt(0) - b.charCodeAt(0)) <= 1 && Math.abs(a.slice(1) - b.slice(1)) <= 1;
  const touches = (fleet) =>
    fleet.some((ship, index) =>
      fleet
        .slice(0, index)
        .flat()
        .some((a) => ship.some((b) => beside(a, b))),
    );
  const uniform = await fleetsOf("uniform");
  expect([uniform.some(touches), (await fleetsOf("apart")).some(touches)]).toEqual([true, false]);
  expect(onEdge(await fleetsOf("edges"))).toBeGreaterThan(onEdge(uniform) + 0.15);
  expect(onEdge(await fleetsOf("human"))).toBeGreaterThan(onEdge(uniform) + 0.02);
  const lines = `\uFEFF${JSON.stringify(FLEET)}\r\n\r\n${JSON.stringify(FLEET)}`;
  const records = file("own.jsonl");
  await results("hard", "--fleets", file("layouts.jsonl", lines), "--records", records);
  expect(recordsIn(records).map(({ game }) => game.seats[1].board.ships.map(({ cells }) => cells))).toEqual([
    FLEET_CELLS,
    FLEET_CELLS,
  ]);
});

test("a measured bot's score is its mean, and a game not won counts every cell", async () => {
  const rowByRow = file(
    "rows.py",
    `import json, sys\nfor line in sys.stdin:\n    print(json.dumps({"at": divmod(len(json.loads(line)["shots"]), 10)}))\n`,
  );
  const early = { Carrier: "A1", Battleship: "F1", Destroyer: "A2", Submarine: "D2", "Patrol Boat": "G2" };
  const fleets = file("two.jsonl", [FLEET, early].map((fleet) => JSON.stringify(fleet)).join("\n"));
  expect((await results(rowByRow, file("mute.py"), "--measure", "--fleets", fleets)).standings).toMatchObject([
    { rank: 1, name: "rows", wins: 2, shots: 59, error: 41 },
    { rank: 2, name: "mute", wins: 0, shots: 100, faults: { crashed: 2 } },
  ]);
});

test("the report keeps a bot's text as text, needs no network, and does not grow with the games", async () => {
  const rude = file(
    "<img src=x>.py",
    String.raw`import sys; sys.stderr.write("</script><b>\x1b[2J"); print("<i>hi\x1b[31m")`,
  );
  const [small, large] = [file("small.html"), file("large.html")];
  const { out, err } = await arena(rude, "hard", "medium", "--games", "40", "--seed", "r", "--report", small);
  await arena(rude, "hard", "medium", "--games", "400", "--seed", "r", "--report", large);
  expect(out + err).not.toContain("\x1b");
  const html = readFileSync(small, "utf8");
  expect(html).toContain("&lt;i&gt;hi");
  expect(html).not.toMatch(/<img|<i>hi|<\/script><b>|(src|href)="?http/);
  expect(statSync(large).size).toBeLessThan(1.25 * statSync(small).size);
});

test("the table says when the leaders cannot be told apart, and shows no progress bar in a pipe", async () => {
  const { out, err } = await arena("a=node bots/starter.mjs", "b=node bots/starter.mjs", "--games", "2");
  expect([out, err]).toEqual([expect.stringMatching(/[ab] and [ab] cannot be told apart/), ""]);
});

test.each([
  [["nobody.py"], "nobody.py"],
  [["DEPTH=3", "bots/starter.py"], "env DEPTH=3"],
  [["easy", "--rules", '{"repeats":"miss"}'], '"repeats"'],
  [["easy", "hard", "--rules", '{"turnSeconds":30}'], "--move-ms"],
  [[file("work.py"), "--csv", join(folder, "work.py")], "overwrite"],
  [[folder, "--log", file("helper.py")], "overwrite"],
  [["easy", "--memory-mb", "300"], "--memory-mb does not go with --trust"],
  [["easy", "hard", "--games", "3"], "--games"],
  [["easy", "hard", "--preset", "ten-turns"], "ten-turns"],
  [["easy", "--preset", "duel", "--fleets", "human"], "10×10"],
  [["easy", "--fleets", file("bad.jsonl", `${JSON.stringify(FLEET)}\n{"Carrier": "J10"}`)], "line 2"],
])("%j is bad usage that names %s", async (args, cause) => {
  expect(await arena(...args)).toMatchObject({ code: 2, out: "", err: expect.stringContaining(cause) });
});
