import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { Battleship } from "../../src/client/index.ts";
import { launch, withCommand } from "../support/command.ts";
import { codeBlock } from "../support/docs.ts";
import { useFolder } from "../support/folder.ts";
import { useServer } from "../support/server.ts";

const url = await useServer();
const cwd = withCommand(useFolder());

test("the README's curl session fires a first shot and plays to the end", async () => {
  const session = ['"preset": "duel"', "for cell in"]
    .map((marker) => codeBlock("README.md", "sh", marker))
    .join("echo\n");
  const { code, out, err } = await launch("bash", ["-euc", session.replaceAll("http://localhost:8787", url)]).finish();
  expect([code, err]).toEqual([0, ""]);
  const [firstShot, ...rest] = out.trimEnd().split("\n");
  expect(JSON.parse(firstShot)).toMatchObject({ shots: [{ at: "B2" }], replies: [{ seat: 1 }] });
  expect(rest[0]).toBe("  A B C D E");
  expect(rest.slice(1, 6).join("").match(/[X#]/g)).toHaveLength(3);
  expect(JSON.parse(rest[6]).game).toMatchObject({ status: "finished", reason: "sunk" });
});

test("the README's arena command measures the starter", async () => {
  cpSync("bots", join(cwd, "bots"), { recursive: true });
  const { code, out } = await launch("bash", ["-ec", codeBlock("README.md", "sh", "bots/starter.py")], {
    cwd,
  }).finish();
  expect([code, out]).toEqual([0, expect.stringMatching(/starter +1000 +\d+ +\d\d\.\d\d ± /)]);
});

test("the README's test finds the timeout", async () => {
  const script = codeBlock("README.md", "js", "startServer");
  const { code, out } = await launch(process.execPath, ["--input-type=module", "-e", script]).finish();
  expect([code, out]).toEqual([0, "timeout\n"]);
});

test("the README's command for a class is the one that the guide's own test runs", () => {
  expect(readFileSync("docs/class.md", "utf8")).toContain(codeBlock("README.md", "sh", "submissions"));
});

test("the players page's curl session lists a rated game", async () => {
  const session = codeBlock("docs/players.md", "sh", "/me/games").replace("http://localhost:8787", url);
  const { out } = await launch("bash", ["-euc", session]).finish();
  expect(JSON.parse(out).games).toMatchObject([{ game: { rated: true, level: "hard" } }]);
});

test("the rules page's examples are accepted", async () => {
  const api = new Battleship({ url });
  const jsonWith = (marker) => JSON.parse(codeBlock("docs/rules.md", "json", marker));
  const small = { rows: 4, cols: 4, ships: [3, 2, 2] };
  const created = [
    await api.create({ fleet: jsonWith("Carrier") }),
    await api.create({ fleet: jsonWith("AAA"), rules: small }),
    await api.create({ fleet: codeBlock("docs/rules.md", "csv", "1,1,1"), rules: small }),
    await api.create(jsonWith('"shape"')),
  ];
  const cells = created.map(({ game }) => game.seats[0].board.ships[1].cells.join());
  expect(cells).toEqual(["A2,B2,C2,D2", "A2,A3", "A2,A3", "E3,D4,C5"]);

  const session = codeBlock("docs/rules.md", "sh", "curl").replace("http://localhost:8787", url);
  const { out } = await launch("bash", ["-euc", session]).finish();
  expect(JSON.parse(out).game.rules).toMatchObject({ rows: 6, land: ["C3", "D4"], turn: "streak" });
});

test("the rules page's salvo is told as the page shows it", async () => {
  const fleet = { Battleship: "A10", Cruiser: "A1", "Destroyer 1": "J1 down", "Destroyer 2": "J4 down" };
  const api = new Battleship({ url });
  const host = await api.create({ preset: "paper-salvo", opponent: "human" });
  await api.join(host.game.id, { invite: host.invite, fleet });
  const { shots } = await host.seat.salvo(["A1", "B1", "C1", "A10", "E5", "F6", "C3"]);
  expect(shots.at(-1)).toEqual(JSON.parse(codeBlock("docs/rules.md", "json", '"salvo"')));
});

test("each tradition on the rules page starts a game", async () => {
  const table = readFileSync("docs/rules.md", "utf8").split("## Traditions")[1].split("\n## ")[0];
  const bodies = [...table.matchAll(/`(\{.*\})`/g)].map(([, body]) => JSON.parse(body));
  expect(bodies.length).toBeGreaterThan(12);
  for (const body of bodies)
    expect((await new Battleship({ url }).create(body)).game).toMatchObject({ status: "playing" });
});

test("every link between the docs leads somewhere", () => {
  const pages = [".", "docs"].flatMap((folder) =>
    readdirSync(folder).flatMap((name) => (name.endsWith(".md") ? join(folder, name) : [])),
  );
  const anchorsOf = (page) =>
    [...readFileSync(page, "utf8").matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = pages.flatMap((page) =>
    [...readFileSync(page, "utf8").matchAll(/\]\((?!http)([^#)]*)#?([^)]*)\)/g)].flatMap(([link, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      return existsSync(target) && (!anchor || anchorsOf(target).includes(anchor)) ? [] : `${page} ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});
