import { expect, test } from "vitest";
import { launch } from "../support/command.ts";
import { codeBlock } from "../support/docs.ts";
import { useServer } from "../support/server.ts";

const url = await useServer();

test("two copies of the docs' Python bot find each other and play to the end", async () => {
  const bot = codeBlock("docs/live.md", "python", "User-Agent");
  const runs = await Promise.all([0, 1].map(() => launch("python3", ["-c", bot, url]).finish()));
  expect(runs.map(({ code, err, out }) => [code, err, out]).sort()).toEqual([
    [0, "", "I lost: sunk\n"],
    [0, "", "I won: sunk\n"],
  ]);
});
