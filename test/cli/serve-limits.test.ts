// `battleship serve` on a machine that is short of open files or of disk.
import { setMaxListeners } from "node:events";
import { readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Battleship } from "../../src/client/node.ts";
import { sleep, times } from "../support/examples.ts";
import { canIsolate, newFolder, runtimeOf, serve, serveAfter, until } from "../support/serve.ts";

const FEW_FILES = "ulimit -n 256";
const HELD_BACK = { code: "unavailable", retryAfter: 10, message: expect.stringContaining("ulimit -n") };

test("a burst of games is held back, and those that were made go on", async () => {
  const { run, api } = await serveAfter(FEW_FILES);
  const outcomes = await Promise.all(times(70, () => api.create().catch((error) => error)));
  const [made, refused] = [outcomes.filter(({ seat }) => seat), outcomes.filter(({ seat }) => !seat)];
  expect([made.length > 0, refused.length > 0]).toEqual([true, true]);
  for (const error of refused) expect(error).toMatchObject(HELD_BACK);
  for (const { seat } of made) await seat.fire("A1");
  expect(run.err).toMatch(/"warning".*ulimit -n/);
  expect(run.err).not.toContain("stopped");
});

test("names that nobody has leave no file behind, and one can be registered at any moment meanwhile", async () => {
  const data = newFolder();
  const { run, api } = await serveAfter(FEW_FILES, data);
  for (let count = 0; count < 100; count++) {
    await expect(api.player(`nobody${count}`)).rejects.toMatchObject({ code: "not_found" });
    expect((await api.puzzle(`none${count}`)).puzzle.played).toBe(0);
  }
  // These are asleep with their files removed, about to be removed, and still awake.
  const handles = ["nobody0", "nobody70", "nobody90", "nobody99"];
  for (const handle of handles) await api.register({ handle });
  const databases = (kind) => readdirSync(join(data, kind)).filter((name) => /^\w{64}\.sqlite$/.test(name)).length;
  await until(() => expect([databases("-Player"), databases("-Puzzle")]).toEqual([handles.length, 0]));
  expect(run.err).not.toMatch(/stopped|workerd:/);
  run.child.kill();
  await run.ended;
  const again = await serve(data);
  for (const handle of handles) await again.api.player(handle);
});

test("a tournament that wants more games at once than there are files for slows down, and loses none", async () => {
  const { run, url } = await serveAfter(FEW_FILES);
  const api = new Battleship({ url });
  const players = [];
  for (const handle of times(6, (index) => `bot${index}`)) players.push((await api.register({ handle })).me);
  const rules = { rows: 4, cols: 4, ships: [1] };
  const { client, invite } = await players[0].createTournament({ name: "Crowded", rules, games: 2, atOnce: 8 });
  for (const player of players) await player.tournament(client.id).join(invite);
  const stop = new AbortController();
  setMaxListeners(0, stop.signal);
  onTestFinished(() => stop.abort());
  for (const player of players) void player.play(({ shots }) => [[shots.length >> 2, shots.length % 4]], stop);
  await client.start();
  await until(async () => expect((await client.read()).tournament.status).toBe("finished"), 55_000);
  const { played, standings } = (await client.read()).tournament;
  expect([played, standings.map(({ timeouts }) => timeouts)]).toEqual([30, times(6, () => 0)]);
  expect(run.err).toMatch(/"warning".*ulimit -n/);
  expect(run.err).not.toContain("stopped");
});

test.skipIf(process.platform !== "linux")("alarms that are all due at a restart give their files back", async () => {
  const data = newFolder();
  const first = await serve(data);
  const games = await Promise.all(times(60, () => first.api.create({ rules: { turnSeconds: 2 } })));
  first.run.child.kill();
  await first.run.ended;
  await until(() => expect(games.every(({ game }) => Date.parse(game.deadline) < Date.now())).toBe(true));
  const restart = Date.now();
  const { run } = await serveAfter(FEW_FILES, data);
  // Reading a game would wake it, so its files tell whether its alarm has rung.
  const changedAt = (file) => statSync(join(data, "-GameRoom", file), { throwIfNoEntry: false })?.mtimeMs;
  const hasRung = ({ game }) => [".sqlite", ".sqlite-wal"].some((ending) => changedAt(game.id + ending) > restart);
  await until(() => expect(games.every(hasRung)).toBe(true));
  // Left alone, 60 objects would hold 180 files for ten seconds.
  await until(() => expect(readdirSync(`/proc/${runtimeOf(run)}/fd`).length).toBeLessThan(180), 5000);
});

test.skipIf(!canIsolate)(
  "a full disk is named and fails /health, and the server goes on once there is room",
  async () => {
    const data = newFolder();
    const mount = 'mkdir "$0"; mount -t tmpfs -o size=4m tmpfs "$0"';
    const { run, api } = await serveAfter(mount, data, ["unshare", "-Urm"]);
    const { seat } = await api.create();
    // Objects that store nothing go to sleep and lose their files within two seconds, which would make room again.
    await sleep(2500);
    const filler = `/proc/${run.child.pid}/root${data}/filler`;
    expect(() => writeFileSync(filler, Buffer.alloc(5e6))).toThrow("ENOSPC");
    for (const request of [() => seat.fire("A1"), () => api.create(), () => api.health()])
      await expect(request()).rejects.toMatchObject({ status: 503, message: expect.stringContaining("disk is full") });
    await run.says(/"warning".*disk is full/);
    await run.says(/workerd: .*No space left on device/);

    rmSync(filler);
    await until(() => api.health());
    expect((await seat.fire("A1")).shots[0].at).toBe("A1");
    await api.create();
  },
);
