import { Webhook } from "standardwebhooks";
import { expect, test } from "vitest";
import { sleep, times } from "../support/examples.ts";
import { ratedPair, register, ring, soon } from "./accounts.ts";
import {
  ADMIN,
  alarmOf,
  captureErrors,
  codeOf,
  create,
  inRoom,
  ok,
  pair,
  restart,
  roomOf,
  seatOf,
  send,
  skipAhead,
  sql,
} from "./harness.ts";
import { receiver, secretOf } from "./receiver.ts";

async function subscribe(seat, ...answers) {
  const listener = receiver(...answers);
  await ok(seat.webhook("PUT", listener.hook));
  return listener;
}

function subscribeWithClockStopped(seat, ...answers) {
  skipAhead(3_600_000);
  return subscribe(seat, ...answers);
}

const stateOf = async (seat) => (await ok(seat.webhook("GET"))).webhook;
const stored = (seat) => inRoom(seat, ({ storage }) => storage.kv.get("webhooks"));
const eventsIn = (messages) => messages.flatMap(({ data }) => data.events);
const caughtUp = async (listener, seat) => soon(() => listener.messages().then(eventsIn), await seat.events());

test("a PUT sends the seat's view and every event, and each change sends what is new", async () => {
  const [host, guest] = await pair();
  const listener = await subscribe(guest);
  const [first] = await listener.got(1);
  expect(new Webhook(listener.hook.secret).verify(first.body, first.headers)).toMatchObject({
    type: "game.updated",
    data: { game: { ...(await guest.view()), now: expect.any(String) }, events: await guest.events() },
  });
  expect(first.headers["user-agent"]).toBe("battleship-api");
  for (const seat of [host, guest]) await ok(seat.fire("A1"));
  await caughtUp(listener, guest);
  expect(await stateOf(guest)).toEqual({ url: listener.hook.url, status: "active", error: null });
  expect(await codeOf(host.webhook("GET"))).toBe("not_found");
});

test("a timeout is sent too", async () => {
  const [host] = await pair({ rules: { turnSeconds: 60 } });
  const listener = await subscribe(host);
  await listener.got(1);
  skipAhead(60_000);
  await ring(roomOf(host));
  expect((await listener.got(2))[1].data.events).toMatchObject([{ type: "finished", reason: "timeout" }]);
});

test("failures are retried on a schedule that outlasts restarts and further shots, and then it ends", async () => {
  const logged = captureErrors();
  const seat = await create();
  const listener = await subscribeWithClockStopped(seat, ...times(9, () => 500));
  for (const [tries, seconds] of [1, 5, 30, 300, 1800, 7200, 28_800, 86_400].entries()) {
    await soon(() => stored(seat), [{ webhook: { failures: tries + 1 } }, {}]);
    const pause = (await stored(seat))[0].webhook.retryAt - Date.now();
    expect(pause).toBeGreaterThanOrEqual(seconds * 950);
    expect(pause).toBeLessThanOrEqual(seconds * 1000);
    await restart(seat);
    skipAhead(pause - 1);
    await ring(roomOf(seat));
    await ok(seat.fire(`A${tries + 1}`));
    expect([await alarmOf(seat), (await listener.messages()).length]).toEqual([Date.now() + 1, tries + 1]);
    expect(await stateOf(seat)).toMatchObject({ status: "failing", error: "The receiver answered 500." });
    skipAhead(1);
    await ring(roomOf(seat));
  }
  await soon(() => stateOf(seat), { status: "ended" });
  expect(await listener.messages()).toHaveLength(9);
  expect(logged).toEqual([]);
});

test.each([
  [307, "failing", "The receiver answered 307, and redirects are not followed."],
  ["drop", "failing", "The receiver could not be reached."],
  [410, "ended", "The receiver answered 410, which asks for no more messages."],
  [204, "active", null],
])("the answer %s leaves it %s", async (answer, status, error) => {
  const seat = await create();
  const listener = await subscribeWithClockStopped(seat, answer);
  await listener.got(1);
  await soon(() => stateOf(seat), { status, error });
  expect(await (await fetch(`${listener.address}-elsewhere`)).json()).toEqual([]);
});

