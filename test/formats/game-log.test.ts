// The samples under 1/, 2/ and 3/ are frozen: rows that a release wrote, and what it answered. Never regenerate them.
import { env } from "cloudflare:workers";
import { expect, test, vi } from "vitest";
import { untriedCells } from "../../src/domain/board/grid.ts";
import { PRESETS } from "../../src/domain/rules/presets.ts";
import { withRuleDefaults } from "../../src/domain/rules/rules.ts";
import { soon } from "../api/accounts.ts";
import { create, inRoom, ok, seatOf, sql } from "../api/harness.ts";
import { receiver } from "../api/receiver.ts";

const samples = Object.entries(import.meta.glob("./{1,2,3}/*.json", { eager: true, import: "default" }));

async function restore({ schema, rows, tokens, invite, game }) {
  vi.setSystemTime(new Date(game.now));
  const id = env.GAMES.newUniqueId().toString();
  const seats = tokens.map((token) => seatOf({ token, invite, game: { id } }));
  await inRoom(seats[0], ({ storage }) => {
    storage.sql.exec(schema);
    for (const row of rows) storage.sql.exec("INSERT INTO log VALUES (?, ?)", ...row);
  });
  return seats;
}

/** Takes the game from whichever phase it is in to its end. */
async function playOn(seats, { invite, game: start }) {
  if (start.status === "waiting" && !invite) return (await ok(seats.at(-1).post("/concede"))).game;
  if (start.status === "waiting") seats.push(seatOf(await ok(seats[0].join())));
  if (start.status === "placing") await ok(seats[0].deploy("random"));
  let game = await seats[0].view();
  while (game.status === "playing") {
    const salvo = untriedCells(game.seats[1 - game.turn].board.grid).slice(0, game.shotsDue);
    ({ game } = await ok(seats[game.turn].post("/shots", { salvo })));
  }
  return game;
}

test("there is a sample for each preset in play and finished, and for the first seven in each phase that they have", () => {
  const kept = samples.map(([, { game }]) => `${game.preset} ${game.status}`);
  for (const { name, opponent } of Object.values(PRESETS)) {
    const isOld = Object.keys(PRESETS).indexOf(name) < 7;
    const phases = [...(opponent === "none" || !isOld ? [] : ["waiting", "placing"]), "playing", "finished"];
    for (const phase of phases) expect(kept).toContain(`${name} ${phase}`);
  }
});

test.each(samples)("%s opens whole and plays on", async (_, sample) => {
  const { game, events, retry, joinKey } = sample;
  const seats = await restore(sample);
  expect(await ok(seats[0].get("?after=0"))).toMatchObject({ game: { ...game, id: seats[0].game.id }, events });
  if (retry) {
    const again = await ok(seats[retry.seat].post("/shots", { salvo: retry.salvo }, retry.key));
    expect(again).toMatchObject({ shots: retry.shots, replies: retry.replies, game: { version: game.version } });
  }
  if (joinKey) expect((await ok(seats[0].join({ name: game.seats[1].name }, joinKey))).token).toBe(seats[1].token);

  if (game.status !== "finished") expect((await playOn(seats, sample)).status).toBe("finished");
  // A stored rematch names a game in the namespace that the sample came from.
  else if (!game.rematch && !game.puzzle)
    expect((await ok(seats[0].post("/rematch"))).game.rules).toEqual(withRuleDefaults(game.rules));
});

test("a stored webhook carries on from the event that it had reached", async () => {
  const [, sample] = samples.find(([name]) => name.endsWith("/german-playing.json"));
  const [seat] = await restore(sample);
  const listener = receiver();
  // The sample's own receiver is long gone, so the address and the secret are this test's.
  const [own, other] = sample.webhooks;
  await inRoom(seat, ({ storage }) =>
    storage.kv.put("webhooks", [{ ...own, webhook: { ...own.webhook, ...listener.hook } }, other]),
  );
  await ok(seat.post("/concede"));
  const [{ data }] = await listener.got(1);
  expect([own.webhook.acknowledged, data.events[0].seq]).toEqual([sample.game.version, sample.game.version + 1]);
});

test("a stored device is still sent its notices", async () => {
  const [, sample] = samples.find(([name]) => name.endsWith("/phrases-playing.json"));
  const [seat] = await restore(sample);
  // The sample's own push service is long gone, so the address is this test's.
  const { address } = receiver();
  const [subscriber] = sample.push;
  await inRoom(seat, ({ storage }) =>
    storage.kv.put("push 1", [{ ...subscriber, device: { ...subscriber.device, endpoint: address } }]),
  );
  await ok(seat.post("/concede"));
  await soon(async () => (await fetch(address)).json(), [{ headers: { "content-encoding": "aes128gcm" } }]);
});

test("a new log has today's format", async () => {
  const [{ entry }] = await sql(await create(), "SELECT entry FROM log WHERE id = 1");
  expect(JSON.parse(entry).format).toBe(3);
});
