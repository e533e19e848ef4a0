// The directory's lists and usage, when all is well and when calls are lost, repeated or held up.
import { runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { beforeEach, expect, test, vi } from "vitest";
import { DAY_MS } from "../../src/domain/time.ts";
import { SHARDS } from "../../src/objects/directory/rpc.ts";
import { organize, ratedPair, register, ring, sinkAll, soon } from "./accounts.ts";
import { ADMIN, captureErrors, create, inRoom, ok, pair, restart, roomOf, send, skipAhead } from "./harness.ts";
import { receiver } from "./receiver.ts";
import { disturb } from "./unreliable.ts";
import { Directory } from "./worker.ts";

const admin = (method, path, body?) => send(method, `/v1${path}`, body, ADMIN);
const read = (path) => ok(admin("GET", `/admin/${path}`));
const found = (kind, q) => async () => (await read(`${kind}?limit=100&q=${encodeURIComponent(q)}`))[kind];
const shards = () => SHARDS.map((name) => env.DIRECTORY.getByName(name));
const today = () => new Date().toISOString().slice(0, 10);
const usageOn = (wanted) => async () => (await read("usage")).days.find(({ day }) => day === wanted);
const DOWN = { ok: false, code: "unavailable", detail: "Down." };

async function afterFirstShot(seats) {
  await ok(seats[(await seats[0].view()).turn].fire("A1"));
  return seats[0];
}

/** Each test has days of its own, so that it reads only its own usage. */
let noon = Date.now() - (Date.now() % DAY_MS) + DAY_MS / 2;
beforeEach(() => {
  noon += 100 * DAY_MS;
  vi.setSystemTime(noon);
});

test("the lists are newest first, in pages, and are searched in any script and case", async () => {
  const ada = await register("Ada");
  const seats = [];
  for (let n = 0; n < 12; n++) {
    skipAhead(1000);
    seats.unshift(await create({ name: `Οδυσσεύς ${n}%` }));
  }
  const cup = await organize(ada, [], { name: "Spring cup" });
  await soon(found("games", "ΟΔΥΣ"), { length: 12 });
  const ids = [];
  for (let before = ""; before !== null; ) {
    const { games, next } = await read(`games?limit=5&q=${encodeURIComponent("οδυσσ")}${before}`);
    ids.push(...games.map(({ id }) => id));
    before = next && `&before=${next}`;
  }
  expect(ids).toEqual(seats.map(({ game }) => game.id));
  expect(await found("games", "11%")()).toMatchObject([
    { id: ids[0], finishedAt: null, seats: [{ player: null }, {}] },
  ]);
  await soon(found("tournaments", "spring"), [{ id: cup.id, organizer: ada.handle, status: "open" }]);
  await soon(found("players", ada.handle.toUpperCase()), [{ handle: ada.handle, banned: false }]);

  for (const path of [`/games/${ids[0]}`, cup.path, `/players/${ada.handle}`]) await ok(admin("DELETE", path));
  for (const list of [found("games", "11%"), found("tournaments", "spring"), found("players", ada.handle)])
    await soon(list, []);
  // The handle stays taken, so its marker has to be in backups.
  expect((await read("objects/player")).ids).toContain(ada.handle.toLowerCase());
});

test("a search stops after so many rows, and the next page goes on from there", async () => {
  const entry = (n, name) => ({
    kind: "tournament",
    id: `t${n}`,
    createdAt: n,
    name,
    organizer: "Ada",
    status: "open",
  });
  await shards()[0].record(entry(1, "Needle"), 0);
  await shards()[1].record(entry(2, "Needle"), 0);
  await runInDurableObject(shards()[0], (_, { storage }) => {
    storage.sql.exec(`WITH RECURSIVE numbers (n) AS (SELECT 10 UNION ALL SELECT n + 1 FROM numbers WHERE n < 6000)
      INSERT INTO entries SELECT 'tournament', format('%015d-t', n), n, '{}', 'HAY', 0, '[]', 0 FROM numbers`);
  });
  const first = await read("tournaments?q=needle");
  expect(first).toEqual({ tournaments: [], next: expect.any(String) });
  expect(await read(`tournaments?q=needle&before=${first.next}`)).toMatchObject({
    tournaments: [{ id: "t2" }, { id: "t1" }],
    next: null,
  });
  for (const shard of shards().slice(0, 2))
    await runInDurableObject(
      shard,
      (_, { storage }) => void storage.sql.exec("DELETE FROM entries WHERE place < '000001'"),
    );
});

test("a game counts on the day of its start and of its end, and still does when it is gone", async () => {
  const first = today();
  const [overnight, deleted] = [await create({ preset: "duel", opponent: "none" }), await create()];
  await soon(usageOn(first), { games: 2, finished: 0 });
  await ok(admin("DELETE", deleted.path.slice(3)));
  skipAhead(DAY_MS);
  const second = today();
  for (const shard of shards()) await ring(shard);
  const [{ hits, misses }] = (await sinkAll(overnight)).seats;
  const expected = [
    { games: 2, finished: 0 },
    { games: 0, finished: 1, shots: hits + misses },
  ];
  const both = async () => [await usageOn(first)(), await usageOn(second)()];
  await soon(both, expected);

  // A room that wakes after its end tells the directory again.
  await restart(overnight);
  await overnight.view();
  skipAhead(31 * DAY_MS);
  await ring(roomOf(overnight));
  expect((await read("objects/game")).ids).not.toContain(overnight.game.id);
  expect(await both()).toMatchObject(expected);
});

test("nothing is lost or counted twice when calls to the directory are dropped, repeated or late", async () => {
  captureErrors();
  const fates = ["drop", "repeat", "lost reply", "late", "pass", "pass"];
  let calls = 0;
  const trouble = disturb([[Directory, "record"]], () => fates[calls++ % fates.length]);
  const seats = [];
  for (let n = 0; n < 8; n++) {
    const [host] = await pair({ name: "Shaky" });
    skipAhead(1);
    await ok(host.post("/concede"));
    seats.push(host);
  }
  trouble.stop();
  skipAhead(600_000);
  for (const seat of seats) await ring(roomOf(seat));
  await soon(usageOn(today()), { games: 8, finished: 8 });
  const row = { finishedAt: expect.any(String), seats: [{ name: "Shaky" }, {}] };
  expect(await found("games", "shaky")()).toMatchObject(seats.map(() => row));
  expect(trouble.counts["lost reply"]).toBeGreaterThan(0);
});

test("while the directory hangs or fails, games start, end and are deleted, and the lists catch up", async () => {
  const doomed = await create({ name: "Outage, doomed" });
  await soon(found("games", "outage"), { length: 1 });
  for (const method of ["readPolicy", "reserveGames", "record"])
    vi.spyOn(Directory.prototype, method).mockImplementation(() => scheduler.wait(1500).then(() => DOWN));
  vi.spyOn(Directory.prototype, "strike").mockResolvedValue(DOWN);
  const headers = { "cf-connecting-ip": "203.0.113.1" };
  const { game, token } = await ok(send("POST", "/v1/games", { name: "Outage" }, { headers }));
  await ok(send("POST", `/v1/games/${game.id}/concede`, {}, { token }));
  await ok(admin("DELETE", doomed.path.slice(3)));
  expect((await doomed.get()).status).toBe(404);
  vi.restoreAllMocks();

  await restart(doomed);
  await soon(async () => {
    skipAhead(600_000);
    for (const seat of [doomed, { game }]) await ring(roomOf(seat));
    return found("games", "outage")();
  }, [{ id: game.id, finishedAt: expect.any(String) }]);
  await soon(() => inRoom(doomed, ({ storage }) => [...storage.kv.list()]), []);
});

test("after midnight, a game whose alarm was lost is timed out and rated, and an expired one is deleted", async () => {
  const old = await create({ name: "Forgotten" });
  await soon(found("games", "forgotten"), { length: 1 });
  skipAhead(33 * DAY_MS);
  const [ada, bob] = [await register(), await register()];
  const seat = await afterFirstShot(await ratedPair(ada, bob, { rules: { turnSeconds: 60 } }));
  await soon(found("games", bob.handle), { length: 1 });
  for (const each of [old, seat]) {
    await inRoom(each, ({ storage }) => storage.deleteAlarm());
    await restart(each);
  }
  skipAhead(DAY_MS);
  for (const shard of shards()) await ring(shard);
  await soon(found("games", bob.handle), [{ finishedAt: expect.any(String) }]);
  expect(await found("games", "forgotten")()).toEqual([]);
});

test("the operator's webhook keeps every result through a day of failures, and sends each once", async () => {
  const [earlier] = await pair();
  await ok(earlier.post("/concede"));
  skipAhead(1000);
  const { hook, messages } = receiver(...Array(8).fill(500));
  const sender = env.DIRECTORY.getByName("webhook");
  await ok(admin("PUT", "/admin/webhook", hook));
  const [ada, bob] = [await register(), await register()];
  const seat = await afterFirstShot(await ratedPair(ada, bob));
  await ok(seat.post("/concede"));
  await ok((await create({ opponent: "human" })).post("/concede"));

  const start = Date.now();
  for (let failures = 1; failures <= 8; failures++) {
    const note =
      "SELECT json ->> 'failures' AS failures, json ->> 'retryAt' AS retryAt FROM notes WHERE name = 'webhook'";
    const { retryAt } = await soon(() => runInDurableObject(sender, (_, { storage }) => storage.sql.exec(note).one()), {
      failures,
    });
    expect((await read("webhook")).webhook.status).toBe("failing");
    vi.setSystemTime(retryAt);
    await ring(sender);
  }
  expect(Date.now() - start).toBeGreaterThan(DAY_MS);
  await soon(() => read("webhook"), { webhook: { status: "active" } });
  // Rooms that wake tell of their ends again.
  for (const each of [earlier, seat]) {
    await restart(each);
    await ok(each.get());
    await roomOf(each).announce();
  }
  const sent = await messages();
  expect([sent.length, new Set(sent.map(({ id }) => id)).size]).toEqual([9, 1]);
  expect(sent[8].data.result).toMatchObject({
    game: seat.game.id,
    winner: 1,
    seats: [{ userId: null, rating: { before: 1500 } }, {}],
  });
  await ok(admin("DELETE", "/admin/webhook"));
  expect((await admin("GET", "/admin/webhook")).status).toBe(404);
});
