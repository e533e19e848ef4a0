import { expect, test } from "vitest";
import { launch } from "../support/command.ts";
import { codeBlock } from "../support/docs.ts";
import { useServer } from "../support/server.ts";

const url = await useServer();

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
