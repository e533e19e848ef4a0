import { expect, test } from "vitest";
import { Battleship } from "../../src/client/index.ts";
import { battleship, launch } from "../support/command.ts";
import { FLEET_CELLS, times } from "../support/examples.ts";
import { useServer } from "../support/server.ts";

const url = await useServer();
const start = (...args) => battleship(["play", ...args, "--url", url]);
const play = (args, lines) => start(...args).finish(`${lines.join("\n")}\n`);
const BY_HAND = ["hand", ...FLEET_CELLS.map(([bow]) => bow)];

test("practice, on its own server: Miss, Hit or the ship's name, and a cheat", async () => {
  const lines = [
    "Ada",
    "HAND",
    "0 4",
    "0 5",
    "skip",
    "skip",
    "skip",
    "9 8",
    "9 7",
    "9,8",
    "(9, 8)",
    "J10",
    "Hint",
    "CHEAT",
    "conCede",
  ];
  const { code, out, err } = await battleship(["play", "practice"]).finish(lines.join("\n"));
  expect([code, err]).toEqual([0, ""]);
  expect(out.match(/^(Miss|Hit|Patrol Boat)$/gm)).toEqual(["Miss", "Hit", "Miss", "Patrol Boat"]);
  expect(out).toMatch(
    /Battleship overlaps Carrier[\s\S]*Try \d \d: a \d+% chance[\s\S]*0 W W W W C C C C C W[\s\S]*You conceded\. Game over\.\n$/,
  );
});

test("duel asks for a size and a ship count, keeps the score and names the winner", async () => {
  const { out } = await play(
    ["duel", "--seed", "1"],
    ["Ada", "1", "2 x 3", "9", "2", "", ...times(6, (cell) => `${Math.floor(cell / 3)} ${cell % 3}`)],
  );
  expect(out).toMatch(/from 2 to 26[\s\S]*from 1 to 3[\s\S]*The board is 2×3, with 2 one-cell ships/);
  expect(out).toMatch(/Score: Ada 0, Computer 0[\s\S]*Computer fires at \d \d[\s\S]*(Ada|Computer) wins!\n$/);
});

