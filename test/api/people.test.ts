// What a room does for two people who are not at the screen together: presence, phrases, listed games and notices.
import { runDurableObjectAlarm } from "cloudflare:test";
import { describe, expect, test, vi } from "vitest";
import { FLEET, sleep, times } from "../support/examples.ts";
import { ratedPair, register, soon } from "./accounts.ts";
import { alarmOf, codeOf, create, listen, ok, pair, restart, roomOf, seatOf, send, skipAhead, sql } from "./harness.ts";
import { receiver } from "./receiver.ts";
import { Player, PushSubscribers } from "./worker.ts";

const QUICK = { opponent: "human", listed: true, rules: { turnSeconds: 60 } };
const rowsOf = async (seat) => (await sql(seat, "SELECT id FROM log")).length;

async function leave(socket) {
  socket.webSocket.close(1000);
  await socket.closed;
}

describe("presence", () => {
  test("it follows sockets and long polls, goes only to those who ask, and stores nothing", async () => {
    const host = await create({ opponent: "human" });
    const [asking, plain] = [await listen(host, "?presence=true"), await listen(host)];
    expect(await asking.next()).toEqual({ type: "presence", seats: [true, false], spectators: 0 });
    const guest = seatOf(await ok(host.join()));
    await asking.next();
    const before = [await rowsOf(host), await alarmOf(host)];

    const [spectator, poll] = [await listen(host.spectator()), guest.get(`?after=${guest.game.version}&wait=1`)];
    expect(await asking.next()).toMatchObject({ seats: [true, true], spectators: 1 });
    await Promise.all([poll, leave(spectator)]);
    await soon(() => JSON.parse(asking.inbox.at(-1) ?? "{}"), { seats: [true, false], spectators: 0 });
    expect([await rowsOf(host), await alarmOf(host)]).toEqual(before);
    expect(plain.inbox).toHaveLength(1);
  });

  test("the computer is always there, and a seat that is only kept is not", async () => {
    const watching = await listen((await create()).spectator(), "?presence=true");
    const [host, guest] = await pair();
    await ok(host.post("/concede"));
    const offered = await listen(seatOf({ ...guest, ...(await ok(host.post("/rematch"))) }), "?presence=true");
    expect([await watching.next(), await offered.next()]).toMatchObject([
      { seats: [false, true], spectators: 1 },
      { seats: [false, false], spectators: 0 },
    ]);
  });

  test("500 spectators who arrive together are each told at most twice a second", async () => {
    const seat = await create({ preset: "duel" });
    const start = Date.now();
    const crowd = await Promise.all(times(500, () => seat.spectator().upgrade("?presence=true")));
    const counts = crowd.map(({ webSocket }) => {
      const told = [];
      webSocket.addEventListener("message", ({ data }) => void told.push(JSON.parse(data).spectators));
      webSocket.accept();
      return told;
    });
    await soon(() => counts.every((told) => told.at(-1) === 500), true);
    const most = Math.max(...counts.map((told) => told.length - 1));
    expect(most).toBeLessThanOrEqual((Date.now() - start) / 500);
    for (const { webSocket } of crowd) webSocket.close(1000);
  });
});

describe("phrases", () => {
  test("they work off turn, by socket and after the end, count once, and move no clock", async () => {
    const [host, guest] = await pair({ rules: { turnSeconds: 600 } });
    const socket = await listen(host, "?updates=lean");
    skipAhead(10_000);
    for (const phrase of ["good-luck", "Good luck"])
      expect((await ok(guest.post("/say", { phrase }, "once"))).game.deadline).toBe(guest.game.deadline);
    expect(await codeOf(guest.post("/say", { phrase: "oops" }, "once"))).toBe("idempotency_conflict");
    expect((await socket.next()).events).toMatchObject([{ type: "said", seat: 1, phrase: "good-luck" }]);
    await ok(guest.post("/concede"));
    await socket.next();
    expect(await socket.ask({ type: "say", phrase: "thanks" })).toMatchObject({ events: [{ phrase: "thanks" }] });
  });

  test("there is no free text, nobody to talk to alone, and 20 for each seat", async () => {
    const say = (seat, phrase = "hello") => codeOf(seat.post("/say", { phrase }));
    const [host, guest] = await pair();
    expect(await say(host, "<b>hi</b>")).toBe("invalid_request");
    for (const opponent of ["computer", "human", "none"])
      expect(await say(await create({ opponent }))).toBe("wrong_phase");
    await Promise.all(times(20, () => say(host)));
    await restart(host);
    expect([await say(host), await say(guest)]).toEqual(["not_allowed", "ok"]);
  });
});

