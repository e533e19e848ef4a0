import { expect, test, vi } from "vitest";
import { Battleship, playGame } from "../../src/client/index.ts";
import { untriedCells } from "../../src/domain/index.ts";
import { useServer } from "../support/server.ts";

const url = await useServer();
const api = new Battleship({ url });
const DUEL = { preset: "duel", rules: { rows: 2, cols: 3, ships: 2 } };
const firstUntried = ({ game }) => untriedCells(game.seats[1].board.grid)[0];

const problem = (code, status) =>
  Response.json({ code, status, detail: code }, { status, headers: { "content-type": "application/problem+json" } });
const page = (status) => new Response("From a proxy", { status });

/** A client whose requests to paths that match get `answer()` in place of the server's, unless that is undefined. */
function answered(path, answer) {
  const stand = { calls: 0 };
  const send = (address, init) => {
    if (!path.test(address)) return fetch(address, init);
    return answer(++stand.calls) ?? fetch(address, init);
  };
  return Object.assign(stand, { api: new Battleship({ url, fetch: send, retries: 0 }) });
}

test.each([
  ["the API's 501", () => problem("not_configured", 501)],
  ["a proxy's 501", () => page(501)],
  ["a proxy's 505", () => page(505)],
  ["a network's 511, which asks for a login", () => page(511)],
])("every loop throws at once at %s", async (_, answer) => {
  const { status } = answer();
  const loops = [
    (api) => api.game("id").follow().next(),
    (api) => api.tournament("id").follow().next(),
    (api) => api.signIn("key").follow().next(),
    (api) => api.signIn("key").play(firstUntried),
  ];
  for (const loop of loops) {
    const stand = answered(/./, answer);
    await expect(loop(stand.api)).rejects.toMatchObject({ status });
    expect(stand.calls).toBe(1);
  }

  const stand = answered(/shots$/, answer);
  const { seat } = await stand.api.create(DUEL);
  await expect(playGame(seat, firstUntried)).rejects.toMatchObject({ status });
  expect([stand.calls, (await seat.read()).game.status]).toEqual([1, "playing"]);
});

test("a loop waits out a long outage, but gives up on a fault of the server that stays", async () => {
  const outage = answered(/./, (call) => (call <= 20 ? page(502) : problem("internal", 500)));
  vi.useFakeTimers({ toFake: ["setTimeout"] });
  const ended = outage.api
    .game("id")
    .follow()
    .next()
    .catch((error) => error.code);
  await vi.waitFor(
    () => vi.advanceTimersByTimeAsync(60_000).then(() => expect(outage.calls).toBeGreaterThan(25)),
    20_000,
  );
  vi.useRealTimers();
  expect([await ended, outage.calls]).toEqual(["internal", 26]);
});

test("playGame sends a move again after one fault of the server", async () => {
  const { seat } = await answered(/shots$/, (call) => (call === 1 ? problem("internal", 500) : undefined)).api.create(
    DUEL,
  );
  expect(await playGame(seat, firstUntried)).toMatchObject({ game: { reason: "sunk" }, fault: undefined });
});

test("playGame concedes for an illegal move, but not when another program moved in its seat first", async () => {
  const { seat } = await api.create(DUEL);
  let overtaken = false;
  const played = await playGame(seat, async (turn) => {
    if (!overtaken) await api.game(seat.id, seat.token).fire(firstUntried(turn));
    overtaken = true;
    return firstUntried(turn);
  });
  expect(played).toMatchObject({ game: { reason: "sunk" }, fault: undefined });
  expect(await playGame((await api.create(DUEL)).seat, () => "A1")).toMatchObject({
    game: { reason: "conceded" },
    fault: { code: "already_targeted" },
  });
});

test("playGame's turns carry each salvo's totals", async () => {
  const { seat } = await api.create({ preset: "paper-salvo", rules: { shotLimit: 10 } });
  const told = [];
  const { events } = await playGame(seat, ({ game, shots }) => {
    told.push(shots.at(-1)?.salvo);
    return untriedCells(game.seats[1].board.grid).slice(0, game.shotsDue);
  });
  expect(told.slice(0, 2)).toEqual([undefined, { ...events.find(({ salvo }) => salvo).salvo, size: 7 }]);
});

test("an idempotency key goes by its new name and by its old one", async () => {
  const { seat } = await api.create();
  const first = await seat.fire("A1", { key: "once" });
  expect((await seat.fire("A1", { idempotencyKey: "once" })).game.version).toBe(first.game.version);
});

test.each([
  ["error 1027", "error code: 1027", { "cf-ray": "1" }, "allowance_spent"],
  ["Cloudflare's bare 429", "", { "cf-ray": "1" }, "allowance_spent"],
  ["a limit that soon passes", "error code: 1015", { "cf-ray": "1", "retry-after": "100" }, "unreachable"],
  ["another proxy's 429", "1027 requests", { "retry-after": "100" }, "unreachable"],
])("%s is told at once, for what it is", async (_, body, headers, code) => {
  let calls = 0;
  const send = async () => ++calls && new Response(body, { status: 429, headers });
  await expect(new Battleship({ url, fetch: send }).create()).rejects.toMatchObject({ code, status: 429 });
  expect(calls).toBe(1);
});

test("a route that the server lacks is put down to its age", async () => {
  const older = answered(/hall/, () => fetch(`${url}/v1/no-hall`));
  await expect(older.api.hall().read()).rejects.toThrow("is older than this client");
});