test("webhooks that fail together are not all tried again together", async () => {
  const seats = await Promise.all(times(6, () => create()));
  skipAhead(3_600_000);
  for (const seat of seats) await subscribe(seat, 500);
  for (const seat of seats) await soon(() => stateOf(seat), { status: "failing" });
  const retries = await Promise.all(seats.map(async (seat) => (await stored(seat))[0].webhook.retryAt));
  expect(new Set(retries).size).toBeGreaterThan(1);
});

test.each([
  ["429 after 600", 600],
  ["503 after 999999", 86_400],
  ["503 after soon", 1],
  ["500 after 600", 1],
])("the answer %s leads to a pause of %i s, and then to the same message", async (answer, seconds) => {
  const seat = await create();
  const listener = await subscribeWithClockStopped(seat, answer);
  await soon(() => stateOf(seat), { status: "failing" });
  const pause = (await stored(seat))[0].webhook.retryAt - Date.now();
  expect(Math.ceil(pause / 1000)).toBe(seconds);
  skipAhead(pause);
  await ring(roomOf(seat));
  const { time } = (await seat.events()).at(-1);
  const [first, again] = await listener.got(2);
  expect([again.id, first.timestamp, again.timestamp]).toEqual([first.id, time, time]);
});

test("a host that the operator has struck off is sent nothing more", async () => {
  const seat = await create();
  const listener = await subscribe(seat);
  await listener.got(1);
  await soon(() => stored(seat), [{ webhook: { acknowledged: seat.game.version } }, {}]);
  // Settings cannot change under a running test, so the stored URL gets a name for the same listener that is not listed.
  const slots = JSON.parse(JSON.stringify(await stored(seat)).replace("127.0.0.1", "localhost"));
  await inRoom(seat, ({ storage }) => storage.kv.put("webhooks", slots));
  await restart(seat);
  await ok(seat.fire("A1"));
  await soon(() => stateOf(seat), { status: "failing", error: expect.stringContaining("WEBHOOK_HOSTS") });
  expect(await listener.messages()).toHaveLength(1);
});

test("a rematch does not revive a webhook that has ended", async () => {
  const seat = await create();
  const listener = await subscribe(seat, 410);
  await soon(() => stateOf(seat), { status: "ended" });
  await ok(seat.post("/concede"));
  const next = seatOf({ token: seat.token, game: (await ok(seat.post("/rematch"))).game });
  await ring(roomOf(next));
  expect([(await stateOf(next)).status, (await listener.messages()).length]).toEqual(["ended", 1]);
});

test("a receiver that hangs delays no shot, no other news and no deletion, and gets one message at a time", async () => {
  const [ada, bob] = [await register(), await register()];
  const [host, guest] = await ratedPair(ada, bob);
  const stuck = await subscribe(host, "hang");
  await stuck.got(1);
  const working = await subscribe(guest);
  await ok([host, guest][guest.game.turn].fire("A1"));
  await ok(guest.post("/concede"));
  await ring(roomOf(host));
  await caughtUp(working, guest);
  await soon(ada.results, [{ winner: 0 }]);
  await ok(send("DELETE", host.path, undefined, ADMIN));
  await soon(() => sql(host, "SELECT 1 FROM sqlite_master WHERE name = 'log'"), { length: 0 });
  expect(await stuck.messages()).toHaveLength(1);

  // Its late answer must not bring the room back into being.
  await stuck.release();
  await sleep(50);
  expect([await stored(host), await alarmOf(host)]).toEqual([undefined, null]);
});

test("a message that a crash cut off comes again from the alarm, with the same id", async () => {
  const seat = await create();
  const listener = await subscribe(seat, "hang");
  await listener.got(1);
  await restart(seat);
  expect(await alarmOf(seat)).toBeLessThanOrEqual(Date.now() + 60_000);
  await ring(roomOf(seat));
  const [first, again] = await listener.got(2);
  expect([again.id, again.data.events]).toEqual([first.id, first.data.events]);
});

