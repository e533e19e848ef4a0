import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { ProcessPool } from "../../src/arena/programs/process-pool.ts";
import { formatCsv } from "../../src/competition/csv.ts";
import { PRESETS } from "../../src/domain/rules/presets.ts";
import { battleship } from "../support/command.ts";
import { useFolder } from "../support/folder.ts";
import { NO_FAULTS, SANDBOX_OR_TRUST, sweeper, writeTree } from "./files.ts";

const folder = useFolder();
const DUEL = ["--preset", "duel", "--jobs", "1", "--move-ms", "10000"];

async function arena(...args) {
  const { code, out, err } = await battleship([
    "arena",
    ...DUEL,
    "--games",
    "2",
    "--json",
    "--trust",
    ...args,
  ]).finish();
  expect(code, err).toBe(0);
  return Object.fromEntries(JSON.parse(out).standings.map((row) => [row.name, row]));
}

test("a class is graded past its broken bots, and each page is about one student", async () => {
  const at = writeTree(folder, {
    ...{ "in/xenia/main.py": "import aim", "in/xenia/aim.py": sweeper(), "in/=1+1/notes.txt": "" },
    "in/yorick/bot.py": sweeper('if fired == 10: sys.exit("<b>gave up at last")'),
    "in/Zoë, Jr/bot.c": "int main(void) { return no_such_name; }",
  });
  const before = readdirSync(at("in"), { recursive: true });
  const bots = ["xenia", "yorick", "Zoë, Jr", "=1+1"].map((name) => at(`in/${name}`));
  const args = [
    "arena",
    ...bots,
    ...SANDBOX_OR_TRUST,
    ...DUEL,
    "--games",
    "8",
    "--seed",
    "term-1",
    "--csv",
    at("grades.csv"),
    "--feedback",
    at("out"),
  ];
  const temporary = writeTree(folder)();
  const { code, out, err } = await battleship(args, { TMPDIR: temporary }).finish();
  expect([code, err]).toEqual([0, expect.stringContaining("no_such_name")]);
  expect(out).toMatch(/Played +Skipped.*\n(.*\n){2}3 +Zoë, Jr +0 +24 +0 .* cannot start\n/);
  expect([readdirSync(at("in"), { recursive: true }), readdirSync(temporary)]).toEqual([before, []]);

  expect(readFileSync(at("grades.csv"), "utf8").split("\n")).toEqual([
    "\uFEFFname,place,share,margin,played,wins,draws,forfeits,shots,skipped,mistakes,timeout,crashed,illegal,problem",
    expect.stringMatching(/^xenia,1,.*,0,0,0,0,0,$/),
    expect.stringMatching(/^yorick,2,.*,It exited with status 1\.$/),
    expect.stringMatching(/^"Zoë, Jr",3,0,[\d.]+,24,0,0,0,,24,0,0,24,0,bot.c does not build\.$/),
    expect.stringMatching(/^'=1\+1,3,/),
    "",
  ]);

  const page = (name) => readFileSync(at(`out/${name}.html`), "utf8");
  expect(readdirSync(at("out")).sort()).toEqual(["=1+1.html", "Zoë, Jr.html", "xenia.html", "yorick.html"]);
  expect(page("Zoë, Jr")).toMatch(/Fix this first.*Get it to start.*no_such_name/s);
  expect(page("yorick")).toMatch(/Fix this first.*&lt;b&gt;gave up at last.*data-record/s);
  expect(page("yorick")).not.toMatch(/xenia|Zoë|no_such_name|<b>gave/);
  expect(page("xenia")).not.toMatch(/yorick|gave up at last|term-1/);
});

test("a spreadsheet is given as text whatever it could misread", () => {
  const names = ["=A1", "+1", "-1", "@x", "00123", "1e3", "May 5", "TRUE", "a;=1", "Émile", "王", "Marcus", "Jan"];
  expect(
    formatCsv(
      ["name"],
      names.map((name) => ({ name })),
    )
      .split("\n")
      .slice(1, -1),
  ).toEqual([...names.slice(0, 8).map((name) => `'${name}`), '"a;=1"', ...names.slice(9)]);
});

test("a refused answer is asked for again with the reason, and only the last is a fault", async () => {
  const at = writeTree(folder, {
    "unsure.py": sweeper(`last = request.get("refused", {"answer": None})
    if len(request.get("shots", [])) == 1 and last["answer"] != "A1": print("A1" if last["answer"] else "{oops"); continue`),
  });
  const bot = at("unsure.py");
  expect((await arena(bot, "--retries", "2", "--log", at("log"))).unsure).toMatchObject({
    wins: 2,
    mistakes: 4,
    faults: NO_FAULTS,
  });
  expect(readFileSync(at("log"), "utf8")).toContain('"refused":{"answer":"A1","detail":"A1 has been fired at already.');
  expect((await arena(bot, "--retries", "1")).unsure).toMatchObject({ wins: 0, mistakes: 2, faults: { illegal: 2 } });
});

test("the starting allowance lasts through the first shot, and no longer", async () => {
  const at = writeTree(folder, { "slow.py": sweeper("time.sleep([0, 0.5, 60][fired])") });
  const pool = new ProcessPool(
    { name: "slow", source: {} },
    { command: "python3", args: [at("slow.py")] },
    { moveMs: 100, retries: 0 },
  );
  const { ask } = pool.sit("bob");
  const { rules } = PRESETS.duel;
  const fire = { type: "fire", rules, opponent: "bob", count: 1, grid: Array(5).fill("~~~~~"), shots: [], afloat: [] };
  expect([await ask({ type: "place", rules, opponent: "bob" }), await ask(fire), await ask(fire)]).toEqual([
    { value: "random" },
    { value: ["A1"] },
    { fault: { kind: "timeout", detail: "It gave no answer in 100 ms." } },
  ]);
});

test("a bot that always hangs as it starts is not waited for again and again", async () => {
  const at = writeTree(folder, { "hangs.py": "import time; time.sleep(600)" });
  const pool = new ProcessPool(
    { name: "hangs", source: {} },
    { command: "python3", args: [at("hangs.py")] },
    { moveMs: 100, startMs: 200, retries: 0 },
  );
  const place = async () => (await pool.sit("bob").ask({ type: "place", rules: {}, opponent: "bob" })).fault.detail;
  expect(await Promise.all(Array.from({ length: 5 }, place))).toEqual(Array(5).fill("It gave no answer in 300 ms."));
  expect(await place()).toBe("It gave no answer in 100 ms.");
});

test("behind is measured fleet by fleet, skipped games included", async () => {
  // Firing forwards takes 3, 5 and 25 shots, and firing backwards 25, 25 and 3. There are three of each fleet.
  const fleets = ["A1 B1 C1", "A1 B1 E1", "C5 D5 E5"].map((cells) =>
    JSON.stringify(cells.split(" ").map((cell, ship) => ({ name: `Ship ${ship + 1}`, cells: [cell] }))),
  );
  const at = writeTree(folder, {
    ...{ "forth.py": sweeper(), "back.py": sweeper("untried.reverse()"), "mute.py": "" },
    fleets: [...fleets, ...fleets, ...fleets].join("\n"),
  });
  expect(
    await arena(at("forth.py"), at("back.py"), at("mute.py"), "--measure", "--games", "9", "--fleets", at("fleets")),
  ).toMatchObject({
    forth: { shots: 11, behind: null },
    back: { behind: { shots: 6.667, error: 7.172 } },
    mute: { played: 9, skipped: 4, behind: { shots: 14, error: 3.512 } },
  });
});

test("what cannot be built is bad usage alone, a fault in a check, and never a student's loss for want of a compiler", async () => {
  const at = writeTree(folder, { "broken.c": "no C at all", "grades.csv": "last week's" });
  const run = (args, env) => battleship(args, env).finish();
  const [alone, checked, noCompiler] = await Promise.all([
    run(["arena", at("broken.c")]),
    run(["check", at("broken.c"), "--json"]),
    run(["arena", at("broken.c"), "easy", "--csv", at("grades.csv")], { PATH: at() }),
  ]);
  expect(alone).toMatchObject({ code: 2, err: expect.stringContaining("no C at all") });
  expect([checked.code, JSON.parse(checked.out)]).toMatchObject([1, { ok: false, games: 0, fault: { kind: "build" } }]);
  expect(noCompiler).toMatchObject({ code: 2, err: expect.stringContaining("needs the compiler cc") });
  expect(readFileSync(at("grades.csv"), "utf8")).toBe("last week's");
});

test("in a large run, a bot that is not playing keeps one process", async () => {
  // Each process notes that it has started, and that its input has ended.
  const program = `note = lambda mark: open("../log", "a").write(mark)
name = __import__("os").path.basename(__import__("os").getcwd())
note(name.upper())
${sweeper()}note(name)`;
  const waiting = sweeper(
    'while open("../log").read().count("a") < open("../log").read().count("A") - 1: time.sleep(0.02)',
  );
  const at = writeTree(folder, { "a/bot.py": program, "z/bot.py": waiting, log: "" });
  const levels = Array(31).fill("easy");
  const rows = await arena(at("a"), ...levels, at("z"), "--measure", "--jobs", "2");
  expect([readFileSync(at("log"), "utf8"), rows.z.faults]).toEqual(["AAaa", NO_FAULTS]);
});
