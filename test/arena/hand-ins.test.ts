import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { relative } from "node:path";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { parseClassList } from "../../src/arena/hand-ins/class-list.ts";
import { ownFilesIn } from "../../src/arena/hand-ins/files.ts";
import { findCode } from "../../src/arena/hand-ins/find-code.ts";
import { PrivateCopy } from "../../src/arena/hand-ins/private-copy.ts";
import { battleship } from "../support/command.ts";
import { accepted } from "../support/examples.ts";
import { useFolder } from "../support/folder.ts";
import { isInstalled, NO_FAULTS, SANDBOX_OR_TRUST, sweeper, writeTree } from "./files.ts";

const folder = useFolder();
const empty = (paths) => Object.fromEntries(paths.split(" ").map((path) => [path, ""]));
const zip = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, Buffer.from(text)])));
const C_MAIN = "int main(void) {}";
const JAVA_MAIN = "class X { public static void main(String[] args) {} }";

function codeIn(files) {
  const at = writeTree(folder, typeof files === "string" ? empty(files) : files);
  const found = findCode(at(), ownFilesIn(at()));
  if (!found.ok) return found.detail;
  const { files: sources, folder: runsIn } = found.value;
  return `${sources.map((file) => relative(at(), file)).join(" ")} in ${relative(at(), runsIn) || "."}`;
}

test.each([
  ["RUN.sh bot.py main.py", "RUN.sh in ."],
  ["run bot.py", "run in ."],
  ["bot bot.c aim.c aim.h notes.py", "bot.c aim.c in ."],
  ["clever.rs ._clever.rs README.md", "clever.rs in ."],
  ["clever.py old/bot.py lib/main.py", "clever.py in ."],
  ["test.py", "test.py in ."],
  ["project/setup.py project/src/bot.py project/tests/main.py", "project/src/bot.py in project/src"],
  ["project/odds.txt project/src/bot.py __MACOSX/bot.py", "project/src/bot.py in project"],
  ["one.py two.py", "It has more than one file to run: one.py, two.py."],
  ["bot.c bot.py", "It has more than one file to run: bot.c, bot.py."],
  ["essay.pdf notes/a.txt", "It has nothing to run. It holds essay.pdf, notes/a.txt."],
  [{ "mine.py": "for line in sys.stdin: pass", "plot.py": "" }, "mine.py in ."],
  [{ "bot.py": "def aim(): pass", "main.py": "from bot import aim" }, "main.py in ."],
  [{ "bot.py": 'if __name__ == "__main__": pass', "main.py": "import bot" }, "bot.py in ."],
  [{ "bot.py": "import aim", "aim.py": "import bot", "plot.py": "" }, "bot.py in ."],
  [{ "bot.js": "", "main.js": 'require("./bot")' }, "main.js in ."],
  [{ "Bot.java": "// void main()", "Main.java": JAVA_MAIN }, "Main.java Bot.java in ."],
  [{ "Bot.java": JAVA_MAIN, "Main.java": JAVA_MAIN }, "Bot.java Main.java in ."],
  [
    {
      "a/Play.java": `${JAVA_MAIN} HitTest`,
      "a/HitTest.java": "",
      "a/PlayTest.java": JAVA_MAIN,
      "a/Checks.java": "import org.junit.Test;",
      "b/Aim.java": "",
    },
    "a/Play.java a/HitTest.java b/Aim.java in a",
  ],
  [
    { "main.c": C_MAIN, "aim.c": `#ifdef TEST\n${C_MAIN}\n#endif`, "try.c": C_MAIN, "v1/aim.c": "" },
    "main.c aim.c in .",
  ],
  [
    { "build.sh": "", "com/example/Main.java": JAVA_MAIN, "com/example/target/Aim.java": "" },
    "com/example/Main.java com/example/target/Aim.java in com/example",
  ],
  [{ "test/main.c": C_MAIN, "test/aim.c": "", "test/old/sweep.c": "" }, "test/main.c test/aim.c in test"],
  [{ "Setup.java": JAVA_MAIN, "Aim.java": "" }, "Setup.java Aim.java in ."],
  [{ bot: "\x7fELF\0", "src/main.c": C_MAIN }, "src/main.c in ."],
])("the code in %j is %s", (files, expected) => {
  expect(codeIn(files)).toBe(expected);
});

test("a flat download is grouped by student, and the later of two uploads is kept", () => {
  const names = "lee_1_103_bot-1.py lee_1_102_bot.py lee_1_104_odds-2.txt lee_LATE_2_105_bot.py kim_3_106_essay.pdf";
  const at = writeTree(folder, empty(`${names} ._kim_3_106_essay.pdf out/a.html`));
  const { specs, warnings } = accepted(parseClassList(readdirSync(at()).map(at), at("out")));
  const uploadsOf = ({ uploads }) => uploads.map(({ name, file }) => `${name} ${file.match(/_(10\d)_/)[1]}`);
  expect(Object.fromEntries(specs.map(({ name, source }) => [name, uploadsOf(source)]))).toEqual({
    kim: ["essay.pdf 106"],
    lee_1: ["bot.py 103", "odds-2.txt 104", "odds.txt 104"],
    lee_2: ["bot.py 105"],
  });
  expect(warnings).toEqual([expect.stringContaining("folder for feedback")]);
});

