import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, onTestFinished, vi } from "vitest";

/** Starts a program whose output can be waited for. It is stopped when the test ends. */
export function launch(program, args, options = {}) {
  const child = spawn(program, args, options);
  const run = { child, out: "", err: "", ended: once(child, "close").then(([code]) => code) };
  child.stdout.setEncoding("utf8").on("data", (text) => (run.out += text));
  child.stderr.setEncoding("utf8").on("data", (text) => (run.err += text));
  run.type = (...lines) => child.stdin.write(lines.map((line) => `${line}\n`).join(""));
  run.says = async (pattern) => {
    await vi.waitFor(() => expect(run.out + run.err).toMatch(pattern), { timeout: 30_000 });
    return run.out.match(pattern);
  };
  run.finish = async (input = "") => {
    child.stdin.on("error", () => {}).end(input);
    return { code: await run.ended, out: run.out, err: run.err };
  };
  onTestFinished(() => {
    child.kill();
    return run.ended;
  });
  return run;
}

export const battleship = (args, env) =>
  launch(process.execPath, ["dist/lib/cli.js", ...args], { env: { ...process.env, ...env } });

/** Lets npx find this build from a folder. In the checkout itself, npx would build it again under the other tests. */
export function withCommand(folder) {
  mkdirSync(join(folder, "node_modules/.bin"), { recursive: true });
  symlinkSync(resolve("dist/lib/cli.js"), join(folder, "node_modules/.bin/battleship"));
  return folder;
}
