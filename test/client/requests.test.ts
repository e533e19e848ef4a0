import { expect, onTestFinished, test } from "vitest";
import { Battleship, BattleshipError } from "../../src/client/index.ts";
import { FLEET } from "../support/examples.ts";
import { relayTo, useServer } from "../support/server.ts";

const url = await useServer({ ADMIN_KEY: "operator" });
const guardedUrl = await useServer({ CREATE_KEY: "sesame" });
const api = new Battleship({ url });

/** Passes requests on to the server, except that the first few get `replies`, as from a proxy in between. */
function behind(...replies) {
  const calls = [];
  const send = (address, init) => {
    calls.push({ time: Date.now(), key: init.headers.get("idempotency-key") });
    return replies.shift() ?? fetch(address, init);
  };
  return { calls, api: new Battleship({ url, fetch: send }) };
}
const problem = (code, status, seconds) =>
  Response.json(
    { code, status, detail: code },
    { status, headers: { "content-type": "application/problem+json", "retry-after": seconds } },
  );

test("it covers every route", async () => {
  const called = new Set();
  const spy = (address, init) => {
    called.add(
      `${init.method.toLowerCase()} ${new URL(address).pathname
        .replace(/[0-9a-f]{64}/, "{id}")
        .replace(/\/[01]$/, "/{seat}")
        .replace(/\/(ada|bob)/, "/{handle}")
        .replace("/203.0.113.7", "/{address}")
        .replace("/users/42", "/users/{userId}")
        .replace("/daily/classic/today", "/{name}/{preset}/{day}")
        .replace("/daily", "/{name}")
        .replace("/classic", "/{preset}")}`,
    );
    return fetch(address, init);
  };
  const api = new Battleship({ url: `${url}/v1/`, fetch: spy });
  expect([await api.health(), (await api.presets()).presets.length]).toEqual([{ ok: true }, 13]);
  const host = await api.create({ opponent: "human", fleet: "later" });
  const guest = await api.join(host.game.id, { invite: host.invite, fleet: FLEET });
  await host.seat.deploy(FLEET);
  expect((await host.seat.fire([0, 4])).shots).toMatchObject([{ at: "E1", result: "hit" }]);
  expect((await guest.seat.salvo(["A1"])).shots).toMatchObject([{ result: "miss" }]);
  expect(await api.game(host.game.id).board(1, "letters")).toMatch(/^W W W W H W/);
  expect([...(await host.seat.board(1, "png")).subarray(1, 4)]).toEqual([...Buffer.from("PNG")]);
  const before = { labels: true, version: (await host.seat.read()).game.version - 2 };
  const drawn = await api.game(host.game.id).board(1, "emoji", before);
  expect([drawn.includes("🔟"), drawn.includes("💥")]).toEqual([true, false]);
  expect(await (await fetch(api.boardUrl(host.game.id, 1, { style: "emoji", ...before }))).text()).toBe(drawn);
  await host.seat.say("hello");
  await guest.seat.concede();
  expect((await (await host.seat.rematch()).seat.read()).game).toMatchObject({ you: 0, status: "waiting" });
  expect((await host.seat.review()).seats[0].hits).toBe(1);
  expect((await (await api.match({ pool: "routes" })).seat.cancel()).game.reason).toBe("cancelled");
  expect((await api.server()).createKey).toBe(false);
  await api.operator("operator").deleteGame(host.game.id);
  const { seat } = await api.create({ preset: "practice" });
  expect([(await seat.hint()).odds.length, (await seat.cheat()).game.cheated]).toEqual([10, true]);

  const operator = api.operator("operator");
  const { me } = await api.register({ handle: "ada" });
  expect(await me.profile()).toEqual(await api.player("ada"));
  expect([(await me.games()).games, (await me.results()).results, (await api.results("ada")).results]).toEqual([
    [],
    [],
    [],
  ]);
  expect((await api.leaderboard("classic", { kind: "bots" })).levels.medium).toBe(1500);
  for (const webhook of [api.webhook(seat), me.webhook(), operator.webhook]) {
    await expect(webhook.set({ url: "", secret: "" })).rejects.toMatchObject({ code: "invalid_request" });
    await webhook.delete();
    await expect(webhook.read()).rejects.toMatchObject({ code: "not_found" });
  }
  expect((await api.puzzle("daily")).puzzle).toMatchObject({ played: 0, par: null });
  for (const owner of [seat, me]) {
    await expect(owner.subscribe({ endpoint: "" })).rejects.toMatchObject({ code: "invalid_request" });
    await owner.unsubscribe();
  }
  expect([(await api.pushKey()).key.length, (await api.hall().read()).waiting]).toEqual([87, []]);
  await me.puzzles("daily");
  await api.register({ handle: "bob" });
  await me.block("bob");
  expect([(await me.blocks()).handles, (await me.export()).blocks]).toEqual([["bob"], ["bob"]]);
  await me.unblock("bob");

  await Promise.all([operator.banPlayer("bob"), operator.banAddress("203.0.113.7")]);
  await expect.poll(() => operator.bans()).toEqual({ players: ["bob"], addresses: ["203.0.113.7"] });
  await Promise.all([operator.unbanPlayer("bob"), operator.unbanAddress("203.0.113.7")]);
  await Promise.all(["games", "players", "tournaments", "usage", "settings"].map((list) => operator[list]()));
  const user = operator.user("42");
  expect((await user.signIn()).player).toEqual((await user.profile()).player);
  await user.delete();

  await me.announce("laptop");
  for await (const runner of me.runners()) {
    expect(runner).toBe("laptop");
    break;
  }
  const { client: cup, invite } = await me.createTournament({ name: "Cup", levels: ["easy"] });
  await cup.join(invite);
  expect((await cup.start()).tournament.status).toBe("running");
  await cup.leave();
  await cup.stop();
  expect([(await cup.read()).tournament.status, (await cup.results()).results]).toEqual(["finished", []]);
  expect((await me.tournaments()).tournaments).toMatchObject([{ invite }]);
  await api.operator("operator").deleteTournament(cup.id);
  await api.signIn((await me.changeKey()).key).delete();

  const routes = Object.entries((await api.openApi()).paths).flatMap(([path, item]) =>
    Object.keys(item).map((method) => `${method} ${path}`),
  );
  // The routes that copy objects serve `battleship backup` and `restore`, whose tests cover them.
  const isForClients = (route) => !/\/socket$|\/admin\/(objects|restores)/.test(route);
  expect(routes.filter((route) => !called.has(route) && isForClients(route))).toEqual(["get /v1/problems"]);
});

