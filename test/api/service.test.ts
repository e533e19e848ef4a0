import { env } from "cloudflare:workers";
import { Hono } from "hono";
import { describe, expect, test } from "vitest";
import { version } from "../../package.json";
import { PROBLEM_TYPES } from "../../src/protocol/problems.ts";
import {
  captureErrors,
  codeOf,
  create,
  document,
  expectToMatch,
  inRoom,
  ORIGIN,
  ok,
  restart,
  send,
} from "./harness.ts";
import api, { createApp } from "./worker.ts";

const get = (path, options) => send("GET", path, undefined, options);

test("the OpenAPI document lists exactly the routes that are served, but for MCP, which describes itself", () => {
  const served = createApp("")
    .routes.filter(({ method, path }) => method !== "ALL" && path !== "/v1/mcp")
    .map(({ method, path }) => `${method} ${path.replace(/:(\w+)/g, "{$1}")}`);
  const listed = Object.entries(document.paths).flatMap(([path, item]) =>
    Object.keys(item).map((method) => `${method.toUpperCase()} ${path}`),
  );
  expect(new Set(listed)).toEqual(new Set(served));
});

test("the check against the document notices a wrong or an undescribed field", async () => {
  const { game } = await create();
  const schema = { $ref: "#/components/schemas/Game" };
  for (const change of [{ status: "paused" }, { seed: "x" }])
    expect(() => expectToMatch(schema, { ...game, ...change })).toThrow();
});

test("each listed preset can be sent back as it is", async () => {
  const { presets } = await ok(get("/v1/presets"));
  expect(presets).toHaveLength(13);
  for (const { name, description, ...setup } of presets) expect((await create(setup)).game).toMatchObject(setup);
});

test("a problem's type leads to its entry", async () => {
  expect((await get("/v1/nothing")).body.type).toBe(`${ORIGIN}/v1/problems#not_found`);
  const page = await ok(get("/v1/problems"));
  for (const code of Object.keys(PROBLEM_TYPES)) expect(page).toContain(`<section id="${code}">`);
});

test("a wrong method is told the right ones", async () => {
  expect((await send("POST", "/v1/health/")).headers.get("allow")).toBe("GET, HEAD, OPTIONS");
  expect((await get("/v1/games")).headers.get("allow")).toBe("POST, OPTIONS");
});

test("an unexpected error is logged as JSON, and neither the reply nor the log gives anything away", async () => {
  const seat = await create({ seed: "hush" });
  await inRoom(
    seat,
    (state) => void state.storage.sql.exec("UPDATE log SET entry = replace(entry, '\"hush\"', 'hush')"),
  );
  await restart(seat);
  const logged = captureErrors();
  expect((await seat.get()).body).toMatchObject({ code: "internal", detail: "Something went wrong on the server." });
  expect(logged).toMatchObject([{ level: "error", message: "The game's log is damaged.", game: seat.game.id }]);
  expect(JSON.stringify(logged)).not.toMatch(new RegExp(`hush|${seat.token}`));
});

describe("the rate limit", () => {
  const from = (address, path = "/v1/games") => send("POST", path, "{", { headers: { "cf-connecting-ip": address } });

  /** The count starts again on the minute, so using it up can take two windows. */
  async function exhaust(addressAt) {
    for (let count = 0; count <= 1200; count++) if ((await from(addressAt(count))).status === 429) return count;
    return null;
  }

  test("counts an IPv6 /64 as one client, on games, matches and rematches", async () => {
    const seconds = new Date().getSeconds();
    if (seconds > 45) await scheduler.wait((61 - seconds) * 1000);
    expect(await exhaust((count) => `2001:db8:0:1::${count.toString(16)}`)).toBe(600);
    for (const path of ["/v1/games", "/v1/matches", "/v1/games/x/rematch"]) {
      const { status, headers } = await from("2001:0DB8::1:ffff:0:0:1", path);
      expect([status, headers.get("retry-after")]).toEqual([429, "60"]);
    }
    for (const other of ["2001:db8:0:2::1", "203.0.113.9"]) expect(await codeOf(from(other))).toBe("invalid_json");
  });

  test("lets a retry of a request in, ten times, and nothing else that has a key", async () => {
    const headers = { "cf-connecting-ip": "203.0.113.20" };
    const key = crypto.randomUUID();
    const match = (body, more) => send("POST", "/v1/matches", body, { headers, key, ...more });
    const { token } = await ok(match({ pool: "retry" }));
    const spent = { settings: { NEW_GAMES: { limit: async () => ({ success: false }) } } };
    for (const other of [
      match({ pool: "other" }, spent),
      match("{", spent),
      match({ pool: "retry" }, { ...spent, key: `${key}2` }),
    ])
      expect(await codeOf(other)).toBe("rate_limited");
    for (let retry = 0; retry < 10; retry++) expect((await ok(match({ pool: "retry" }, spent))).token).toBe(token);
    expect(await codeOf(match({ pool: "retry" }, spent))).toBe("rate_limited");
  });

  test("counts an IPv4 address in either spelling, and spares loopback", async () => {
    expect(await exhaust((count) => (count % 2 ? "203.0.113.7" : "::ffff:203.0.113.7"))).toBeGreaterThanOrEqual(600);
    for (const address of ["127.0.0.1", "::1"]) expect(await exhaust(() => address)).toBeNull();
  });
});

