import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { sweeper, writeTree } from "../arena/files.ts";
import { battleship } from "../support/command.ts";
import { codeBlock } from "../support/docs.ts";
import { useFolder } from "../support/folder.ts";
import { relayTo, useTestServer } from "../support/server.ts";

const { url, api, advance } = await useTestServer();
const scratch = useFolder();
const run = (...args) => battleship(args, { XDG_CONFIG_HOME: scratch });
const bot = (program, handle, ...args) => run("bot", program, "--handle", handle, "--move-ms", "10000", ...args);

async function createTournament(server, ...args) {
  const { out } = await run("tournament", "create", "Cup", "--url", server, "--handle", "org", ...args).finish();
  return out.match(/http\S+invite=\w+/)[0];
}

test("the docs' command plays a series for a rating, and prints a line for each game", async () => {
  const example = codeBlock("docs/bots.md", "sh", "battleship bot").trim();
  const words = example.replace("mybot.py", "bots/starter.py").replace("http://localhost:8787", url).split(" ");
  const { code, out } = await run(...words.slice(2), "--move-ms", "10000").finish();
  expect([code, out.match(/^(Won|Lost) against hard/gm).length]).toEqual([0, 5]);
  await vi.waitFor(
    async () =>
      expect((await api.player("mybot")).player).toMatchObject({ bot: true, ratings: { classic: { games: 5 } } }),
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
    expect.stringMatching(/^2,'-1-1,'-1-1,,8,0,.*,true,/),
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

/** A player whose key the command takes from the environment. */
async function newPlayer(handle) {
  const { key, me } = await api.register({ handle });
  const start = (...args) =>
    battleship(["bot", ...args, "--move-ms", "20000"], { XDG_CONFIG_HOME: scratch, BATTLESHIP_KEY: key });
  const reasons = async () => (await me.results()).results.map(({ reason }) => reason);
  return { me, start, reasons };
}

test("it takes retries and a clock", async () => {
  const { start } = await newPlayer("unsure");
  const program = writeTree(scratch, {
    "bot.py": sweeper('if grid and "refused" not in request: print("Z99"); continue'),
  })();
  const { code, out } = await start(
    program,
    "--url",
    url,
    "--against",
    "easy",
    "--preset",
    "duel",
    "--retries",
    "1",
    "--clock",
    "45",
  ).finish();
  expect([code, out]).toEqual([0, expect.stringContaining("shots fired")]);
  expect((await api.game(out.match(/Game (\w+)/)[1]).read()).game.rules.turnSeconds).toBe(45);
});

test("it plays hidden results and draws in a tournament, with its program started before it enters", async () => {
  const { start } = await newPlayer("early");
  const at = writeTree(scratch, { "bot.py": `open("started", "w")\n${sweeper()}` });
  const rules = '{"rows": 4, "cols": 4, "ships": [3, 3], "shotLimit": 2, "turn": "salvo", "report": "salvo"}';
  const link = await createTournament(url, "--games", "2", "--levels", "easy", "--rules", rules);
  const entrant = start(at(), "--tournament", link);
  await entrant.says(/Entered in Cup/);
  await vi.waitUntil(() => existsSync(at("started")), 20_000);
  await run("tournament", "start", link).finish();
  expect([await entrant.ended, entrant.out.match(/^Drew against easy/gm)?.length]).toEqual([0, 2]);
});

test("of two under one handle, the later takes over the games in progress, and none is conceded", async () => {
  const { start, reasons } = await newPlayer("twice");
  // Both wait at their third shot until the test lets them go, so that the earlier one has a stale move in hand.
  const at = writeTree(scratch, {
    "bot.py": sweeper(
      'while len(request.get("shots", [])) == 2 and not os.path.exists("go"): open("held", "w"); time.sleep(0.02)',
    ),
  });
  const args = [at(), "--url", url, "--against", "easy"];
  const earlier = start(...args);
  await vi.waitUntil(() => existsSync(at("held")), 30_000);
  const later = start(...args);
  await earlier.says(/Another bot has started as twice/);
  writeFileSync(at("go"), "");
  expect(await Promise.all([earlier.ended, later.ended])).toEqual([1, 0]);
  expect(earlier.out).toBe("");
  await vi.waitFor(async () => expect(await reasons()).toEqual(["sunk"]), 5000);
});

test("an earlier bot finishes a tournament that the later one was not started for", async () => {
  const { start, reasons } = await newPlayer("busy");
  const link = await createTournament(url, "--games", "2", "--levels", "easy", "--preset", "duel");
  const earlier = start("medium", "--tournament", link);
  await earlier.says(/Entered in Cup/);
  expect(await start("medium", "--url", url, "--against", "easy", "--preset", "duel").ended).toBe(0);
  await earlier.says(/Another bot has started/);
  await run("tournament", "start", link).finish();
  expect(await earlier.ended).toBe(1);
  await vi.waitFor(async () => expect(await reasons()).toEqual(["sunk", "sunk", "sunk"]), 5000);
});

// It moves the server's clock, so it comes last.
test("a bot that was withdrawn while it was cut off joins again by itself", async () => {
  const [{ me, start }, { me: ann }] = [await newPlayer("cutoff"), await newPlayer("ann")];
  const { client: cup, invite } = await ann.createTournament({
    name: "Cup",
    preset: "duel",
    games: 100,
    levels: ["easy"],
  });
  for (const player of [me, ann]) await player.tournament(cup.id).join(invite);
  const relay = await relayTo(url);
  onTestFinished(relay.close);
  const waiting = start("medium", "--url", relay.url);
  await waiting.says(/Waiting for challenges/);
  relay.cut();
  await cup.start();

  const row = async () => (await cup.read()).tournament.standings.find(({ name }) => name === "cutoff");
  for (let timeouts = 1; !(await row()).withdrawn; timeouts++) {
    // Leaving and joining clears ann's own timeouts, so that her games keep the tournament going.
    await cup.leave();
    await cup.join(invite);
    await vi.waitUntil(async () => (await me.games()).games.length > 0, 10_000);
    await advance(61);
    await vi.waitUntil(async () => (await row()).timeouts >= timeouts, 10_000);
  }
  relay.down = false;
  await vi.waitFor(async () => expect(await row()).toMatchObject({ withdrawn: false }), 30_000);
});