test("ten-turns gives a reason for each bad move, spends no shot on it, and ends with the hidden fleet", async () => {
  const moves = [
    "",
    "I9",
    "what",
    "6 1",
    "cheat",
    "help",
    "a1",
    "A1",
    ...times(9, (index) => `${"BC"[index >> 3]}${1 + (index % 8)}`),
  ];
  const { out } = await play(["ten-turns", "--seed", "1", "--name", "Ada"], moves);
  const reasons = [
    "Nothing was entered",
    "off the board",
    "not a column letter",
    "ambiguous",
    "does not allow a cheat",
    "Commands:",
    "A1 has been fired at",
  ];
  expect(out).toMatch(new RegExp(reasons.join("[\\s\\S]*")));
  expect(out.match(/(?<=Shots left: )\d+/g).map(Number)).toEqual(times(11, (shot) => 10 - shot));
  expect(out.split("Hidden fleet").at(-1).match(/[#X]/g)).toHaveLength(5);
  expect(out).toMatch(/You ran out of shots\. Game over\.\n$/);
});

test("a file of moves plays the same however it was saved", async () => {
  const game = async (bytes) =>
    (await start("salvo", "--seed", "2", "--random", "--name", "Ada").finish(bytes)).out.match(/^\w+ fires.*/gm);
  const clean = "A1 B2 C3 D4 E5\nconcede\n";
  const expected = await game(clean);
  expect(expected).toHaveLength(10);
  const windows = `\ufeff${clean.replaceAll("\n", "\r\n")}`;
  for (const bytes of [windows, Buffer.from(windows, "utf16le"), '"a1, b 2;3c,D-4\tＥ５",,\rconcede'])
    expect(await game(bytes)).toEqual(expected);
});

test("two people at one keyboard play streak, and see no ships until the end", async () => {
  const { out } = await play(
    ["streak"],
    [
      "Ada",
      "Bo",
      ...BY_HAND,
      "h",
      "E1",
      "A2",
      "C4 v",
      "E7",
      "I10",
      "A1",
      "C5",
      "C5",
      "A1",
      ...FLEET_CELLS.flat().slice(0, 9),
      "concede",
    ],
  );
  const game = out.slice(out.indexOf("Ada's fleet"), out.lastIndexOf("Ada's fleet"));
  expect(game).toMatch(
    /Ada fires at A1, miss[\s\S]*Bo fires at C5, miss[\s\S]*Ada fires at C5, hit[\s\S]*A1 has been fired at[\s\S]*sank Battleship/,
  );
  expect(game).not.toContain("#");
  expect(out).toMatch(/Ada conceded\. Bo wins!\n$/);
});

test("a friend joins by link, and a concession ends the other's prompt", async () => {
  const host = start("--opponent", "friend", "--name", "Ada", "--random");
  const [, link] = await host.says(/--join '(.+)'/);
  const guest = battleship(["play", "--join", link, "--name", "Bo"]);
  guest.type(...BY_HAND);
  host.type("E1");
  await guest.says(/You are playing Ada[\s\S]*Ada fires at E1, hit[\s\S]*Bo, your shot/);
  host.child.kill("SIGINT");
  expect([await host.ended, await guest.ended]).toEqual([130, 0]);
  expect(guest.out).toMatch(/Ada conceded\. Bo wins!\n$/);
});

test("a quick match is conceded when the input ends", async () => {
  const other = await new Battleship({ url }).match({ preset: "duel", pool: "terminal", name: "Bo" });
  await other.seat.deploy("random");
  const run = start("duel", "--pool", "Terminal", "--name", "Ada", "--random").finish();
  await other.seat.read({ after: other.game.version + 1, wait: 25 });
  await other.seat.fire("A1");
  expect(await run).toMatchObject({
    code: 0,
    out: expect.stringMatching(/You are playing Bo[\s\S]*\d+ s\):[\s\S]*input has ended/),
  });
  expect((await other.seat.read()).game).toMatchObject({ winner: 0, reason: "conceded" });
});

test("a place is read as in the API, in either notation", async () => {
  const fleetIn = ({ out }) =>
    out
      .split("Your fleet")
      .at(-1)
      .match(/^ ?\d+ .*/gm)
      .map((line) => line.slice(-19).replaceAll(" ", ""));
  const typed = await play(["--name", "Ada", "--place"], ["E1-I1", "a2,h", "C4 C7", "C4 down", "G7 to E7", "I10 J10"]);
  const given = await play(
    [
      "--name",
      "Ada",
      "--fleet",
      JSON.stringify(fleetIn(typed).map((row, at) => row.replaceAll("#", "ab.cccd"[at] ?? "e"))),
    ],
    [],
  );
  expect([typed.out.includes("C4 to C7 is 4 cells long"), fleetIn(typed)[4], fleetIn(given)]).toEqual([
    true,
    "~~#~~~~~~~",
    fleetIn(typed),
  ]);
  const { out } = await play(
    ["practice", "--name", "Ada", "--place"],
    ["0 4 - 0 8", "1,0 across", "skip", "skip", "skip", "cheat"],
  );
  expect(out).toMatch(/0 W W W W C C C C C W\n1 B B B B W(?![\s\S]*Battleship \()/);
});

test("sea-battle can be played alone", async () => {
  expect((await play(["sea-battle", "--opponent", "none", "--name", "Ada"], ["A1"])).out).toContain("Ada fires at A1");
});

test("at a terminal, practice asks nothing before the first move", async () => {
  const command = [process.execPath, "dist/lib/cli.js", "play", "practice", "--url", url];
  const run = launch("python3", ["-c", "import pty, sys; pty.spawn(sys.argv[1:])", ...command]);
  await run.says(/your shot/);
  run.type("concede");
  await run.says(/You conceded/);
  expect(run.out).not.toContain("?");
});

test("a full game is offered to watch, and watch follows it to its end", async () => {
  const api = new Battleship({ url });
  const host = await api.create({ opponent: "human", name: "Ada" });
  const guest = await api.join(host.game.id, { invite: host.invite, name: "Bo" });
  const { code, err } = await battleship([
    "play",
    "--join",
    `${url}/#battleship=${host.game.id}&invite=${host.invite}`,
  ]).finish();
  expect([code, err.includes(host.invite)]).toEqual([1, false]);
  const run = battleship(["watch", /battleship watch '(.+)'/.exec(err)[1]]);
  await run.says(/Waiting for Ada/);
  await host.seat.fire("A1");
  await run.says(/Ada fires at A1[\s\S]*Waiting for Bo/);
  expect(run.out).not.toContain("#");
  await guest.seat.concede();
  expect([await run.ended, run.out]).toEqual([0, expect.stringMatching(/Bo conceded\. Ada wins!\n$/)]);
});

test("a host who leaves before anyone joins cancels the game", async () => {
  const host = start("--opponent", "friend", "--name", "Ada", "--random");
  const [, id] = await host.says(/battleship=(\w+)/);
  await host.says(/Waiting/);
  host.child.kill("SIGINT");
  await host.ended;
  expect((await new Battleship({ url }).game(id).read()).game.reason).toBe("cancelled");
});

test("a control character is refused in a name, and never echoed", async () => {
  const { out } = await play(["--random"], ["\x1b[31mRed", "Ada", "\x1b[2J"]);
  expect(out).toContain("A name must have no control");
  expect(out).not.toContain("\x1b");
});

test.each([
  [["--help"], 0, /play.*\n +watch/],
  [["--version"], 0, /^\d+\.\d+\.\d+/],
  [["sail"], 2, "unknown command 'sail'"],
  [["play", "--help"], 0, "battleship play [PRESET]"],
  [["serve", "-h"], 0, "--public-url"],
  [["play", "--rules", '{"ships": null}'], 2, '"ships" must be'],
  [["watch", "http://127.0.0.1/"], 2, "whole link"],
  [["play", "chess"], 2, "must be one of classic"],
  [["play", "--levle", "hard"], 2, "--levle"],
  [["play", "--join", "http://127.0.0.1/"], 2, "whole invite link"],
  [["play", "--opponent", "match", "--level", "hard"], 2, "--level does not go with"],
  [["play", "--url", url, "--rules", '{"rows": 99}'], 2, '"rows" must be a whole number from 2 to 26'],
  [["play", "--url", url, "--name", "Ada", "--random", "--rules", '{"rowz": 9}'], 2, 'The rule "rowz" is not a field'],
  [["serve", "--port", new URL(url).port], 1, "is in use"],
])("%j exits with %i", async (args, code, message) => {
  const run = await battleship(args).finish();
  expect(run.code).toBe(code);
  expect(code ? run.err : run.out).toMatch(message);
});