describe("operator settings", () => {
  test("CREATE_KEY guards new games and matches, and nothing else", async () => {
    const settings = { CREATE_KEY: "sesame" };
    for (const path of ["/v1/games", "/v1/matches"]) {
      const replies = [undefined, "wrong", "sesame"].map((token) =>
        codeOf(send("POST", path, {}, { token, settings })),
      );
      expect(await Promise.all(replies)).toEqual(["unauthorized", "unauthorized", "ok"]);
    }
    const host = await create({ opponent: "human" });
    await ok(send("POST", `${host.path}/join`, { invite: host.invite }, { settings }));
  });

  test("ALLOWED_ORIGINS limits CORS and sockets", async () => {
    const settings = { ALLOWED_ORIGINS: "https://A.example/, https://b.example" };
    const seat = await create();
    for (const [origin, allowed] of [
      ["https://a.example", true],
      [ORIGIN, true],
      ["https://c.example", false],
    ]) {
      for (const [method, path] of [
        ["GET", seat.path],
        ["GET", "/v1/nothing"],
        ["OPTIONS", seat.path],
      ]) {
        const { headers } = await send(method, path, undefined, { settings, headers: { origin } });
        expect([headers.get("access-control-allow-origin"), headers.get("vary")]).toEqual([
          allowed ? origin : null,
          "Origin",
        ]);
      }
      expect((await seat.upgrade("", { origin }, settings)).status).toBe(allowed ? 101 : 403);
      const health = await get("/v1/health", { settings, headers: { origin } });
      expect(health.headers.get("access-control-allow-origin")).toBe("*");
    }
  });

  test("MAX_WAIT_SECONDS caps a long poll", async () => {
    const seat = await create();
    const poll = seat.get(`?after=${seat.game.version}&wait=20`, { settings: { MAX_WAIT_SECONDS: "0.05" } });
    await scheduler.wait(1000);
    await ok(seat.fire("A1"));
    expect((await ok(poll)).events).toEqual([]);
  });

  test.each([
    ["RETENTION_DAYS", "30d"],
    ["MAX_WAIT_SECONDS", -1],
    ["ALLOWED_ORIGINS", "example.com"],
    ["WEBHOOK_HOSTS", "127.0.0.1:8080"],
  ])("a bad %s stops the service and is named", async (name, value) => {
    const logged = captureErrors();
    const { body } = await get("/v1/health", { settings: { [name]: value } });
    expect(body).toMatchObject({ code: "unavailable", detail: expect.stringContaining(name) });
    expect(logged).toHaveLength(1);
  });
});

test("the server describes itself", async () => {
  expect(await ok(get("/v1/server"))).toMatchObject({ version, createKey: false });
  expect((await ok(get("/v1/server", { settings: { CREATE_KEY: "k" } }))).createKey).toBe(true);
});

test.each([
  ["stripped by Hono", (under) => new Hono().mount("/games/ships", under.fetch)],
  ["left on", (under) => under],
])("under a prefix that is %s, every link has it", async (_, mount) => {
  const site = mount(api.under("games/ships/"));
  const base = `${ORIGIN}/games/ships`;
  const request = (path, init) => site.fetch(new Request(base + path, init), env);
  const created = await request("/v1/games", { method: "POST" });
  const { id } = (await created.json()).game;
  expect(created.headers.get("location")).toBe(`/games/ships/v1/games/${id}`);
  expect((await (await request("/v1/nothing")).json()).type).toBe(`${base}/v1/problems#not_found`);
  const text = await (await request("/v1/openapi.json")).text();
  expect([JSON.parse(text).servers, text.includes("](/v1")]).toEqual([[{ url: "/games/ships" }], false]);

  const { webSocket } = await request(`/v1/games/${id}/socket`, { headers: { upgrade: "websocket" } });
  const problem = new Promise((resolve) =>
    webSocket.addEventListener(
      "message",
      ({ data }) => data.includes('"problem"') && resolve(JSON.parse(data).problem),
    ),
  );
  webSocket.accept();
  webSocket.send("{");
  expect((await problem).type).toBe(`${base}/v1/problems#invalid_json`);
});