describe("listed games", () => {
  test.each([
    { opponent: "human", listed: true },
    { ...QUICK, opponent: undefined },
    { ...QUICK, opponent: "computer" },
    { ...QUICK, challenge: "somebody" },
    { listed: true, puzzle: "daily" },
  ])("%j is refused", async (body) => {
    const { status, body: problem } = await (await register()).call("POST", "/games", body);
    expect([status, problem.detail]).toEqual([422, expect.stringContaining("listed")]);
  });

  test.each([
    [{ turnSeconds: 3599 }, undefined, 600],
    [{ turnSeconds: 3600 }, undefined, 604_800],
    [{ turnSeconds: 60 }, 30, 30],
  ])("with %j and waitSeconds %s, it waits %d seconds", async (rules, waitSeconds, seconds) => {
    skipAhead(0);
    const { game } = await create({ opponent: "human", listed: true, rules, waitSeconds });
    expect([game.listed, Date.parse(game.deadline) - Date.now()]).toEqual([true, seconds * 1000]);
  });

  test("of twenty who take one seat at once, one gets it, and the rest are told that it is full", async () => {
    const host = await create(QUICK);
    const players = await Promise.all(times(10, () => register()));
    const joins = players.flatMap(({ call }) => [
      call("POST", `/games/${host.game.id}/join`, { invite: host.invite }),
      host.join(),
    ]);
    expect((await Promise.all(joins.map(codeOf))).sort()).toEqual([...times(19, () => "game_full"), "ok"]);
  });

  test("a quick one outlasts a reload, and ends when its host has been away for 10 seconds", async () => {
    const host = await create(QUICK);
    const isNotedAsLeft = () =>
      soon(
        () => sql(host, "SELECT entry ->> 'presence' AS seen FROM log ORDER BY id DESC LIMIT 1"),
        [{ seen: "left" }],
      );
    await leave(await listen(host));
    await isNotedAsLeft();
    skipAhead(9000);
    const reloaded = await listen(host);
    skipAhead(9000);
    await runDurableObjectAlarm(roomOf(host));
    await leave(reloaded);
    await isNotedAsLeft();
    expect([(await host.spectator().view()).status, await alarmOf(host)]).toEqual(["waiting", Date.now() + 10_000]);
    skipAhead(10_000);
    expect(await codeOf(host.join())).toBe("game_over");
    expect((await host.view()).reason).toBe("unmatched");
  });

  test("a restart, which drops the host's socket with no event, counts as leaving", async () => {
    const [quick, slow] = [
      await create(QUICK),
      await create({ opponent: "human", listed: true, rules: { turnSeconds: 3600 } }),
    ];
    const statuses = () => Promise.all([quick, slow].map(async (host) => (await host.spectator().view()).status));
    for (const host of [quick, slow]) await listen(host).then(() => restart(host));
    expect(await statuses()).toEqual(["waiting", "waiting"]);
    skipAhead(10_000);
    expect(await statuses()).toEqual(["finished", "waiting"]);
  });

  test("a player whom the host has blocked cannot join, and is not told why", async () => {
    const [ada, pest] = [await register(), await register("Pest")];
    const host = await ada.create(QUICK);
    await ok(ada.call("PUT", `/me/blocks/${pest.handle}`));
    const { body } = await pest.call("POST", `/games/${host.game.id}/join`, { invite: host.invite });
    expect(body).toMatchObject({ code: "not_allowed", detail: expect.not.stringMatching(/block/i) });
    await ok(ada.call("DELETE", `/me/blocks/${pest.handle}`));
    await pest.join(host);
  });

  test("its rematch is not listed", async () => {
    const [host] = await pair(QUICK);
    await ok(host.post("/concede"));
    expect((await ok(host.post("/rematch"))).game.listed).toBe(false);
  });
});

