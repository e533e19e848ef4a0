// What an operator protects a server with: the admin key, bans, blocked words and DAILY_GAMES.
import { runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { DAY_MS } from "../../src/domain/time.ts";
import { SHARDS } from "../../src/objects/directory/rpc.ts";
import { register, ring, soon } from "./accounts.ts";
import { ADMIN, codeOf, create, ok, send, skipAhead } from "./harness.ts";
import { ROUTES } from "./worker.ts";

const admin = (method, path, settings?) =>
  send(method, `/v1/admin/${path}`, undefined, { ...ADMIN, settings: { ...ADMIN.settings, ...settings } });
const post = (address, path, body, options?) =>
  send("POST", `/v1${path}`, body, { headers: { "cf-connecting-ip": address }, ...options });

test("every route under /admin needs the admin key, and then the directory", async () => {
  const ada = await register();
  for (const { method, path } of ROUTES.filter((route) => route.path.startsWith("/v1/admin/"))) {
    const ask = (options) => send(method, path.replace(/{\w+}/g, "abc"), undefined, options);
    for (const token of [undefined, "wrong", ada.key])
      expect(await codeOf(ask({ ...ADMIN, token }))).toBe("unauthorized");
    expect(await codeOf(ask({ ...ADMIN, settings: { ...ADMIN.settings, DIRECTORY: undefined } }))).toBe(
      "not_configured",
    );
  }
  expect((await send("GET", "/v1/admin/usage", undefined, { token: "" })).body.detail).toMatch(
    /no admin key.*ADMIN_KEY/,
  );
  await ok(post("203.0.113.1", "/games", {}, { settings: { DIRECTORY: undefined } }));
});

test("the settings in force come with what is unsafe, and without the keys", async () => {
  const warned = async (settings) =>
    (await ok(admin("GET", "settings", settings))).warnings.map(({ setting }) => setting);
  expect(await warned({ DAILY_GAMES: "", WEBHOOK_HOSTS: "*" })).toEqual(["ADMIN_KEY", "DAILY_GAMES", "WEBHOOK_HOSTS"]);
  const { body } = await admin("GET", "settings", { DAILY_GAMES: "", CREATE_KEY: "sesame" });
  expect(body).toMatchObject({
    settings: { CREATE_KEY: true, DAILY_GAMES: null },
    warnings: [{ setting: "ADMIN_KEY" }],
  });
  expect(JSON.stringify(body)).not.toMatch(/sesame|"operator"/);
});

test("a banned address starts and joins nothing, and finishes its games", async () => {
  const [here, host] = ["2001:db8:1:2::5", await create({ opponent: "human" })];
  const { game, token } = await ok(post(here, "/games", {}));
  await ok(admin("PUT", "bans/addresses/2001:DB8:1:2::9"));
  expect((await ok(admin("GET", "bans"))).addresses).toEqual(["2001:db8:1:2::/64"]);
  skipAhead(5000);
  for (const path of ["/games", "/matches", "/players", `/games/${host.game.id}/join`])
    expect(await codeOf(post(here, path, {}))).toBe("not_allowed");
  await ok(post(here, `/games/${game.id}/shots`, { at: "A1" }, { token }));
  await ok(post("2001:db8:1:3::5", "/games", {}));
  await ok(admin("DELETE", `bans/addresses/${encodeURIComponent("2001:db8:1:2::/64")}`));
  skipAhead(5000);
  await ok(post(here, "/games", {}));
});

test("a blocked word is refused in each kind of name, by its field alone", async () => {
  const settings = { BLOCKED_WORDS: "turnip" };
  const { key } = await register();
  for (const [path, body, pointer, token] of [
    ["/games", { name: "Big TURNIP" }, "/name"],
    ["/matches", { rules: { ships: [2, { name: "HMS Turnip", size: 3 }] } }, "/rules/ships/1/name"],
    ["/players", { handle: "Turn_ip9" }, "/handle"],
    ["/tournaments", { name: "Turnip cup" }, "/name", key],
  ]) {
    const reply = await send("POST", `/v1${path}`, body, { settings, token });
    expect(reply).toMatchObject({ status: 422, body: { errors: [{ pointer }] } });
    expect(JSON.stringify(reply.body)).not.toMatch(/turnip/i);
  }
});

test("an address gets its day's games exactly, and neither a refusal nor a retry counts", async () => {
  skipAhead(DAY_MS - (Date.now() % DAY_MS) + 3_600_000);
  const [here, settings] = ["198.51.100.7", { DAILY_GAMES: 8 }];
  const start = (body, options?) => post(here, "/games", body, { settings, ...options });
  expect(await codeOf(start({ fleet: { Nothing: "A1" } }))).toBe("invalid_fleet");
  expect((await start({ preset: "practice" })).body.detail).toMatch(/DAILY_GAMES.*counts as 20 games.*8 left/);
  await ok(start({ rules: { rows: 11, cols: 10 } }));
  const match = () => post(here, "/matches", {}, { settings, key: "a key of twenty-two letters" });
  const { token } = await ok(match());
  await ok(match());

  // An anonymous create makes a game each time, whatever its key.
  const replies = await Promise.all(Array.from({ length: 10 }, () => start({}, { key: "same" })));
  expect(replies.filter(({ status }) => status === 201)).toHaveLength(5);
  expect((await start({})).headers.get("retry-after")).toBe(String(23 * 3600));
  expect((await ok(match())).token).toBe(token);
  await soon(() => ok(admin("GET", "usage")), { addresses: [{ address: here, games: 8 }] });
  await ok(start({}, { token: "sesame", settings: { ...settings, CREATE_KEY: "sesame" } }));
  await soon(() => ok(admin("GET", "usage")), { addresses: [{ games: 9 }] });

  skipAhead(DAY_MS);
  for (const name of SHARDS) {
    const shard = env.DIRECTORY.getByName(name);
    if (await ring(shard))
      expect(
        await runInDurableObject(shard, (_, { storage }) => storage.sql.exec("SELECT * FROM addresses").toArray()),
      ).toEqual([]);
  }
  await ok(start({}));
});