test.each([200, 410])("a late %i from a replaced URL says nothing about the new one", async (status) => {
  const seat = await create();
  const old = await subscribe(seat, "hang");
  await old.got(1);
  const listener = await subscribe(seat);
  await old.release(status);
  await caughtUp(listener, seat);
  expect(await stateOf(seat)).toMatchObject({ url: listener.hook.url, status: "active" });
});

test("a long log comes 500 events at a time", async () => {
  const fleet = { "Ship 1": "Z26" };
  const seat = await create({ opponent: "none", rules: { rows: 26, cols: 26, ships: 1 }, fleet });
  const misses = times(600, (n) => ({
    type: "shot",
    seat: 0,
    at: `${"ABCDEFGHIJKLMNOPQRSTUVWXY"[n % 25]}${1 + Math.floor(n / 25)}`,
    result: "miss",
    ship: null,
  }));
  await sql(seat, `INSERT INTO log (entry) VALUES ('${JSON.stringify({ time: Date.now(), facts: misses })}')`);
  await restart(seat);
  const messages = await (await subscribe(seat)).got(2);
  expect([messages[0].data.events.length, eventsIn(messages)]).toEqual([500, await seat.events()]);
});

test("a seat that calls rematch keeps its webhook, and calling again does not undo a DELETE", async () => {
  const [host, guest] = await pair();
  await ok(host.post("/concede"));
  const listener = await subscribe(host);
  await subscribe(guest);
  const { game } = await ok(host.post("/rematch"));
  const [next, offered] = [host, guest].map(({ token }) => seatOf({ token, game }));
  const aboutNext = async () => (await listener.messages()).filter(({ data }) => data.game.id === game.id);
  await soon(() => aboutNext().then(eventsIn), await next.events());
  expect(await codeOf(offered.webhook("GET"))).toBe("not_found");
  await ok(next.webhook("DELETE"));
  await ok(host.post("/rematch"));
  expect(await codeOf(next.webhook("GET"))).toBe("not_found");
});

test("a DELETE erases the URL and the secret, and wins back none of the seat's 20 PUTs", async () => {
  const [host, guest] = await pair();
  const { hook, address } = receiver();
  for (let put = 0; put < 20; put++) await ok(host.webhook("PUT", hook));
  await ok(host.webhook("DELETE"));
  const kept = JSON.stringify([await stored(host), await sql(host, "SELECT entry FROM log")]);
  for (const secret of [address, hook.secret]) expect(kept).not.toContain(secret);
  expect([await codeOf(host.webhook("PUT", hook)), await codeOf(guest.webhook("PUT", hook))]).toEqual([
    "not_allowed",
    "ok",
  ]);
});

test("a refusal names its cause, quotes no secret, stores nothing and calls nobody", async () => {
  const [seat, never] = [await create(), receiver()];
  const { url, secret } = never.hook;
  const refusals = [
    [{ url: url.replace("http", "ftp") }, "invalid_request", "url"],
    [{ url: url.replace("//", "//ada:pass@") }, "invalid_request", "password"],
    [{ url: url.padEnd(2001, "x") }, "invalid_request", "2000"],
    [{ url: url.replace("127.0.0.1", "localhost") }, "not_allowed", "WEBHOOK_HOSTS"],
    ...[secret.slice(6), secretOf(23), secretOf(65), `${secret}!`].map((bad) => [
      { secret: bad },
      "invalid_request",
      "secret",
    ]),
  ];
  for (const [change, code, cause] of refusals) {
    const { body } = await seat.webhook("PUT", { url, secret, ...change });
    expect(body).toMatchObject({ code, detail: expect.stringContaining(cause) });
    expect(JSON.stringify(body)).not.toContain((change.secret ?? secret).slice(6, 26));
  }
  expect(await codeOf(seat.spectator().webhook("PUT", never.hook))).toBe("unauthorized");
  expect([await stored(seat), await never.messages()]).toEqual([undefined, []]);
});

test("a URL and a secret may be pasted with spaces around them, and a secret without its padding", async () => {
  const [seat, listener] = [await create(), receiver()];
  const { url, secret } = listener.hook;
  await ok(seat.webhook("PUT", { url: ` ${url}\n`, secret: `${secret.replace(/=+$/, "")}\n` }));
  expect(await listener.got(1)).toHaveLength(1);
});
