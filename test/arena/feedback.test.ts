import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { battleship } from "../support/command.ts";
import { useFolder } from "../support/folder.ts";
import { isInstalled, SANDBOX_OR_TRUST, sweeper, writeTree } from "./files.ts";

const folder = useFolder();
const ENTITIES = { lt: "<", gt: ">", quot: '"', "#39": "'", amp: "&" };

/** Grades the folders of a tree, and gives each page as text by its name. */
async function grade(files, ...args) {
  const [at, out] = [writeTree(folder, files), writeTree(folder)];
  const line = ["arena", ...readdirSync(at()).map(at), "--feedback", out(), ...SANDBOX_OR_TRUST, ...args];
  const { code, err } = await battleship(line).finish();
  expect(code, err).toBe(0);
  const textOf = (file) =>
    readFileSync(out(file), "utf8")
      .match(/<main>.*<\/main>/s)[0]
      .replace(/&(lt|gt|quot|#39|amp);/g, (_, name) => ENTITIES[name]);
  return Object.fromEntries(readdirSync(out()).map((file) => [file.replace(".html", ""), textOf(file)]));
}

const NOISE = "thinking\\n".repeat(30);
/** For each bot, the tool that it needs, its file, and what its page must show. */
const CRASHES = {
  warned: [
    "cc",
    "bot.c",
    `${'#warning filler\n#pragma message "more"\n'.repeat(30)}int main(void) { return no_such_name; }`,
    /bot\.c:61:\d+: error: .no_such_name/,
  ],
  python: [
    "python3",
    "src/bot.py",
    `import json, sys\nsys.stderr.write("${NOISE}")\njson.loads("{")`,
    /File "src\/bot\.py", line 3.*JSONDecodeError/s,
  ],
  node: [
    "node",
    "bot.mjs",
    "const dig = (n) => { if (n === 0) throw new Error('lost at sea'); dig(n - 1); };\nError.stackTraceLimit = 99;\ndig(90);",
    /Error: lost at sea\n +at dig \(bot\.mjs:1:/,
  ],
  java: [
    "javac",
    "Bot.java",
    "class Bot {\n  public static void main(String[] args) { main(args); }\n}",
    /StackOverflowError\n\s+at Bot\.main\(Bot\.java:2\)/,
  ],
  rust: [
    "rustc",
    "bot.rs",
    `fn main() {\n  eprint!("${NOISE}");\n  panic!("lost at sea");\n}`,
    /panicked at .*bot\.rs:3.*lost at sea|lost at sea.*bot\.rs:3/s,
  ],
  c: [
    "addr2line",
    "bot.c",
    "int *volatile nowhere;\nint main(void) {\n  *nowhere = 1;\n  return 0;\n}",
    /SIGSEGV.*in main at bot\.c:3/s,
  ],
  cpp: ["addr2line", "bot.cpp", "int main() {\n  throw 7;\n}", /terminate called.*in main at bot\.cpp:2/s],
};

test("a page shows the cause and the student's own line, in each language", async () => {
  const crashes = Object.entries(CRASHES).filter(([, [tool]]) => isInstalled(tool));
  const files = Object.fromEntries(crashes.map(([name, [, file, source]]) => [`${name}/${file}`, source]));
  const pages = await grade(files, "--measure", "--games", "1", "--move-ms", "20000");
  for (const [name, [, , , cause]] of crashes) {
    expect.soft(pages[name], name).toMatch(cause);
    expect.soft(pages[name], name).not.toMatch(/battleship-bots-|tree-|JAVA_TOOL_OPTIONS/);
  }
  expect(pages.warned).toMatch(/It played no game.*<dt>Played<\/dt><dd>0</s);
});

test("a page keeps the student's words and the request, and suggests the teacher's flags", async () => {
  const learner = sweeper('if request.get("previous"): sys.exit("lost in row seven")');
  const flags = ["--preset", "duel", "--rules", '{"rows":6}', "--move-ms", "20000"];
  const files = { "ann/bot.py": learner, "row/bot.py": sweeper("if fired == 2: sys.exit(1)") };
  const { ann, row } = await grade(files, ...flags, "--games", "2", "--jobs", "1", "--seed", "s");
  expect(ann).toContain("lost in row seven");
  expect(ann).toContain(`npx battleship check BOT --preset duel --rules '{"rows":6}' --move-ms 20000`);
  const [request] = ann.match(/\{"type":"place".*?(?=<\/pre>)/);
  expect(JSON.parse(request).opponent).toBe("Opponent");
  expect(spawnSync("python3", ["-c", learner], { input: request, encoding: "utf8" }).stderr).toBe(
    "lost in row seven\n",
  );
  expect(row).toContain('"end.conceded.theirs":"{name} crashed."');
});

test("a page points out a bot's weak habits, and no others", async () => {
  const fleet = '["CCCCC.....", "BBBB......", "DDD.......", "SSS.......", "PP........"] + [".........."] * 5';
  const files = {
    "aimless/bot.py": sweeper(
      `__import__("random").shuffle(untried)\n    if not grid: print(json.dumps(${fleet})); continue`,
    ),
    "rows/bot.py": sweeper(),
    "starter/bot.py": readFileSync("bots/starter.py"),
  };
  const pages = await grade(files, "--games", "8", "--move-ms", "20000");
  const steps = (name) => pages[name].match(/(?<=step"><h3>)[^<]+/g);
  expect(steps("aimless")).toEqual(["Finish the ships that it finds", "Vary its fleet"]);
  expect([steps("rows"), pages.rows]).toEqual([
    ["Let its hits choose its next shots"],
    expect.stringContaining("row by row"),
  ]);
  expect(steps("starter")).toEqual(["Its games show nothing to fix"]);
});

test("a slow bot is told the limit and its own times", async () => {
  const { slow } = await grade({ "slow/bot.py": sweeper("time.sleep([0, 0, 0.2, 9][fired])") }, "--games", "1");
  expect(slow).toMatch(/limit for an answer is 1000 ms.* Its 1 earlier answer took [2-9]\d\d ms on average/);
  expect(slow).not.toContain("raise");
});
