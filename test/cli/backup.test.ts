import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { startServer } from "../../src/testing/index.ts";
import { battleship, launch, withCommand } from "../support/command.ts";
import { codeBlock } from "../support/docs.ts";
import { useFolder } from "../support/folder.ts";
import { until } from "../support/serve.ts";

const ADMIN_KEY = "the operator's key";
const SAMPLE = "test/formats/backup-1";
const folder = useFolder();
const file = join(folder, "all.backup");

async function newServer() {
  const server = await startServer({ settings: { ADMIN_KEY } });
  onTestFinished(server.close);
  return server;
}

const run = (verb, path, { url }, key = ADMIN_KEY) =>
  battleship([verb, path, "--url", url], { ADMIN_KEY: key }).finish();
const linesOf = (path) =>
  String(gunzipSync(readFileSync(path)))
    .trimEnd()
    .split("\n");
const send = ({ url }, method, path, body?, token = ADMIN_KEY) =>
  fetch(`${url}/v1${path}`, { method, body: JSON.stringify(body), headers: { authorization: `Bearer ${token}` } });

test("a server moves whole, through a restore that was cut off, and its games go on", async () => {
  const [old, fresh] = [await newServer(), await newServer()];
  const { key } = await old.api.register({ handle: "Ada" });
  await old.api.register({ handle: "Gone" });
  await old.api.operator(ADMIN_KEY).deletePlayer("Gone");
  const rated = await old.api.signIn(key).create({ rated: true });
  await rated.seat.fire("A1");
  await rated.seat.concede();
  const { game, token } = await old.api.create({ rules: { turnSeconds: 600 } });
  const look = async ({ api }) => {
    const operator = api.operator(ADMIN_KEY);
    return [
      await operator.games(),
      await operator.players(),
      (await operator.usage()).days,
      await api.signIn(key).results(),
    ];
  };
  await until(async () =>
    expect(await look(old)).toMatchObject([{ games: { length: 2 } }, {}, [{ finished: 1 }], { results: [{}] }]),
  );
  const before = await look(old);
  expect(await run("backup", file, old)).toMatchObject({ code: 0, out: expect.stringContaining("2 games, 2 players") });
  expect([statSync(file).mode & 0o777, readdirSync(folder)]).toEqual([0o600, ["all.backup"]]);

  // These are a restore's first requests. What they load is out of use until the rest has come.
  const [header, ...objects] = linesOf(file).map((line) => JSON.parse(line));
  await send(fresh, "PUT", `/admin/restores/${header.id}`, { stage: "loading" });
  for (const { kind, id, dump } of objects.filter((each) => [game.id, "policy"].includes(each.id)))
    expect((await send(fresh, "PUT", `/admin/restores/${header.id}/${kind}/${id}`, dump)).status).toBe(204);
  expect((await send(fresh, "GET", `/games/${game.id}`, undefined, token)).status).toBe(503);
  expect((await send(fresh, "POST", "/players", { handle: "Ada" })).status).toBe(503);
  expect((await run("restore", `${SAMPLE}/all.backup`, fresh)).err).toMatch(/another backup/);

  expect(await run("restore", file, fresh)).toMatchObject({ code: 0, err: "" });
  expect(await look(fresh)).toEqual(before);
  await expect(fresh.api.register({ handle: "gone" })).rejects.toMatchObject({ code: "handle_taken" });
  const room = objects.find(({ id }) => id === game.id);
  expect((await send(fresh, "PUT", `/admin/restores/${header.id}/game/${game.id}`, room.dump)).status).toBe(409);
  expect(await run("restore", file, fresh)).toMatchObject({
    code: 1,
    err: expect.stringContaining("already has games"),
  });

  // Nobody reads the game, so only its alarm can end it.
  await fresh.advance(601);
  await until(async () => expect((await fresh.api.operator(ADMIN_KEY).games()).games[0].finishedAt).not.toBeNull());

  const failed = await run("backup", file, old, "wrong");
  expect([failed.code, JSON.parse(linesOf(file)[0]), readdirSync(folder)]).toEqual([1, header, ["all.backup"]]);
});

test("a file that is damaged or too new restores nothing", async () => {
  const server = await newServer();
  const sample = `${SAMPLE}/all.backup`;
  const [bytes, lines] = [readFileSync(sample), linesOf(sample)];
  const withHeader = (change) =>
    gzipSync(`${[JSON.stringify({ ...JSON.parse(lines[0]), ...change }), ...lines.slice(1)].join("\n")}\n`);
  const cases = [
    [bytes.subarray(0, -4), /damaged/],
    [bytes.map((byte, index) => (index === bytes.length - 6 ? byte ^ 1 : byte)), /damaged/],
    [gzipSync(`${lines.toSpliced(2, 1).join("\n")}\n`), /damaged/],
    [withHeader({ format: 2 }), /format 2/],
    [withHeader({ release: "99.0.0" }), /upgrade that server/],
  ];
  await Promise.all(
    cases.map(async ([content, message], index) => {
      const path = join(folder, `bad ${index}`);
      writeFileSync(path, content);
      expect(await run("restore", path, server)).toMatchObject({ code: 1, err: expect.stringMatching(message) });
    }),
  );
  expect((await (await send(server, "GET", "/admin/objects")).json()).counts).toMatchObject({ game: 0, player: 0 });
});

test("the frozen sample of format 1 restores whole", async () => {
  // Its games would otherwise expire.
  const server = await startServer({ settings: { ADMIN_KEY, RETENTION_DAYS: 36_500 } });
  onTestFinished(server.close);
  expect(await run("restore", `${SAMPLE}/all.backup`, server)).toMatchObject({ code: 0, err: "" });
  const replies = JSON.parse(readFileSync(`${SAMPLE}/expected.json`, "utf8"));
  for (const { path, token = path.startsWith("/admin") ? ADMIN_KEY : null, body } of replies) {
    const headers = token ? { authorization: `Bearer ${token}` } : {};
    expect(await (await fetch(`${server.url}/v1${path}`, { headers })).json(), path).toMatchObject(body);
  }
  expect(replies.length).toBeGreaterThan(8);
});

test("the examples of Running a server ban a player, back the server up and move it", async () => {
  const [old, fresh] = [await newServer(), await newServer()];
  await old.api.register({ handle: "Spammer" });
  await until(async () => expect((await old.api.operator(ADMIN_KEY).players()).players).toHaveLength(1));
  const cwd = withCommand(join(folder, "examples"));
  mkdirSync(join(cwd, "backups"));
  const example = (language, marker) => codeBlock("docs/operating.md", language, marker);
  const envOf = ({ url }) => ({ ...process.env, ADMIN_KEY, SERVER: url });
  const ban = launch(process.execPath, ["--input-type=module", "-e", example("js", "banPlayer")], { env: envOf(old) });
  expect(await ban.finish()).toMatchObject({ code: 0 });
  // Cron takes the backslash off a percent sign.
  const nightly = example("cron", "backups/")
    .replace(/^.*&& /, "")
    .replace("\\%", "%");
  for (const [script, server] of [
    [nightly, old],
    [example("sh", "battleship backup"), old],
    [example("sh", "battleship restore"), fresh],
  ])
    expect(await launch("bash", ["-euc", script], { cwd, env: envOf(server) }).finish()).toMatchObject({ code: 0 });
  expect(readdirSync(join(cwd, "backups"))).toHaveLength(1);
  expect((await fresh.api.operator(ADMIN_KEY).bans()).players).toEqual(["Spammer"]);
});
