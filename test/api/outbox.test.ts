// How a room tells other objects its news. The clock is moved ahead first, so that no alarm rings unless a test rings it.
import { beforeEach, expect, test, vi } from "vitest";
import { sleep } from "../support/examples.ts";
import { ratedPair, register, ring, soon } from "./accounts.ts";
import { alarmOf, captureErrors, ok, restart, roomOf, skipAhead, sql } from "./harness.ts";
import { Ladder, Player } from "./worker.ts";

const UNAVAILABLE = { ok: false, code: "unavailable", detail: "Down." };

beforeEach(() => {
  captureErrors();
  skipAhead(3_600_000);
});

/** Notes whom each call of `Player.receiveNews` is for. `answerFor` may answer in that player's place. */
function watchPlayers(answerFor = () => undefined) {
  const told = [];
  const { receiveNews } = Player.prototype;
  vi.spyOn(Player.prototype, "receiveNews").mockImplementation(function (news) {
    told.push(this.ctx.id.name);
    return answerFor(this.ctx.id.name) ?? receiveNews.call(this, news);
  });
  return (player) => told.filter((name) => name === player.handle.toLowerCase()).length;
}

/** A game between two players, with a slow clock, whose start everyone has been told of. */
async function settledGame(body) {
  const players = [await register(), await register()];
  const seats = await ratedPair(...players, { rules: { turnSeconds: 86_400 }, ...body });
  await soon(async () => (await ring(roomOf(seats[0]))) && (await alarmOf(seats[0])) > Date.now() + 60_000, true);
  return { players, seats, room: seats[0] };
}

test("the alarm is set before the news is sent, so news that a crash cut off arrives with no further request", async () => {
  const { players, seats, room } = await settledGame({ rated: false });
  let isHanging = true;
  const timesTold = watchPlayers(() => (isHanging ? sleep(2000).then(() => UNAVAILABLE) : undefined));
  await ok(seats[1].post("/concede"));
  await soon(() => timesTold(players[0]), 1);
  await restart(room);
  isHanging = false;
  expect(await alarmOf(room)).toBe(Date.now() + 5000);
  await ring(roomOf(room));
  await soon(players[0].results, [{ winner: 0 }]);
});

test("a receiver that fails is tried less and less often, and nobody else is told twice, even after a restart", async () => {
  const { players, seats, room } = await settledGame();
  const [ada, bob] = players;
  let isDown = true;
  const timesTold = watchPlayers((name) => (isDown && name === bob.handle.toLowerCase() ? UNAVAILABLE : undefined));
  const rate = vi.spyOn(Ladder.prototype, "rate");
  await ok(seats[1].post("/concede"));
  await soon(ada.results, [{ winner: 0 }]);

  for (const [tries, seconds] of [1, 1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 600, 600].entries()) {
    await soon(async () => [timesTold(bob), await alarmOf(room)], [tries + 1, Date.now() + seconds * 1000]);
    if (tries === 3) await restart(room);
    skipAhead(seconds * 1000);
    await ring(roomOf(room));
  }
  isDown = false;
  skipAhead(600_000);
  await ring(roomOf(room));
  await soon(bob.rating, { rating: 1338, games: 1 });
  expect([timesTold(ada), rate.mock.calls.length]).toEqual([1, 1]);
});

test("a room does not call back the player who is calling it, and tells them from its alarm instead", async () => {
  const [ada, bob] = [await register(), await register()];
  const timesTold = watchPlayers();
  const host = await ada.create({ opponent: "human" });
  expect([timesTold(ada), await ada.games()]).toMatchObject([0, { length: 1 }]);
  await bob.join(host);
  await soon(() => timesTold(ada), 1);
  expect(timesTold(bob)).toBe(0);
  await ring(roomOf(host));
  expect([timesTold(ada), timesTold(bob)]).toEqual([1, 1]);
});

test("a timeout that a player's list finds is told from the alarm too", async () => {
  const { players, room } = await settledGame({ rated: false, rules: { turnSeconds: 600 } });
  const timesTold = watchPlayers();
  skipAhead(600_000);
  expect([await players[0].games(), timesTold(players[0])]).toEqual([[], 0]);
  await ring(roomOf(room));
  await soon(players[0].results, [{ reason: "timeout" }]);
});

test("when nothing fails, all of a result's receivers share one row", async () => {
  const { players, seats, room } = await settledGame();
  const rows = async () => (await sql(room, "SELECT id FROM log")).length;
  const before = await rows();
  await ok(seats[1].post("/concede"));
  for (const player of players) await soon(player.results, { length: 1 });
  await ring(roomOf(room));
  expect(await rows()).toBe(before + 2);
});
