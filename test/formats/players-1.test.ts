// players-1.json is frozen: what players, a ladder, tournaments and their games stored, and what they answered.
// Never regenerate it.
import { expect, test } from "vitest";
import { playerOf, ratedPair, soon, tournamentOf } from "../api/accounts.ts";
import { codeOf, ok, seatOf, send } from "../api/harness.ts";
import frozen from "./players-1.json";
import { restore } from "./restore.ts";

test("players, ladders and tournaments of format 1 open whole and play on", async () => {
  const sample = await restore(frozen);

  const [ada, robo] = Object.entries(sample.keys).map((entry) => playerOf(...entry));
  expect(await codeOf(send("POST", "/v1/players", { handle: "Gone" }))).toBe("handle_taken");
  const challenge = await ada.create(sample.challenge.body, sample.challenge.retryKey);
  expect(challenge.token).toBe(sample.challenge.token);
  await ok(robo.call("PUT", `/me/blocks/${ada.handle}`));
  expect((await robo.games()).map(({ game }) => game.id)).not.toContain(challenge.game.id);
  await robo.join(challenge);

  await ok((await ratedPair(ada, robo, { preset: "duel" }))[1].post("/concede"));
  await soon(() => ada.rating("duel"), { games: 21, provisional: false });

  const [open, running] = sample.tournaments.map(tournamentOf);
  await ok(open.by(ada, "join"));
  async function concedeAll() {
    for (const player of [ada, robo]) for (const entry of await player.games()) await seatOf(entry).post("/concede");
    return running.view();
  }
  await soon(concedeAll, { status: "finished", played: 6 });
  expect((await running.view()).standings.map(({ place, forfeits }) => [place > 0, forfeits])).toEqual(
    Array(3).fill([true, 0]),
  );
  expect((await running.results()).results).toHaveLength(6);
});
