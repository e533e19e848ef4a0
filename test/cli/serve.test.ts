import { execFileSync } from "node:child_process";
import { chmodSync, cpSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { Agent, request } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { WebSocket } from "ws";
import { Battleship } from "../../src/client/index.ts";
import { battleship, launch, withCommand } from "../support/command.ts";
import { codeBlock } from "../support/docs.ts";
import { times } from "../support/examples.ts";
import {
  descendants,
  newFolder,
  runtimeOf,
  scratch,
  serve,
  serveAfter,
  serveArgs,
  started,
  until,
} from "../support/serve.ts";

const killRuntime = (run) => process.kill(runtimeOf(run), "SIGKILL");

function send(url, { body, ...options }) {
  return new Promise((resolve, reject) => {
    request(url, { method: "POST", ...options }, (reply) => reply.resume().on("end", () => resolve(reply.statusCode)))
      .on("error", reject)
      .end(body);
  });
}

test("games outlast the server, and Ctrl-C stops it", async () => {
  const data = newFolder();
  const first = await serve(data);
  const { seat } = await first.api.create();
  const { game } = await seat.fire("A1");
  first.run.child.kill("SIGINT");
  expect(await first.run.ended).toBe(130);
  await expect(fetch(first.url)).rejects.toThrow();
  expect((await (await serve(data)).api.game(seat.id, seat.token).read()).game.seats).toEqual(game.seats);
});

test("a folder that release 0.1 wrote opens whole", async () => {
  const data = newFolder();
  cpSync("test/formats/serve-1/data", data, { recursive: true });
  const { token, game, events } = JSON.parse(readFileSync("test/formats/serve-1/expected.json", "utf8"));
  const seat = (await serve(data, [], { RETENTION_DAYS: "36500" })).api.game(game.id, token);
  expect(await seat.read({ after: 0 })).toMatchObject({ game: { ...game, now: expect.any(String) }, events });
  expect((await seat.fire("A1")).shots).toHaveLength(1);
});

test("a folder that release 0.2 wrote opens with its players, ratings and tournaments, and gains puzzles", async () => {
  const data = newFolder();
  cpSync("test/formats/serve-2/data", data, { recursive: true });
  const { key, results, tournament } = JSON.parse(readFileSync("test/formats/serve-2/expected.json", "utf8"));
  const { api } = await serve(data, [], { RETENTION_DAYS: "36500" });
  const me = api.signIn(key);
  expect(await me.results()).toMatchObject({ results });
  expect(await me.tournament(tournament.id).read()).toMatchObject({ tournament });
  await (await me.create({ rated: true })).seat.concede();
  await vi.waitFor(async () => expect((await me.profile()).player.ratings.classic.games).toBe(2), 10_000);
  await (await me.create({ puzzle: "daily" })).seat.concede();
  const { day } = (await me.create({ puzzle: "daily" })).game.puzzle;
  await until(async () => expect((await api.puzzle("daily", { day })).puzzle.played).toBe(1));
});

test("a folder that release 0.3 wrote opens with its puzzle, its tournament and a game under newer rules", async () => {
  const data = newFolder();
  cpSync("test/formats/serve-3/data", data, { recursive: true });
  const expected = JSON.parse(readFileSync("test/formats/serve-3/expected.json", "utf8"));
  const { key, results, tournament, puzzle, token, game, events } = expected;
  const { api } = await serve(data, [], { RETENTION_DAYS: "36500" });
  expect(await api.signIn(key).results()).toMatchObject({ results });
  expect(await api.tournament(tournament.id).read()).toMatchObject({ tournament });
  expect(await api.puzzle(puzzle.name, puzzle)).toMatchObject({ puzzle });
  const seat = api.game(game.id, token);
  expect(await seat.read({ after: 0 })).toMatchObject({ game: { ...game, now: expect.any(String) }, events });
  expect((await seat.fire("J10")).shots).toHaveLength(1);
});

// The sample was made on a clock set a century ahead, so that its games and its user's key have not run out.
test("a folder that release 0.4 wrote opens with its directory, its hall, its user and its knockout", async () => {
  const data = newFolder();
  cpSync("test/formats/serve-4/data", data, { recursive: true });
  const expected = JSON.parse(readFileSync("test/formats/serve-4/expected.json", "utf8"));
  const { key, userKey, hall, tournament, pushKey, bans, games, players, days, webhook } = expected;
  const { api } = await serve(data, [], { ADMIN_KEY: "key" });
  const [me, operator] = [api.signIn(key), api.operator("key")];
  const reads = [operator.games(), operator.players(), operator.usage(), operator.bans(), operator.webhook.read()];
  expect(await Promise.all(reads)).toMatchObject([{ games }, { players }, { days }, bans, webhook]);
  expect([await api.hall().read(), await api.pushKey()]).toMatchObject([hall, pushKey]);
  expect((await api.signIn(userKey).profile()).player.name).toBe("李雷");
  expect(await api.tournament(tournament.id).read()).toMatchObject({ tournament });

  // The listener that these two point at is long gone.
  await Promise.all([operator.webhook.delete(), me.unsubscribe()]);
  const [{ game, token }] = (await me.games()).games;
  await api.game(game.id, token).concede();
  await until(async () =>
    expect((await api.tournament(tournament.id).read()).tournament.playing).toEqual([["李雷", "Bob"]]),
  );
});

test("all that an older folder holds is listed from the first start, with few files to spare", async () => {
  const data = newFolder();
  for (const release of [1, 3]) cpSync(`test/formats/serve-${release}/data`, data, { recursive: true });
  const [first, third] = [1, 3].map((n) => JSON.parse(readFileSync(`test/formats/serve-${n}/expected.json`, "utf8")));
  const { url } = await serveAfter("ulimit -n 160; export RETENTION_DAYS=36500 ADMIN_KEY=key", data);
  // With so few files a request may be told to wait, so this client retries, as one does by default.
  const operator = new Battleship({ url }).operator("key");
  expect((await operator.games()).games.map(({ id }) => id)).toEqual([third.game.id, first.game.id]);
  expect((await operator.players()).players).toHaveLength(1);
  expect((await operator.tournaments()).tournaments).toMatchObject([{ id: third.tournament.id }]);
  expect(readdirSync(data)).toContain("listed");
});

test("without ADMIN_KEY it makes one, keeps it to its owner, and never prints it", async () => {
  const data = newFolder();
  const file = join(data, "admin-key");
  const first = await serve(data, [], { ADMIN_KEY: "" });
  const key = readFileSync(file, "utf8").trim();
  await first.run.says(`${first.url}/admin and its key is in ${file}`);
  expect([statSync(file).mode & 0o777, (first.run.out + first.run.err).includes(key)]).toEqual([0o600, false]);
  first.run.child.kill();
  await first.run.ended;
  const { settings } = await (await serve(data)).api.operator(key).settings();
  expect(settings.DAILY_GAMES).toBe(null);
});

test("the docs' backup restores a player and their game", async () => {
  const [data, restored] = [newFolder(), newFolder()];
  const tar = (marker, folder) =>
    execFileSync(
      "bash",
      ["-ec", codeBlock("docs/self-hosting.md", "sh", marker).replace("/var/lib/battleship", `"${folder}"`)],
      { cwd: scratch },
    );
  const first = await serve(data);
  const { key, me } = await first.api.register({ handle: "Ada" });
  const { game } = await (await me.create()).seat.fire("A1");
  first.run.child.kill();
  await first.run.ended;
  tar("-czf", data);
  mkdirSync(restored, { recursive: true });
  tar("-xzf", restored);
  expect((await (await serve(restored)).api.signIn(key).games()).games).toMatchObject([
    { game: { seats: game.seats } },
  ]);
});

test("a second server on a folder refuses to start and names the first", async () => {
  const data = newFolder();
  const { run, url } = await serve(data);
  const { code, err } = await battleship(serveArgs(`${data}/../${data.split("/").at(-1)}`)).finish();
  expect([code, err]).toEqual([1, expect.stringContaining(`process ${run.child.pid}, at ${url}`)]);
});

test("of servers that start together on a killed one's folder, one runs", async () => {
  const data = newFolder();
  const { run } = await serve(data);
  run.child.kill("SIGKILL");
  await run.ended;
  const runs = times(4, () => battleship(serveArgs(data)));
  await Promise.all(runs.map((each) => each.says(/is at|in use/)));
  expect(runs.filter(({ out }) => out.includes("is at"))).toHaveLength(1);
});

test.each([
  ["SIGHUP", "node"],
  ["SIGKILL", "node"],
  ["SIGTERM", "npx"],
  ["SIGKILL", "npx"],
])("%s to %s leaves nothing behind", async (signal, program) => {
  const args = serveArgs(newFolder());
  const { run, url } = await started(
    program === "npx"
      ? launch("npx", ["--no", "battleship", ...args], { cwd: withCommand(newFolder()) })
      : battleship(args),
  );
  const family = descendants(run.child.pid);
  expect(family.join()).toContain("workerd");
  run.child.kill(signal);
  await until(() => expect(descendants().filter((each) => family.includes(each))).toEqual([]));
  await expect(fetch(url)).rejects.toThrow();
});

test("a runtime that dies is started again on the same port, until that has happened too often", async () => {
  const { run, url } = await serve();
  const { seat } = await new Battleship({ url }).create();
  for (let death = 0; death < 5; death++) {
    killRuntime(run);
    await seat.fire([death, 0]);
  }
  expect(run.err.match(/runtime stopped.*Starting it again/g)).toHaveLength(5);
  killRuntime(run);
  expect([await run.ended, run.err]).toEqual([1, expect.stringContaining("gives up")]);
});

test.each([
  ["a read-only folder", (data) => chmodSync(data, 0o555), "may not read and write it"],
  ["a read-only folder inside", (data) => mkdirSync(join(data, "-GameRoom"), 0o555), "-GameRoom"],
  ["a file", (data) => [rmSync(data, { recursive: true }), writeFileSync(data, "")], "not a folder"],
])("%s is named at the start", async (_, spoil, cause) => {
  const data = newFolder();
  mkdirSync(data);
  spoil(data);
  // Root may write anywhere, unless it gives that right up.
  const command = [process.execPath, "dist/lib/cli.js", ...serveArgs(data)];
  const [program, ...args] = process.getuid() === 0 ? ["setpriv", "--bounding-set=-dac_override", ...command] : command;
  const { code, err } = await launch(program, args).finish();
  expect([code, err.includes(data), err]).toEqual([1, true, expect.stringContaining(cause)]);
});

test("a game whose file is garbage is an error that asks for no retry, logged with its id", async () => {
  const data = newFolder();
  const first = await serve(data);
  const [broken, sound] = [await first.api.create(), await first.api.create()];
  first.run.child.kill();
  await first.run.ended;
  for (const suffix of ["", "-wal"])
    writeFileSync(join(data, "-GameRoom", `${broken.game.id}.sqlite${suffix}`), "garbage ".repeat(2000));
  const { run, api } = await serve(data);
  await expect(api.game(broken.game.id).read()).rejects.toMatchObject({ code: "internal", retryAfter: 0 });
  await run.says(new RegExp(`"game":"${broken.game.id}"`));
  expect((await api.game(sound.game.id).read()).game.status).toBe("playing");
});

test("the files of expired games are gone at the next start, and those of live ones are not", async () => {
  const data = newFolder();
  const first = await serve(data, [], { RETENTION_DAYS: String(1 / 86_400) });
  const expiring = await Promise.all(times(10, () => first.api.create()));
  const { game } = await first.api.create({ rules: { turnSeconds: 600 } });
  for (const { seat } of expiring) await until(() => expect(seat.read()).rejects.toMatchObject({ code: "not_found" }));
  first.run.child.kill("SIGKILL");
  await first.run.ended;
  const { api } = await serve(data);
  expect(readdirSync(join(data, "-GameRoom")).filter((name) => /^\w{64}\.sqlite$/.test(name))).toEqual([
    `${game.id}.sqlite`,
  ]);
  expect((await api.game(game.id).read()).game.status).toBe("playing");
});

test("with --public-url, the server's own pages may open sockets, and problems link to it", async () => {
  const origin = "https://ships.example";
  const { url, api } = await serve(newFolder(), ["--public-url", `${origin}/`], {
    ALLOWED_ORIGINS: "https://other.example",
  });
  expect((await (await fetch(`${url}/v1/nothing`)).json()).type).toBe(`${origin}/v1/problems#not_found`);
  const { game } = await api.create();
  const open = (from) =>
    new Promise((resolve) => {
      const socket = new WebSocket(`${url.replace("http", "ws")}/v1/games/${game.id}/socket`, { origin: from });
      socket.on("open", () => resolve("open")).on("error", ({ message }) => resolve(message));
      onTestFinished(() => socket.terminate());
    });
  expect([await open(origin), await open("https://else.example")]).toEqual(["open", expect.stringContaining("403")]);
});

test("on another address the rate limit applies, and only a trusted proxy can name the client", async () => {
  const { url } = await serve(newFolder(), ["--host", "127.0.0.2", "--trust-proxy", "127.0.0.9"]);
  expect(url).toContain("//127.0.0.2:");
  const agent = new Agent({ keepAlive: true });
  const from = (localAddress, client) =>
    send(`${url}/v1/games`, {
      agent,
      localAddress,
      body: "{",
      headers: { "x-forwarded-for": `192.0.2.1, ${client}`, "cf-connecting-ip": client },
    });
  for (let count = 0; count < 600; count++) expect(await from("127.0.0.3", `198.51.100.${count % 250}`)).toBe(400);
  expect([await from("127.0.0.3", "203.0.113.1"), await from("127.0.0.4", "127.0.0.3")]).toEqual([429, 400]);
  expect([await from("127.0.0.9", "127.0.0.3"), await from("127.0.0.9", "203.0.113.1")]).toEqual([429, 400]);
});

test("it serves the pages and the API, and no route or header of a development runtime", async () => {
  const { url } = await serve();
  const get = (path, headers) => fetch(url + path, { headers, redirect: "manual" });
  const page = await get("/docs");
  expect([page.status, page.headers.get("content-security-policy")]).toEqual([
    200,
    expect.stringContaining("default-src"),
  ]);
  expect((await get("/docs", { "if-none-match": page.headers.get("etag") })).status).toBe(304);
  expect([
    (await get("/docs.html")).headers.get("location"),
    (await get("/index.html")).headers.get("location"),
  ]).toEqual(["/docs", "/"]);
  const [part] = readdirSync("dist/public/embed").filter((name) => name.endsWith(".js"));
  expect((await get(`/embed/${part}`)).headers.get("cache-control")).toContain("immutable");
  expect((await get("/embed.js")).headers.get("cache-control")).toContain("must-revalidate");
  expect((await get("/embed.js")).headers.get("access-control-allow-origin")).toBe("*");
  for (const path of [
    "/_headers",
    "/cdn-cgi/mf/scheduled",
    "/cdn-cgi/explorer",
    "/..%2fserver%2fworker.js",
    "/constructor",
  ])
    expect([path, (await get(path)).status]).toEqual([path, 404]);
  expect(await send(`${url}/testing/advance`, { body: "60" })).toBe(404);
  expect(await (await get("/v1/health", { "MF-Op": "GET", "MF-Original-URL": `${url}/v1/presets` })).json()).toEqual({
    ok: true,
  });
});

test("--log prints a line for each request, without secrets", async () => {
  const { run, url, api } = await serve(newFolder(), ["--log"]);
  const { seat, token } = await api.create();
  await seat.fire("A1");
  await fetch(`${url}/v1/games/${token}?token=${token}`);
  await run.says(/Z 127\.0\.0\.1 POST \/v1\/games 201 \d+ms\n.*\/shots 200 .*\n.*GET \/v1\/games\/… 404/);
  expect(run.out).not.toContain(token);
});

test("a request that is refused unread does not cost the next on its connection", async () => {
  const { url } = await serve();
  const agent = new Agent({ keepAlive: true, maxSockets: 1 });
  const statuses = [];
  for (const [path, body] of [
    ["/v1/nothing", "{}"],
    ["/", "{}"],
    ["/v1/games", " ".repeat(20_000)],
    ["/v1/games", "{}"],
  ])
    statuses.push(await send(url + path, { agent, body }));
  expect(statuses).toEqual([404, 405, 413, 201]);
});

test("a setting that cannot be read is named at once", async () => {
  const { code, err } = await battleship(serveArgs(newFolder()), { RETENTION_DAYS: "a month" }).finish();
  expect([code, err]).toEqual([1, expect.stringContaining("RETENTION_DAYS")]);
});

test("a runtime that will not start gives its own reason", async () => {
  const data = newFolder();
  mkdirSync(join(data, "-GameRoom"), { recursive: true });
  writeFileSync(join(data, "-GameRoom", "metadata.sqlite"), "garbage ".repeat(2000));
  const { code, err } = await battleship(serveArgs(data)).finish();
  expect([code, err]).toEqual([1, expect.stringMatching(/The runtime did not start.*file is not a database/)]);
});

test("it runs on the compatibility date that is deployed", () => {
  const [, date] = /compatibility_date = (".*")/.exec(readFileSync("wrangler.toml", "utf8"));
  expect(readFileSync("dist/server/gateway.capnp", "utf8")).toContain(`compatibilityDate = ${date}`);
});