test("a refusal is a typed error, and is not retried", async () => {
  const { api, calls } = behind();
  const error = await api.create({ name: " " }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(BattleshipError);
  expect(error).toMatchObject({
    code: "invalid_request",
    status: 422,
    errors: [{ pointer: "/name" }],
    message: expect.stringContaining("name"),
  });
  expect(calls).toHaveLength(1);
});

test("a shot whose reply is lost twice counts once", async () => {
  const relay = await relayTo(url);
  onTestFinished(relay.close);
  const { seat } = await new Battleship({ url: relay.url }).create();
  relay.repliesToLose = 2;
  const { shots, game } = await seat.fire("A1");
  expect(relay.repliesToLose).toBeLessThan(0);
  expect([shots[0].at, game.seats[0].hits + game.seats[0].misses]).toEqual(["A1", 1]);
});

test("it retries a proxy's error and a 503 with one key, no sooner than Retry-After", async () => {
  const { game, token } = await api.create();
  const proxied = behind(new Response("Bad gateway", { status: 502 }), problem("unavailable", 503, "1"));
  await proxied.api.game(game.id, token).fire("A1");
  const [first, second, third] = proxied.calls;
  expect([second.key, third.key]).toEqual([first.key, first.key]);
  expect(third.time - second.time).toBeGreaterThanOrEqual(1000);
});

test("it gives up on a wait that is too long, and on a server that stays away", async () => {
  await expect(behind(problem("rate_limited", 429, "600")).api.create()).rejects.toMatchObject({
    code: "rate_limited",
    retryAfter: 600,
  });
  const relay = await relayTo(url);
  relay.close();
  await expect(new Battleship({ url: relay.url, retries: 1 }).health()).rejects.toMatchObject({
    code: "unreachable",
    status: 0,
  });
});

test("a signal ends a long poll and a wait between retries", async () => {
  const { seat, game } = await api.create();
  const signal = AbortSignal.timeout(100);
  const calls = [
    seat.read({ after: game.version, wait: 25, signal }),
    behind(problem("rate_limited", 429, "60")).api.create({}, { signal }),
  ];
  for (const { reason } of await Promise.allSettled(calls)) expect(reason).toBe(signal.reason);
});

test("the create key opens a guarded server", async () => {
  const url = guardedUrl;
  await expect(new Battleship({ url }).create()).rejects.toMatchObject({ code: "unauthorized" });
  const { seat } = await new Battleship({ url, createKey: "sesame" }).create();
  expect((await seat.fire("A1")).shots).toHaveLength(1);
});
