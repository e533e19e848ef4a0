import { once } from "node:events";
import { chmodSync, copyFileSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { resolve } from "node:path";
import { json } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { launch } from "../support/command.ts";
import { codeBlock } from "../support/docs.ts";
import { useFolder } from "../support/folder.ts";
import { SANDBOX_OR_TRUST, sweeper, writeTree } from "./files.ts";

// A project with the package installed. Its npx runs this build, with few games and a clock that a busy machine can meet.
const at = writeTree(useFolder(), {
  "bin/npx": `#!/bin/sh
shift
case $1 in arena) set -- "$@" --games 2;; esac
exec "${process.execPath}" "${resolve("dist/lib/cli.js")}" "$@" --move-ms 20000 ${SANDBOX_OR_TRUST}
`,
  "ada.py": sweeper('if grid: print("A0"); continue'),
  "submissions/ann/bot.py": sweeper(),
  "submissions/bob/bot.py": "import nothing_of_the_kind",
});
chmodSync(at("bin/npx"), 0o755);
mkdirSync(at("node_modules"));
symlinkSync(resolve("."), at("node_modules/battleship-api"));
copyFileSync("bots/starter.py", at("mybot.py"));

const shell = (script) =>
  launch("bash", ["-euc", script], {
    cwd: at(),
    env: { ...process.env, PATH: `${at("bin")}:${process.env.PATH}` },
  }).finish();

test.each([
  ["bots", "cp node_modules", /fit to hand in.*mybot +2 +2 .*The report is in report.html/s],
  ["bots", "fleets.txt", /2 fleets each.*mybot +2 +2 /s],
  ["class", "--feedback", /1 +ann .*2 +bob .*feedback is in out/s],
  ["class", "battleship check", /ann is fit to hand in/],
  ["class", "--measure", /Behind +Beyond chance/],
])("the example in %s.md with %s runs", async (page, marker, output) => {
  const { code, out, err } = await shell(codeBlock(`docs/${page}.md`, "sh", marker));
  expect([code, out], err).toEqual([0, expect.stringMatching(output)]);
  if (marker === "--feedback") expect(readdirSync(at("out"))).toEqual(["ann.html", "bob.html"]);
});

test("the docs' requests are spelled as they are sent", async () => {
  const bot = writeTree(at(), { "bot.py": sweeper('if fired == 1: untried = ["B2"]') })("bot.py");
  await shell(`npx battleship arena ${bot} bob=easy --preset duel --seed docs --jobs 1 --log log`);
  const [place, , fire] = readFileSync(at("log"), "utf8").match(/\{"type".*/g);
  const cutShort = (line) => line.replace(/(?<="cols":5).*(?=\},"opponent")/, "");
  expect(`${cutShort(place)}\n${cutShort(fire)}\n`).toBe(codeBlock("docs/bots.md", "json", '"type":"place"'));
});

test("the docs' verdict is what check prints", async () => {
  const { code, out } = await shell("npx battleship check ada.py --json");
  expect([code, JSON.parse(out)]).toEqual([1, JSON.parse(codeBlock("docs/bots.md", "json", "slowestMs"))]);
});

test("the language-model bot plays through a sloppy model, and tells it why an answer was refused", async () => {
  const calls = [];
  const model = createServer(async (request, response) => {
    const { model, messages } = await json(request);
    const [{ content: prompt }] = messages;
    calls.push({ model, prompt, authorization: request.headers.authorization });
    const [, row, before] = prompt.match(/^ ?(\d+) ([^~\n]*)~/m);
    const sloppy = { 2: "I would rather not say.", 3: "A1" }[calls.length];
    const content = sloppy ?? `Not Z99.\n\n**${"ABCDE"[before.length / 2]}${row}**`;
    response.end(JSON.stringify({ choices: [{ message: { content } }] }));
  });
  await once(model.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => model.close());
  const example = codeBlock("docs/bots.md", "sh", "MODEL_URL").trim();
  const script = example.replace("https://models.example.org", `http://127.0.0.1:${model.address().port}`);
  expect(script).not.toContain("https:");
  const { out, err } = await shell(`export MODEL_KEY=secret no_proxy=127.0.0.1\n${script} --preset duel --json`);
  expect(JSON.parse(out).standings, err).toMatchObject([{ wins: 2, mistakes: 2 }]);
  expect(calls[3]).toEqual({
    model: "some-model",
    authorization: "Bearer secret",
    prompt: expect.stringContaining("A1 has been fired at already"),
  });
  expect(readFileSync(at("model.log"), "utf8")).toContain("! I would rather not say.");
});