/** Changes the size that a zip of one file declares for it. */
function declaring(bytes, size) {
  const changed = Buffer.from(bytes);
  changed.writeUInt32LE(size, changed.lastIndexOf("PK\x01\x02") + 24);
  return changed;
}

test.each([
  ["points up", zip({ "../outside.txt": "" }), /points outside/],
  ["points up with a backslash", zip({ "a\\..\\..\\outside.txt": "" }), /points outside/],
  ["is too large", declaring(zip({ big: "x".repeat(999) }), 101 * 2 ** 20), /over 100 MB/],
  ["holds more than it declares", declaring(zip({ big: "x".repeat(99_999) }), 9), /too many bytes/],
  ["is not a zip", "text", /cannot be unpacked/],
])("an archive that %s is refused", async (_, bytes, cause) => {
  const at = writeTree(folder, { "ann.zip": bytes, "copy/.keep": "" });
  await expect(new PrivateCopy(at("copy")).addUploads([{ file: at("ann.zip"), name: "ann.zip" }])).rejects.toThrow(
    cause,
  );
  expect(readdirSync(at())).toEqual(["ann.zip", "copy"]);
});

test("a hand-in may have 10,000 files, and a link to elsewhere is not followed", async () => {
  const at = writeTree(folder, { "in/a": "", "copy/.keep": "", fleets: "secret" });
  const copy = new PrivateCopy(at("copy"));
  await copy.addUploads(Array(10_000).fill({ file: at("in/a"), name: "a" }));
  await expect(copy.addUploads([{ file: at("in/a"), name: "b" }])).rejects.toThrow("over 10,000 files");
  symlinkSync(at("fleets"), at("in/bot.py"));
  await expect(copy.addUploads([{ file: at("in/bot.py"), name: "bot.py" }])).rejects.toThrow("is a link");
});

test("a class plays as it was handed in", async () => {
  const utf16 = (text) => Buffer.from(`\uFEFF${text}`, "utf16le");
  const windows = (text) => Buffer.from(text, "latin1");
  const starter = (kind) => readFileSync(`bots/starter.${kind}`, "utf8");
  const java = {
    "gus/src/main/java/edu/Main.java": `\uFEFFpackage edu;\n${starter("java").replace("class Starter {", "class Main { edu.util.Aim aim;")}`,
    "gus/src/main/java/edu/util/Aim.java": windows("package edu.util; public class Aim {} // café"),
    "gus/src/test/java/edu/MainTest.java": "import org.junit.Test;",
  };
  const at = writeTree(folder, {
    "ann.zip": zip({
      "ann/bot.py": `open("données.txt")\n${sweeper()}`,
      "ann/données.txt": "",
      "__MACOSX/ann/._bot.py": "\0",
    }),
    "bea/project.zip": zip({ "bot.py": sweeper(), "main.py": "import bot", "run.py": windows(`# café\n${sweeper()}`) }),
    "cy/src/bot.c": utf16(`#include "aim.h"\n${starter("c")}`),
    "cy/include/aim.h": utf16("int aim(void);"),
    "di_1_101_bot.py": utf16("import helper"),
    "di_1_102_helper-1.py": sweeper(),
    ...(isInstalled("javac") ? java : {}),
    ...{ "zed.rar": "Rar!", ".DS_Store": "\0", "grades.csv": "name" },
  });
  const args = [
    "--preset",
    "duel",
    "--measure",
    "--games",
    "1",
    "--move-ms",
    "20000",
    "--json",
    "--feedback",
    at("out"),
  ];
  const { code, out, err } = await battleship([
    "arena",
    ...readdirSync(at()).map(at),
    ...args,
    ...SANDBOX_OR_TRUST,
  ]).finish();
  expect(code, err).toBe(0);
  expect(Object.fromEntries(JSON.parse(out).standings.map(({ name, faults }) => [name, faults])), err).toEqual({
    ...{ ann: NO_FAULTS, bea: NO_FAULTS, cy: NO_FAULTS, di: NO_FAULTS, zed: { ...NO_FAULTS, crashed: 1 } },
    ...(isInstalled("javac") ? { gus: NO_FAULTS } : {}),
  });
  expect(err).toContain("grades.csv is left out");
  for (const text of [err, readFileSync(at("out/bea.html"), "utf8")])
    expect(text).toContain("is taken to be run.py, and not");
  expect(readFileSync(at("out/zed.html"), "utf8")).toContain("It holds zed.rar");
});

test("a hand-in that the system refuses to build or start stops no other", async () => {
  const at = writeTree(folder, {
    "ann/run": "#!/bin/s\0h -\0e\n",
    [isInstalled("javac") ? "bea/Bot.java" : "bea/notes.txt"]: `public class ${"A".repeat(300)} {}`,
  });
  const { code, out, err } = await battleship([
    "arena",
    at("ann"),
    at("bea"),
    "easy",
    "--games",
    "2",
    "--json",
    "--trust",
  ]).finish();
  expect([code, JSON.parse(out).standings[0]], err).toMatchObject([0, { name: "easy", wins: 4 }]);
});
