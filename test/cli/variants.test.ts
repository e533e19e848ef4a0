import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { formatStandings } from "../../src/cli/tournament/standings.ts";
import { Battleship } from "../../src/client/index.ts";
import { standingsCsv } from "../../src/competition/tournaments/standings-csv.ts";
import { battleship, launch } from "../support/command.ts";
import { codeBlock } from "../support/docs.ts";
import { times } from "../support/examples.ts";
import { useFolder } from "../support/folder.ts";
import { useServer } from "../support/server.ts";

const url = await useServer();
const CREATE_KEY = "sesame";
const closedUrl = await useServer({ CREATE_KEY });
const scratch = useFolder();
const run = (args, lines = [], env = {}) =>
  battleship([...args, "--url", url], { XDG_CONFIG_HOME: join(scratch, "nobody"), ...env }).finish(lines.join("\n"));
const play = async (rules, lines, ...args) =>
  (await run(["play", "--rules", JSON.stringify(rules), ...args], lines)).out;
/** Two people at one keyboard, with the same fleet. */
const hotseat = (rules, fleet, moves) =>
  play(rules, ["Ada", "Bo", ...moves], "--opponent", "hotseat", "--fleet", JSON.stringify(fleet));

test("shapes are placed by a drawing's number or by their cells, and diagonals by their ends, around land", async () => {
  const ships = [{ name: "Kite", shape: ["@#", ".#", ".#"] }, { name: "Hook", shape: ["##", "#."] }, 3];
  const answers = ["A1 9", "F5 2", "A1 2", "E1", "E4 F5", "E5 F5 F4", "A3 C5"];
  const out = await play(
    { rows: 5, cols: 6, ships, land: ["F1"], diagonals: true },
    answers,
    "--name",
    "Ada",
    "--place",
  );
  expect(out).toMatch(/^1: +2: +3:.*\n@ # +\. \. @ /m);
  expect(out).toMatch(
    /no drawing 9\. Choose from 1 to 8[\s\S]*runs off the board[\s\S]*F1 is land[\s\S]*all 3 of its cells/,
  );
  const own = out
    .slice(out.indexOf("Your fleet"))
    .match(/^\d .*/gm)
    .map((line) => line.slice(-11));
  expect(own).toEqual(["~ ~ @ ~ ~ ^", "# # # ~ ~ ~", "# ~ ~ ~ ~ ~", "~ # ~ ~ ~ #", "~ ~ # ~ # #"]);
});

test("a salvo's totals take one line, and are listed again at that player's next turn", async () => {
  const rules = { rows: 3, cols: 3, ships: [3], turn: "salvo", salvoSize: 2, report: "salvo" };
  const out = await hotseat(rules, { "Ship 1": "A1" }, ["A1 A3", "A2 B2"]);
  expect(out).toMatch(/Ada fires at A1, A3: 1 hit\.\n[\s\S]*1 ~ ~ ~ +1 \? ~ ~[\s\S]*Bo fires at A2, B2: no hits/);
  expect(out.match(/.*salvos that hit:\n.*/g)).toEqual(["Ada's salvos that hit:\n  A1, A3: 1 hit."]);
});

test("your own board shows which untold shots hit, and silent sinkings are not counted", async () => {
  const rules = { rows: 2, cols: 4, ships: [4], turn: "salvo", salvoSize: 5, report: "salvo", sinkings: "silent" };
  const out = await play(rules, [], "--name", "Ada", "--random", "--first", "1", "--level", "easy", "--seed", "1");
  expect(out).toMatch(/Computer fires at .*: [123] hits?\.[^?]*Ships afloat: Ada 1, Computer not told/);
});

test("a last round is announced, and ends in a draw", async () => {
  const out = await hotseat({ rows: 2, cols: 2, ships: 1, lastRound: true, shotLimit: 2 }, { "Ship 1": "A1" }, [
    "A1",
    "A1",
  ]);
  expect(out).toMatch(
    /Last round: Bo's fleet is sunk[\s\S]*Shots left: Ada 1, Bo 2[\s\S]*Both fleets are sunk\. It is a draw\.\n$/,
  );
});

test("a puzzle is resumed by its player, and ends with par and the leaders", async () => {
  const env = { XDG_CONFIG_HOME: join(scratch, "ada"), TZ: "Pacific/Kiritimati", CREATE_KEY };
  const run = (args, lines) => battleship([...args, "--url", closedUrl], env).finish(lines.join("\n"));
  await run(["login", "Ada"], []);
  const cells = times(25, (cell) => `${Math.floor(cell / 5)} ${cell % 5}`);
  const args = ["play", "duel", "--puzzle", "Class"];
  expect((await run(args, cells.slice(0, 2))).out).toContain("The game is kept");
  const { out } = await run(args, cells.slice(2));
  const [, day, shots] = /Puzzle class, (\S+): solved in (\d+) shots\. Par is \d+\./.exec(out);
  expect(day).toBe(new Date().toLocaleDateString("sv", { timeZone: env.TZ }));
  expect(out).toContain(`So far 1 of 1 game solved it, 0 in fewer shots.\nLeaders: Ada ${shots}.\n`);
  expect((await new Battleship({ url: closedUrl }).puzzle("class", { preset: "duel", day })).puzzle.played).toBe(1);
});

test("a puzzle that is given up keeps its fleet hidden, and takes no rules", async () => {
  const { code, out } = await run(["play", "--puzzle"], ["concede"]);
  expect([code, out]).toEqual([
    0,
    expect.stringMatching(/Game over\.\nPuzzle daily, \S+ not solved[\s\S]*stays hidden until/),
  ]);
  expect(out.slice(out.indexOf("Hidden fleet"))).not.toContain("#");
  expect(await run(["play", "--puzzle", "--seed", "1"])).toMatchObject({
    code: 2,
    err: expect.stringContaining("--seed does not go"),
  });
});

const row = (name, rank, others) => ({
  name,
  rank,
  played: 2,
  wins: 1,
  share: 0.5,
  margin: 0.4,
  shots: null,
  timeouts: 0,
  ...others,
});
const cup = (standings) => ({
  name: "Cup",
  status: "finished",
  preset: "duel",
  games: 2,
  played: 2,
  total: 2,
  standings,
  cross: [
    [0, 1],
    [2, 0],
  ],
});

test("standings are in order of place, with draws and forfeits, and the CSV keeps its earlier columns", () => {
  const tournament = cup([
    row("ann", 1, { place: 2, draws: 0, forfeits: 1 }),
    row("bob", 2, { place: 1, draws: 2, forfeits: 0 }),
  ]);
  expect(formatStandings(tournament)).toMatch(
    /Won +By forfeit +Drawn.*\n1 +bob +2 +1 +0 +2 .*\n2 +ann +2 +1 +1 +0 [\s\S]*1 +bob +· +2/,
  );
  expect(standingsCsv(tournament).split("\n").slice(0, 2)).toEqual([
    "rank,name,player,level,played,wins,share,margin,shots,timeouts,withdrawn,place,draws,forfeits,seed",
    "1,ann,,,2,1,0.5,0.4,,0,,2,0,1,",
  ]);
});

test("the docs' commands start their games", async () => {
  const page = "docs/terminal.md";
  const table = readFileSync(page, "utf8").split("## Choosing a game")[1].split("\n## ")[0];
  // Those that wait for a second person are played in play.test.ts.
  const alone = table.match(/(?<=^\| `)battleship play[^`]*/gm).filter((line) => !/friend|join|match|hall/.test(line));
  const scripts = [...alone, codeBlock(page, "sh", "printf"), codeBlock(page, "sh", "battleship play\n")];
  expect(scripts).toHaveLength(6);
  const start = async (script) => {
    const line = `${script
      .trim()
      .replace(" --url URL", "")
      .replace(/(npx )?battleship/, "node dist/lib/cli.js")} --url ${url}`;
    const env = { ...process.env, XDG_CONFIG_HOME: join(scratch, "nobody") };
    const { code, out } = await launch("bash", ["-c", line], { env }).finish("\n\n\n\n");
    expect([line, code, out]).toEqual([line, 0, expect.stringMatching(/your (\d )?shot/)]);
  };
  await Promise.all(scripts.map(start));
});
