import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Battleship } from "../../src/client/index.ts";
import { battleship } from "../support/command.ts";
import { useFolder } from "../support/folder.ts";
import { useServer } from "../support/server.ts";

const url = await useServer();
const api = new Battleship({ url });
const scratch = useFolder();
/** A command on somebody's own machine. */
const on = (machine, ...args) => battleship(args, { XDG_CONFIG_HOME: join(scratch, machine) });

test("login claims a handle, saves its key privately, and takes that key on another machine", async () => {
  const [key] = (await on("desk", "login", "Ada", "--url", url).finish()).out.match(/bsp_\S+/);
  const saved = join(scratch, "desk", "battleship");
  expect(readdirSync(saved).map((name) => statSync(join(saved, name)).mode & 0o777)).toEqual([0o600, 0o600]);
  expect(await on("lap", "login", "ada", "--url", url).finish()).toMatchObject({
    code: 1,
    err: expect.stringContaining("taken"),
  });
  expect((await on("lap", "login", "--url", url).finish(` ${key} \r\n`)).out).toContain("You are Ada");
  expect((await on("lap", "games").finish()).out).toBe("Ada has no unfinished games.\n");
});

test("a key that was cut short is not claimed as a handle", async () => {
  const { code, err } = await on("cut", "login", "--url", url).finish("bsp_ada\n");
  expect([code, err]).toEqual([2, expect.stringContaining("not a player's key")]);
});

test("keys that release 0.2 saved still sign in", async () => {
  const { key } = await api.register({ handle: "Old" });
  const saved = join(scratch, "old", "battleship");
  mkdirSync(saved, { recursive: true });
  const server = createHash("sha256").update(url).digest("hex").slice(0, 12);
  writeFileSync(join(saved, `key-old-${server}.json`), `{"url":"${url}","handle":"Old","key":"${key}"}\n`);
  writeFileSync(join(saved, "logins.json"), `{"last":"${url}","handles":{"${url}":"Old"}}\n`);
  expect((await on("old", "games").finish()).out).toBe("Old has no unfinished games.\n");
});

test("a challenge is listed and accepted, and leaving a slow game keeps it", async () => {
  for (const handle of ["bob", "cyd"]) await on(handle, "login", handle, "--url", url).finish();
  const bob = on("bob", "play", "--opponent", "@CYD", "--random");
  await bob.says(/You have challenged cyd/);
  expect((await on("cyd", "games").finish()).out).toMatch(/bob +Challenges you/);
  const cyd = on("cyd", "games", "1", "--random");
  await cyd.says(/You are playing bob/);
  bob.type("A1");
  await cyd.says(/bob.*A1/);
  for (const run of [bob, cyd]) run.child.kill("SIGINT");
  expect(await Promise.all([bob.ended, cyd.ended])).toEqual([130, 130]);
  expect((await on("cyd", "games").finish()).out).toMatch(/bob +Your turn/);
  expect((await on("cyd", "games", "1").finish("concede\ny\n")).out).toContain("You conceded");
});

test("a rated game needs a login, and ends with the change in rating", async () => {
  const play = () => on("dee", "play", "--rated", "--random", "--url", url).finish("concede\ny\n");
  expect(await play()).toMatchObject({ code: 2, err: expect.stringContaining("battleship login") });
  await on("dee", "login", "dee", "--url", url).finish();
  expect((await play()).out).toMatch(/Your classic rating goes from 1500 to 1[0-4]\d\d/);
});