describe("notices", () => {
  async function subscribe(seat) {
    const { publicKey } = await crypto.subtle.generateKey({ name: "ECDH", namedCurve: "P-256" }, true, ["deriveBits"]);
    const inBase64 = (bytes) => btoa(String.fromCharCode(...new Uint8Array(bytes)));
    const keys = { p256dh: inBase64(await crypto.subtle.exportKey("raw", publicKey)), auth: inBase64(16) };
    await ok(send("PUT", `${seat.path}/push`, { endpoint: receiver().address, keys }, { token: seat.token }));
  }

  /** Gives a function that takes the notices which rooms have queued for seats' devices since it was last called. */
  function watchSeats() {
    const { notify } = PushSubscribers.prototype;
    const queued = [];
    vi.spyOn(PushSubscribers.prototype, "notify").mockImplementation(function (notice) {
      if (this.devices.length > 0) queued.push(`${notice.type} ${notice.opponent}`);
      notify.call(this, notice);
    });
    return () => queued.splice(0);
  }

  test("a seat is told when another's act leaves it to place or to fire, and not while it is there", async () => {
    const told = watchSeats();
    const host = await create({ opponent: "human", fleet: "later", rules: { turn: "streak" }, first: 1 });
    await subscribe(host);
    const guest = seatOf(await ok(host.join({ name: "Bo", fleet: FLEET })));
    expect(told()).toEqual(["turn Bo"]);
    await ok(host.deploy(FLEET));
    await ok(guest.fire("E1"));
    await ok(guest.post("/say", { phrase: "hello" }));
    expect(told()).toEqual([]);
    await ok(guest.fire("A10"));
    expect(told()).toEqual(["turn Bo"]);
    await listen(host);
    await ok(host.fire("A10"));
    await ok(guest.fire("B10"));
    await ok(guest.post("/concede"));
    await ok(guest.post("/rematch"));
    expect(told()).toEqual([]);
  });

  test("both are told of a timeout, then one of the offer, and a seat keeps its device in the rematch", async () => {
    const told = watchSeats();
    const [host, guest] = await pair({ name: "Ada", rules: { turnSeconds: 600 } }, { name: "Bo" });
    await Promise.all([host, guest].map(subscribe));
    skipAhead(600_000);
    await runDurableObjectAlarm(roomOf(host));
    expect(told()).toEqual(["finished Bo", "finished Ada"]);
    for (const _ of times(2, String)) await ok(guest.post("/rematch"));
    expect(told()).toEqual(["challenge Bo"]);
    const next = seatOf({ ...host, ...(await ok(host.post("/rematch"))) });
    expect(told()).toEqual(["turn Ada"]);
    await ok(send("DELETE", `${next.path}/push`, undefined, { token: guest.token }));
    await ok(next.post("/concede"));
    expect(told()).toEqual([]);
  });

  test("a seat is not told of an offer from a player whom its player has blocked", async () => {
    const told = watchSeats();
    const [ada, pest] = [await register(), await register("Pest")];
    const [host, guest] = await ratedPair(ada, pest);
    await Promise.all([subscribe(host), ok(ada.call("PUT", `/me/blocks/${pest.handle}`))]);
    await ok(host.post("/concede"));
    await ok(guest.post("/rematch"));
    expect(told()).toEqual([]);
  });

  test("a player's news has the notice, and in a quick game comes for each turn only once they have a device", async () => {
    const { mock } = vi.spyOn(Player.prototype, "receiveNews");
    const [ada, bo] = [await register(), await register("Bo")];
    const host = await ada.create({ challenge: bo.handle, fleet: FLEET, rules: { turnSeconds: 60 } });
    const notices = () =>
      mock.calls.flatMap(([{ game, notice }]) =>
        game === host.game.id && notice ? [`${notice.type} ${notice.opponent}`] : [],
      );
    const [challenge, turn] = [`challenge ${ada.handle}`, `turn ${bo.handle}`];
    await soon(notices, [challenge]);
    const guest = await bo.join(host);
    await soon(notices, [challenge, turn]);
    for (const seat of [host, guest]) await ok(seat.fire("A10"));
    await sleep(50);
    await roomOf(host).noteDevice(ada.handle);
    for (const seat of [host, guest]) await ok(seat.fire("B10"));
    await soon(notices, [challenge, turn, turn]);
    await ok(host.post("/concede"));
    await soon(notices, [challenge, turn, turn, `finished ${ada.handle}`]);
  });
});

test("a rated challenge waits long enough to be seen", async () => {
  const [ada, bo] = [await register(), await register()];
  skipAhead(0);
  const { game } = await ada.create({ challenge: bo.handle, rated: true });
  expect(Date.parse(game.deadline) - Date.now()).toBe(600_000);
});

test("a player who withdraws cancels what waits for them, and loses no game that has begun", async () => {
  const [ada, bo] = [await register(), await register()];
  const games = await Promise.all([
    ada.create({ opponent: "human" }),
    bo.create({ challenge: ada.handle }),
    bo.create({ opponent: "human" }),
    ada.create(),
  ]);
  for (const seat of [...games, ...games])
    expect((await roomOf(seat).withdraw(ada.handle.toUpperCase())).ok).toBe(true);
  const views = await Promise.all(games.map((seat) => seat.view()));
  expect(views.map(({ reason }) => reason)).toEqual(["cancelled", "cancelled", null, null]);
});

test("a rematch that was called off is offered again only when asked, three times in all", async () => {
  const [host, guest] = await pair();
  await ok(host.post("/concede"));
  const offer = async (seat, again) => (await ok(seat.post("/rematch", { again }))).game;
  const decline = (game) => ok(seatOf({ ...guest, game }).post("/cancel"));
  const first = await offer(host);
  expect((await offer(host, true)).id).toBe(first.id);
  await decline(first);
  expect(await offer(host)).toMatchObject({ id: first.id, reason: "cancelled" });
  await decline(await offer(host, true));
  const [one, two] = await Promise.all([offer(host, true), offer(guest, true)]);
  expect([one.id, (await seatOf({ game: two }).view()).status]).toEqual([(await host.view()).rematch, "playing"]);
  expect(await host.events("rematch")).toHaveLength(3);

  const [other] = await pair();
  await ok(other.post("/concede"));
  for (const _ of times(3, String)) await ok(seatOf({ ...other, game: await offer(other, true) }).post("/cancel"));
  expect(await codeOf(other.post("/rematch", { again: true }))).toBe("not_allowed");
});
