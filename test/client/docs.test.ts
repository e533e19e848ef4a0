// The JavaScript examples of docs/package.md. Its TypeScript ones run against the packed package, in test/release.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { launch } from "../support/command.ts";
import { codeBlock } from "../support/docs.ts";
import { useServer } from "../support/server.ts";

const PAGE = "docs/package.md";
const url = await useServer();

const EXAMPLES = [
  ["shots[0].result", /^(miss|sunk)\n {2}A B C D E\n1 ~ ~ ~ ~ ~\n2 ~ [X-] ~/],
  ["seat.follow(", /^created [\s\S]*shot A1[\s\S]*finished \n$/],
];

test.each(EXAMPLES)("the example with %s runs", async (marker, output) => {
  const code = codeBlock(PAGE, "js", marker).replace("http://localhost:8787", url);
  const run = launch(process.execPath, ["--input-type=module", "-e", code]);
  await run.says(output);
  expect(run.err).toBe("");
});

test("no example is left out", () => {
  expect(readFileSync(PAGE, "utf8").match(/^```js$/gm)).toHaveLength(EXAMPLES.length);
});
