import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { Battleship } from "../../src/client/index.ts";
import { battleship } from "../support/command.ts";
import { useFolder } from "../support/folder.ts";
import { useServer } from "../support/server.ts";

const url = await useServer();
const api = new Battleship({ url });
const scratch = useFolder();
const run = (...args) => battleship(args, { XDG_CONFIG_HOME: scratch });
const bot = (program, handle, ...args) => run("bot", program, "--handle", handle, "--move-ms", "10000", ...args);

async function createTournament(server, ...args) {
  const { out } = await run("tournament", "create", "Cup", "--url", server, "--handle", "org", ...args).finish();
  return out.match(/http\S+invite=\w+/)[0];
}

test("it plays a series for a rating, and prints a line for each game", async () => {
  const { code, out } = await bot(
    "bots/starter.py",
    "series",
    "--url",
    url,
    "--against",
    "easy",
    "--games",
    "3",
    "--rated",
  ).finish();
  expect([code, out.match(/^(Won|Lost) against easy/gm).length]).toEqual([0, 3]);
  await vi.waitFor(
    async () =>
      expect((await api.player("series")).player).toMatchObject({ bot: true, ratings: { classic: { games: 3 } } }),
    5000,
  );
});

test("it accepts a challenge with a clock, and declines one without", async () => {
  await bot("expert", "waiter", "--url", url).says(/plays as waiter/);
  const { me } = await api.register({ handle: "caller" });
  for (const [turnSeconds, expected] of [
    [null, { reason: "cancelled" }],
    [60, { status: "playing", turn: 0 }],
  ]) {
    const { seat } = await me.create({ challenge: "waiter", rules: { turnSeconds }, first: 1 });
    await vi.waitFor(async () => expect((await seat.read()).game).toMatchObject(expected), 10_000);
  }
});

test("a broken bot concedes, leaves the tournament and exits with 1, and the rest finish", async () => {
  const link = await createTournament(url, "--games", "8");
  writeFileSync(join(scratch, "broken.py"), 'print("oops")');
  const entrants = [
    bot(join(scratch, "broken.py"), "-1-1", "--tournament", link),
    bot("hard", "sound", "--tournament", link),
  ];
  for (const entrant of entrants) await entrant.says(/Entered in Cup/);
  await run("tournament", "start", link).finish();
  expect(await Promise.all(entrants.map(({ ended }) => ended))).toEqual([1, 0]);
  expect(entrants[0].err).toContain("oops");
  const { out } = await run("tournament", "show", link, "--csv").finish();
  expect(out.split("\n").slice(1, 3)).toEqual([
    expect.stringMatching(/^1,sound,sound,,8,8,/),
    expect.stringMatching(/^2,'-1-1,'-1-1,,8,0,.*true$/),
  ]);
});

test("a tournament outlasts the death of the server and of a bot, and nobody loses on time", {
  timeout: 120_000,
}, async () => {
  const serve = (port) => run("serve", "--port", port, "--data", join(scratch, "data"));
  const first = serve("0");
  const [server, port] = await first.says(/http:\S+:(\d+)/);
  const link = await createTournament(server, "--games", "8");
  const enter = (handle) => bot("bots/starter.mjs", handle, "--tournament", link);
  const [steady, shaky] = [enter("steady"), enter("shaky")];
  for (const entrant of [steady, shaky]) await entrant.says(/Entered in Cup/);
  await run("tournament", "start", link).finish();
  await steady.says(/against shaky/);
  for (const each of [first, shaky]) each.child.kill("SIGKILL");
  await vi.waitFor(() => expect(fetch(server)).rejects.toThrow(), 10_000);
  expect(steady.out).not.toContain("It is finished");
  await serve(port).says(/http:/);
  expect(await Promise.all([enter("shaky").ended, steady.ended])).toEqual([0, 0]);
  const { standings, ...shown } = JSON.parse((await run("tournament", "show", link, "--json").finish()).out);
  expect([shown, ...standings]).toMatchObject([{ status: "finished", played: 8 }, { timeouts: 0 }, { timeouts: 0 }]);
  expect(standings[0].wins + standings[1].wins).toBe(8);
});
