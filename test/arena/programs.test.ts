import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { checkBot } from "../../src/arena/check.ts";
import { adviceOn } from "../../src/arena/programs/advice.ts";
import { parseBot } from "../../src/arena/programs/bot-spec.ts";
import { buildBots } from "../../src/arena/programs/build.ts";
import { withDistinctNames } from "../../src/arena/programs/names.ts";
import { parseAnswer } from "../../src/arena/protocol.ts";
import { PRESETS } from "../../src/domain/rules/presets.ts";
import { resolveSettings } from "../../src/domain/rules/settings.ts";
import { accepted } from "../support/examples.ts";
import { useFolder } from "../support/folder.ts";
import { sweeper, writeTree } from "./files.ts";

const folder = useFolder();
const empty = (paths) => writeTree(folder, Object.fromEntries(paths.map((path) => [path, ""])));
const DUEL = accepted(resolveSettings({ preset: "duel", opponent: "human" }));

async function check(text, moveMs = 10_000) {
  const [bot] = accepted(await buildBots([accepted(parseBot(text))], 1));
  return checkBot(bot, DUEL, { moveMs, retries: 0 });
}

test.each([
  ["ann/src/bot.py bob/src/bot.py cy/bot.py cy/own.py", "ann bob cy own"],
  ["bot.py bot.js", "bot.py bot.js"],
  ["ann/v1/bot.py ann/v2/bot.py bob/v1/bot.py", "ann/v1/bot.py v2 bob"],
  ["ann/bot.py bob/bot.py ann.py", "ann bob ann-2"],
  ["bot.py bot.py bot-2.py", "bot bot-3 bot-2"],
])("%s are named %s", (paths, names) => {
  const at = empty(paths.split(" "));
  const bots = withDistinctNames(paths.split(" ").map((path) => accepted(parseBot(at(path)))));
  expect(bots.map(({ name }) => name).join(" ")).toBe(names);
});

describe("a program", () => {
  const reader = `open("odds.txt")\n${sweeper()}`;
  const at = writeTree(folder, {
    ...{
      "ann/bot.py": reader,
      "ann/odds.txt": "",
      "plain.py": sweeper(),
      "depth.py": `import os; os.environ["DEPTH"]\n${sweeper()}`,
    },
    ...{ "My Bots/run": `#!/usr/bin/env python3\r\n${sweeper()}`, "dos.sh": "#!/bin/sh\r\nwhile true; do\r\ndone\r\n" },
    ...{
      "once.py": 'input(); print("random")',
      "unended.py": sweeper('if fired == 2: print("A1", end=""); time.sleep(60)'),
    },
    "bad-place.py": sweeper('if not grid: print(json.dumps({"Ship 1": "A1"})); continue'),
    "broken.c": "int main(void) { return no_such_name; }",
  });

  test.each([
    ["given as its folder", at("ann")],
    ["with a #! line, CRLF and no permission to execute", at("My Bots")],
    ["with a variable set by env", `env DEPTH=3 python3 ${at("depth.py")}`],
    ["with a name and then a variable", `ed=DEPTH=3 python3 ${at("depth.py")}`],
  ])("%s passes the check", async (_, text) => {
    expect(await check(text)).toMatchObject({ games: 3, explanation: null });
  });

  test.each([
    ["whose data lies beside it", at("ann/bot.py"), "crashed", /give the bot as its folder/],
    ["saved with CRLF", at("dos.sh"), "crashed", /CRLF/],
    ["after a variable", `DEPTH=3 python3 ${at("plain.py")}`, "crashed", /"env DEPTH=3 python3 /],
    ["that stops after one answer", at("once.py"), "crashed", /ended after 1 answer/],
    ["that does not end its line", at("unended.py"), "timeout", /newline/],
    ["whose fleet is wrong", at("bad-place.py"), "illegal", /ships from the request's "rules"/],
    ["that does not compile", at("broken.c"), "build", /first error/],
  ])("%s is advised on that", async (_, text, kind, advice) => {
    const { explanation } = await check(text, kind === "timeout" ? 300 : undefined);
    expect(explanation).toMatchObject({ kind, advice: expect.stringMatching(advice) });
  });

  test.skipIf(spawnSync("javac", ["-version"]).error)("in Java may be renamed, and in a package", async () => {
    const starter = readFileSync("bots/starter.java", "utf8").replace("class Starter", "public class Ada");
    const java = writeTree(folder, { "handed in.java": `package edu.ada;\n${starter}` });
    expect((await check(java("handed in.java"))).explanation).toBeNull();
  });
});

test.each([
  ["A0", {}, /from 1, not from 0/],
  ["K3", {}, /columns are A to J/],
  ["H2", { rules: { rows: 9, cols: 5 } }, /^It has the row and the column swapped/],
  ["[10, 2]", {}, /both count from 0/],
  ["3 4", {}, /either way round/],
  ["random", {}, /Only "place"/],
  ["I choose B7.", {}, /cell alone/],
  ["Loading", {}, /standard error/],
  ["{'at': 'B7'}", {}, /JSON library/],
  ["A1,B2", { count: 2 }, /only spaces/],
  ["A1 a1", { count: 2 }, /different cells/],
  ["A1 B2", { count: 3 }, /"count" says, which was 3/],
  ["C1", { fired: ["C2", "C1"] }, /already tried.* If it meant A3, it has the row and the column swapped/],
  ["C1", { fired: ["A3", "C1"] }, /already tried.* If it meant C2, it counts rows from 0\. A cell's/],
  ["C1", { fired: ["A3", "C2", "C1"] }, /already tried.* has a ~\.$/],
])("the shot %s with %j is advised %s", (answer, { rules: size, count = 1, fired = [] }, advice) => {
  const rules = { ...PRESETS.classic.rules, ...size };
  const grid = Array.from({ length: rules.rows }, (_, row) =>
    Array.from({ length: rules.cols }, (_, col) => (fired.includes("ABCDEFGHIJ"[col] + (row + 1)) ? "-" : "~")).join(
      "",
    ),
  );
  const request = { type: "fire", rules, count, grid, shots: fired.map((at) => ({ at, result: "miss", ship: null })) };
  const { ok, detail } = parseAnswer(answer, request);
  const evidence = { answer, extraLine: null, answers: 1 };
  expect(ok).toBe(false);
  expect(adviceOn(accepted(parseBot("a command")), request, { kind: "illegal", detail }, evidence)).toMatch(advice);
});
