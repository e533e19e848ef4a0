import { runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { describe, expect, test, vi } from "vitest";
import { times } from "../support/examples.ts";
import {
  asOperator,
  organize,
  playerOf,
  ratedPair,
  register,
  rowsIn,
  socketOf,
  soon,
  stateOf,
  tablesOf,
} from "./accounts.ts";
import { ADMIN, codeOf, ok, seatOf, send, skipAhead } from "./harness.ts";
import { receiver } from "./receiver.ts";
import { disturb } from "./unreliable.ts";
import { Player, PushSubscribers } from "./worker.ts";

const signUp = (handle, options) => send("POST", "/v1/players", { handle }, options);

describe("handles and keys", () => {
  test("of those who ask for one handle at once, in any case, one gets it", async () => {
    const codes = await Promise.all(["Grace", "grace", "GRACE", "Expert"].map((handle) => codeOf(signUp(handle))));
    expect(codes.toSorted()).toEqual(["handle_taken", "handle_taken", "handle_taken", "ok"]);
  });

  test("handles that pass for the operator's or for an app's user are taken, and ordinary ones are not", async () => {
    for (const handle of ["moderator", "Admin_", "_staff_", "0-Official", "expert2", "user-0123456789abcdef"])
      expect(await codeOf(signUp(handle)), handle).toBe("handle_taken");
    for (const handle of ["modest", "Stafford", "badminton", "hardy", "user-1"]) await ok(signUp(handle));
  });

  test("a retried registration gives the same key, until that key is replaced", async () => {
    const retry = () => signUp("Retry", { key: "a secret of sixteen or more" });
    const { key } = await ok(retry());
    expect((await ok(retry())).key).toBe(key);
    const renewed = await ok(playerOf("Retry", key).call("POST", "/players/retry/key"));
    await playerOf("Retry", renewed.key).read("/me");
    expect(await codeOf(retry())).toBe("handle_taken");
  });

  test("the old key works until the new one is used, and then its sockets close and its seats start no rematch", async () => {
    const ada = await register();
    const [seat, socket] = [await ada.create(), await socketOf(ada)];
    const renewed = playerOf(ada.handle, (await ok(ada.call("POST", `/players/${ada.handle}/key`))).key);
    await ada.read("/me");
    await renewed.read("/me");
    expect([(await ada.call("GET", "/me")).status, await socket.closed]).toEqual([401, 4004]);
    await ok(seat.post("/concede"));
    expect(await codeOf(seat.post("/rematch"))).toBe("not_allowed");
  });

  test("the operator's new key stops the old one and a pending one at once, and another player can change nothing", async () => {
    const [ada, bob] = [await register(), await register()];
    const path = `/players/${ada.handle}`;
    expect([await codeOf(bob.call("POST", `${path}/key`)), await codeOf(bob.call("DELETE", path))]).toEqual(
      Array(2).fill("not_allowed"),
    );
    const pending = playerOf(ada.handle, (await ok(ada.call("POST", `${path}/key`))).key);
    const { key } = await ok(send("POST", `/v1${path}/key`, undefined, ADMIN));
    for (const stale of [ada, pending]) expect((await stale.call("GET", "/me")).status).toBe(401);
    expect((await playerOf(ada.handle, key).read("/me")).player.handle).toBe(ada.handle);
  });

  test("a deleted player's handle stays taken, and their seat plays on", async () => {
    const ada = await register();
    const seat = await ada.create();
    await ok(ada.call("DELETE", `/players/${ada.handle}`));
    expect([await codeOf(send("GET", `/v1/players/${ada.handle}`)), await codeOf(signUp(ada.handle))]).toEqual([
      "not_found",
      "handle_taken",
    ]);
    await ok(seat.fire("A1"));
  });

  test("requests about an unknown handle store nothing", async () => {
    const ada = await register();
    const stranger = playerOf("nobody", ada.key.replace(new RegExp(ada.handle, "i"), "nobody"));
    const statuses = [
      await send("GET", "/v1/players/nobody"),
      await send("GET", "/v1/players/nobody/results"),
      await send("DELETE", "/v1/players/nobody", undefined, ADMIN),
      await ada.call("POST", "/games", { challenge: "nobody" }),
      await stranger.call("GET", "/me/games"),
      await stranger.call("POST", "/games", {}),
    ].map(({ status }) => status);
    expect(statuses).toEqual([404, 404, 404, 404, 401, 401]);
    expect([await tablesOf(stranger.object()), (await tablesOf(ada.object())).length]).toEqual([[], 6]);
  });

  test("a key is stored only as a hash, and no public reply holds it or a token", async () => {
    const [ada, bob] = [await register(), await register()];
    const [host, guest] = await ratedPair(ada, bob);
    await ok(guest.post("/concede"));
    await soon(ada.results, [{ token: host.token }]);
    const paths = [`/v1/players/${ada.handle}`, `/v1/players/${ada.handle}/results`, `${host.path}?after=0`];
    const published = JSON.stringify(await Promise.all(paths.map((path) => ok(send("GET", path)))));
    expect([ada.key, host.token, guest.token, host.invite].filter((secret) => published.includes(secret))).toEqual([]);
    expect(JSON.stringify(await stateOf(ada.object()))).not.toContain(ada.key.slice(-20));
  });

  test("with CREATE_KEY, registering needs it, and a player's key then stands in for it", async () => {
    const settings = { CREATE_KEY: "sesame" };
    expect((await signUp("Guarded", { settings })).status).toBe(401);
    const { key } = await ok(signUp("Guarded", { settings, token: "sesame" }));
    await ok(send("POST", "/v1/games", {}, { settings, token: key }));
  });
});

describe("my games", () => {
  test("a key alone resumes every game, and a key is no seat's token", async () => {
    const ada = await register();
    const seats = [await ada.create({}, "once"), await ada.create({ opponent: "human" })];
    expect((await ada.create({}, "once")).token).toBe(seats[0].token);
    expect(await ada.games()).toMatchObject(
      seats.map(({ token, invite, game }) => ({ token, invite, game: { id: game.id } })),
    );
    const { status, body } = await seatOf({ ...seats[0], token: ada.key }).fire("A1");
    expect([status, body.detail]).toEqual([401, expect.stringMatching(/seat's token/)]);
  });

  test("a challenge reaches its player, who alone can take it or decline it", async () => {
    const [ada, bob, eve] = [await register(), await register("Bob"), await register()];
    const socket = await socketOf(bob);
    const challenges = [];
    for (let nth = 0; nth < 3; nth++) challenges.push(await ada.create({ challenge: bob.handle.toUpperCase() }));
    const [first, second] = challenges;
    expect(await codeOf(ada.call("POST", "/games", { challenge: bob.handle }))).toBe("not_allowed");
    await soon(() => socket.heard.at(-1), { version: 3 });
    expect(await bob.games()).toMatchObject(
      times(3, () => ({ token: null, game: { you: null, challenge: bob.handle } })),
    );
    for (const stranger of [eve, ada])
      expect(await codeOf(stranger.call("POST", `/games/${first.game.id}/join`, { invite: first.invite }))).toBe(
        "not_allowed",
      );
    expect(await codeOf(first.join())).toBe("not_allowed");
    expect((await bob.join(first)).game.seats.map(({ player }) => player)).toEqual([ada.handle, bob.handle]);
    expect((await ok(bob.call("POST", `/games/${second.game.id}/cancel`))).game.reason).toBe("cancelled");
    expect(await ada.games()).toHaveLength(2);
  });

  test("the version rises when a turn is passed in a slow game, and not in a fast one", async () => {
    const [ada, bob] = [await register(), await register()];
    const version = async () => (await bob.read("/me/games")).version;
    const hosts = [];
    for (const turnSeconds of [60, null]) {
      hosts.push(await ada.create({ opponent: "human", rules: { turnSeconds } }));
      await bob.join(hosts.at(-1));
    }
    const before = await version();
    for (const host of hosts) await ok(host.fire("A1"));
    await bob.read(`/me/games?after=${before}&wait=10`);
    expect(await version()).toBe(before + 1);
  });

  test("50 unfinished games are the most, even when asked for at once", async () => {
    const ada = await register();
    const replies = await Promise.all(times(53, () => ada.call("POST", "/games", { preset: "practice" })));
    expect(replies.filter(({ body }) => body.code === "not_allowed")).toHaveLength(3);
    await ok(seatOf(replies.find(({ status }) => status === 201).body).post("/concede"));
    await ada.create();
  });

  test("a retry gets its seat again at the limit of 50, whichever way it was taken", async () => {
    const [ada, bob] = [await register(), await register()];
    await Promise.all(times(45, () => ada.create({ preset: "practice" })));
    const [ended, open] = [await bob.create({ opponent: "human" }), await bob.create({ opponent: "human" })];
    const join = ({ game, invite }) => ada.call("POST", `/games/${game.id}/join`, { invite }, `joining ${game.id}`);
    const requests = [
      () => join(ended),
      () => join(open),
      () => ada.call("POST", "/games", { challenge: bob.handle }, "a challenge"),
      () => ada.call("POST", "/games", { puzzle: "limit" }),
      () => ada.call("POST", "/matches", { pool: "limit" }, "a secret key for one quick match"),
    ];
    const tokens = [];
    for (const request of requests) tokens.push((await ok(request())).token);
    await ok(ended.post("/concede"));
    await soon(ada.results, { length: 1 });
    const last = () => ada.create({}, "the last");
    expect(new Set((await Promise.all([last(), last()])).map(({ token }) => token)).size).toBe(1);

    for (const [nth, request] of requests.entries()) expect((await ok(request())).token).toBe(tokens[nth]);
    for (const pool of ["limit", "elsewhere"])
      expect((await ada.call("POST", "/matches", { pool }, "a secret key for another match")).body.detail).toMatch(
        /50/,
      );
    expect(await ada.games()).toHaveLength(50);
  });

  test("three waiting challenges are the most, even when asked for at once", async () => {
    const [ada, bob] = [await register(), await register()];
    const codes = await Promise.all(times(6, () => codeOf(ada.call("POST", "/games", { challenge: bob.handle }))));
    expect(codes.filter((code) => code === "ok")).toHaveLength(3);
  });

  test("a few senders cannot crowd a challenge out, and whoever has no room is told", async () => {
    const [ada, friend] = [await register(), await register()];
    const welcome = await friend.create({ challenge: ada.handle, preset: "duel" });
    await soon(ada.games, { length: 1 });
    const sent = [];
    for (const pest of await Promise.all(times(7, () => register())))
      sent.push(...(await Promise.all(times(3, () => pest.create({ challenge: ada.handle, preset: "duel" })))));
    const cancelled = async () =>
      (await Promise.all(sent.map(({ view }) => view()))).filter(({ reason }) => reason === "cancelled");
    const told = await soon(cancelled, { length: 2 });
    const seen = (await ada.games()).map(({ game }) => game.id);
    expect([...seen, ...told.map(({ id }) => id)].sort()).toEqual([welcome, ...sent].map(({ game }) => game.id).sort());
  });

  test("the list and its sockets name the program that last said it plays", async () => {
    const ada = await register();
    const socket = await socketOf(ada);
    for (const runner of ["first", "first", "second"]) await ok(ada.call("PUT", "/me/runner", { runner }));
    await soon(() => socket.heard.map(({ runner }) => runner), [null, "first", "second"]);
    expect(await ada.read("/me/games")).toEqual({ version: 2, games: [], runner: "second" });
  });

  test("results outlive their games, page newest first, and are public only if rated", async () => {
    const ada = await register();
    const ids = [];
    for (const rated of [true, false, true]) {
      const seat = await ada.create({ rated });
      ids.unshift(seat.game.id);
      skipAhead(10);
      await ok(seat.post("/concede"));
      await soon(
        ada.results,
        ids.map((game) => ({ game })),
      );
      await ok(send("DELETE", seat.path, undefined, ADMIN));
    }
    const first = await ada.read("/me/results?limit=2");
    const second = await ada.read(`/me/results?limit=2&before=${first.next}`);
    expect([[...first.results, ...second.results].map(({ game }) => game), second.next]).toEqual([ids, null]);
    const { results } = await ok(send("GET", `/v1/players/${ada.handle}/results`));
    expect(results.map(({ game }) => game)).toEqual([ids[0], ids[2]]);
  });
});

describe("a deleted player's name", () => {
  const DELETED = { name: "Deleted player", player: null };
  const opponentsOf = async (player) => (await player.results()).map(({ seats }) => seats[0]);

  test("leaves opponents' results when they delete themselves, also for a game that ends later", async () => {
    const rude = await register("Rude");
    const opponents = await Promise.all(times(20, () => register()));
    const seats = [];
    for (const opponent of opponents) seats.push((await ratedPair(rude, opponent, { name: "A rude name" }))[1]);
    for (const seat of seats.slice(1)) await ok(seat.post("/concede"));
    await soon(rude.results, { length: 19 });
    await ok(rude.call("DELETE", `/players/${rude.handle}`));
    await ok(seats[0].post("/concede"));
    for (const opponent of opponents) await soon(() => opponentsOf(opponent), [DELETED]);
    const published = await ok(send("GET", `/v1/players/${opponents[0].handle}/results`));
    expect(published.results[0].seats).toMatchObject([DELETED, { player: opponents[0].handle }]);
  });

  test("is left on no challenge, since all that was waiting is cancelled", async () => {
    const [ada, bob] = [await register(), await register()];
    const waiting = [await ada.create({ challenge: bob.handle }), await bob.create({ challenge: ada.handle })];
    await ok(asOperator("DELETE", `/players/${ada.handle}`));
    for (const seat of waiting) await soon(seat.view, { reason: "cancelled" });
    await soon(() => rowsIn(ada.object(), "SELECT * FROM errands"), []);
    expect([await bob.games(), await stateOf(ada.object())]).toEqual([
      [],
      { handle: ada.handle, deletedAt: expect.any(Number) },
    ]);
  });
});

test("a ban stops the key and ends what was waiting, and lifting it gives the key back", async () => {
  const [ada, bob] = [await register(), await register()];
  const [played, cup, socket] = [await ada.create(), await organize(bob, [bob, ada]), await socketOf(ada)];
  const waiting = [await ada.create({ opponent: "human" }), await bob.create({ challenge: ada.handle })];
  await ok(asOperator("PUT", `/admin/bans/players/${ada.handle}`));
  waiting.push(await bob.create({ challenge: ada.handle }));
  for (const request of [
    ada.call("GET", "/me"),
    ada.call("POST", "/games"),
    ada.call("POST", `/players/${ada.handle}/key`),
  ])
    expect(await codeOf(request)).toBe("not_allowed");
  await ok(played.post("/concede"));
  expect([await codeOf(played.post("/rematch")), await socket.closed]).toEqual(["not_allowed", 4004]);
  for (const seat of waiting) await soon(seat.view, { reason: "cancelled" });
  await soon(cup.view, { standings: [{ player: bob.handle }] });
  await ada.read("/me/export");
  await ok(asOperator("DELETE", `/admin/bans/players/${ada.handle}`));
  await ok(played.post("/rematch"));
  await ok(asOperator("PUT", `/admin/bans/players/${ada.handle}`));
  await ok(ada.call("DELETE", `/players/${ada.handle}`));
});

test("a blocked player's challenges and offers of a rematch leave the list and stay out, and they are not told", async () => {
  const [ada, pest, friend] = [await register(), await register("Pest"), await register()];
  const [host] = await ratedPair(pest, ada);
  await ok(host.post("/concede"));
  const early = await pest.create({ challenge: ada.handle });
  await soon(ada.games, { length: 1 });
  for (let nth = 0; nth < 2; nth++) await ok(ada.call("PUT", `/me/blocks/@${pest.handle.toUpperCase()}`));
  expect([await ada.read("/me/blocks"), await ada.games()]).toEqual([{ handles: [pest.handle] }, []]);
  const unseen = [early, await pest.create({ challenge: ada.handle }), seatOf(await ok(host.post("/rematch")))];
  const welcome = await friend.create({ challenge: ada.handle });
  await soon(ada.games, [{ game: { id: welcome.game.id } }]);
  for (const seat of unseen) expect((await seat.view()).status).toBe("waiting");
  const refusals = [ada.handle, "nobody"].map((handle) => codeOf(ada.call("PUT", `/me/blocks/${handle}`)));
  expect(await Promise.all(refusals)).toEqual(["not_allowed", "not_found"]);
  await ok(ada.call("DELETE", `/me/blocks/${pest.handle.toLowerCase()}`));
  await pest.create({ challenge: ada.handle });
  await soon(ada.games, { length: 2 });
});

test("an export has what is stored of a player, and nothing that opens anything", async () => {
  const [ada, bob, { hook }] = [await register(), await register(), receiver()];
  const [host, guest] = await ratedPair(ada, bob);
  await ok(guest.post("/concede"));
  const [waiting, puzzle] = [
    await ada.create({ opponent: "human" }),
    await ada.create({ puzzle: "out", preset: "duel" }),
  ];
  const cup = await organize(ada, []);
  await ok(ada.call("PUT", "/me/webhook", hook));
  await ok(ada.call("PUT", `/me/blocks/${bob.handle}`));
  const exported = await soon(() => ada.read("/me/export"), {
    player: { handle: ada.handle, ratings: { classic: { games: 1 } } },
    results: [{ game: host.game.id }],
    games: [{ id: waiting.game.id }, { id: puzzle.game.id }],
    tournaments: [{ id: cup.id }],
    puzzles: [{ name: "out", shots: null }],
    blocks: [bob.handle],
  });
  const secrets = [ada.key, host.token, waiting.token, waiting.invite, puzzle.token, cup.invite, hook.secret];
  expect(secrets.filter((secret) => JSON.stringify(exported).includes(secret))).toEqual([]);
});

test("a device hears once of a challenge and of a turn in a game that began before it, until the key changes", async () => {
  const [ada, bob, service] = [await register(), await register(), receiver()];
  const host = await bob.create({ opponent: "human", rules: { turnSeconds: 60 } });
  await ada.join(host);
  const { publicKey } = await crypto.subtle.generateKey({ name: "ECDH", namedCurve: "P-256" }, true, ["deriveBits"]);
  const p256dh = btoa(String.fromCharCode(...new Uint8Array(await crypto.subtle.exportKey("raw", publicKey))));
  const notify = vi.spyOn(PushSubscribers.prototype, "notify");
  const sent = async () => (await fetch(service.address)).json();
  await ok(ada.call("PUT", "/me/push", { endpoint: service.address, keys: { p256dh, auth: "A".repeat(22) } }));
  await soon(() => rowsIn(ada.object(), "SELECT * FROM errands"), []);

  const network = disturb([[Player, "receiveNews"]], () => "repeat");
  await ok(host.fire("A1"));
  await soon(sent, { length: 1 });
  await bob.create({ challenge: ada.handle });
  await soon(sent, { length: 2 });
  network.stop();
  expect(notify.mock.calls.filter((_, nth) => notify.mock.contexts[nth].devices.length > 0)).toMatchObject([
    [{ type: "turn", opponent: bob.handle }],
    [{ type: "challenge", opponent: bob.handle }],
  ]);
  await ok(asOperator("POST", `/players/${ada.handle}/key`));
  expect(await runInDurableObject(ada.object(), (_, { storage }) => storage.kv.get("push"))).toBeUndefined();
});

describe("a player's webhook", () => {
  const versionsAt = async (inbox) => (await inbox.messages()).map(({ data }) => data.version);

  async function withWebhook(...answers) {
    const [player, inbox] = [await register(), receiver(...answers)];
    expect(await ok(player.call("PUT", "/me/webhook", inbox.hook))).toEqual({
      webhook: { url: inbox.hook.url, status: "active", error: null },
    });
    expect(await inbox.got(1)).toMatchObject([{ type: "games.updated", data: { player: player.handle, version: 0 } }]);
    return { player, inbox };
  }

  test("tells of each version of the list, and of each turn passed in a fast game or a tournament's", async () => {
    const [{ player: ada, inbox }, bob] = [await withWebhook(), await register()];
    const host = await bob.create({ opponent: "human", rules: { turnSeconds: 60 } });
    await ada.join(host);
    await inbox.got(2);
    await ok(host.fire("A1"));
    await soon(() => versionsAt(inbox), [0, 1, 2]);
    await ok(host.post("/concede"));
    await soon(bob.results, { length: 1 });

    await ok((await organize(bob, [bob, ada])).by(bob, "start"));
    const seats = await Promise.all(
      [bob, ada].map(async (player) => seatOf((await soon(player.games, { length: 1 }))[0])),
    );
    for (const seat of seats) await ok(seat.deploy("random"));
    await soon(async () => (await versionsAt(inbox)).at(-1), 5);
    await ok(seats[0].fire("A1"));
    await soon(async () => (await versionsAt(inbox)).at(-1), 6);
  });

  test("is tried again after a failure, with the same id, and delays no new game meanwhile", async () => {
    const { player: ada, inbox } = await withWebhook(500, "hang");
    await soon(() => ada.read("/me/webhook"), { webhook: { status: "failing" } });
    const [first, second] = await inbox.got(2);
    expect(second.id).toBe(first.id);
    for (let nth = 0; nth < 3; nth++) await ada.create();
    await inbox.release();
    await soon(() => versionsAt(inbox), [0, 0, 3]);
  });

  test("goes when it is deleted, and when the key that set it stops working", async () => {
    const { player: ada, inbox } = await withWebhook();
    const renewed = playerOf(ada.handle, (await ok(ada.call("POST", `/players/${ada.handle}/key`))).key);
    await ada.read("/me/webhook");
    expect(await codeOf(renewed.call("GET", "/me/webhook"))).toBe("not_found");
    await ok(renewed.call("PUT", "/me/webhook", inbox.hook));
    await ok(renewed.call("DELETE", "/me/webhook"));
    expect(JSON.stringify(await stateOf(ada.object()))).not.toContain(inbox.hook.secret);
  });
});

test("a Worker with only the two older bindings plays on, and names what players need", async () => {
  const settings = { PLAYERS: undefined, LADDERS: undefined, TOURNAMENTS: undefined };
  expect((await ok(send("GET", "/v1/server", undefined, { settings }))).players).toBe(false);
  await ok(send("POST", "/v1/games", {}, { settings }));
  for (const reply of [
    await signUp("Early", { settings }),
    await send("GET", "/v1/leaderboards/classic", undefined, { settings }),
  ])
    expect(reply).toMatchObject({
      status: 501,
      body: { detail: expect.stringMatching(/PLAYERS.*LADDERS.*TOURNAMENTS/) },
    });
  expect(await tablesOf(env.PLAYERS.getByName("early"))).toEqual([]);
});
