// players-3.json is frozen: players, a ladder and a puzzle of format 2, with an app's user, a block, a ban, a lead of five
// and a deletion that has yet to reach the puzzle. Never regenerate it.
import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { asOperator, playerOf, ratedPair, readPuzzle, soon } from "../api/accounts.ts";
import { codeOf, ok } from "../api/harness.ts";
import frozen from "./players-3.json";
import { restore } from "./restore.ts";

test("players, a ladder and a puzzle of format 2 open whole and play on", async () => {
  const sample = await restore(frozen);
  const [user, bob, gone, banned] = Object.entries(sample.keys).map((entry) => playerOf(...entry));
  const leaders = async () => (await readPuzzle(sample.puzzle)).leaders.map(({ name }) => name).sort();

  const refusals = [gone, banned].map(({ call }) => codeOf(call("GET", "/me")));
  expect(await Promise.all(refusals)).toEqual(["unauthorized", "not_allowed"]);
  await ok(asOperator("DELETE", `/admin/bans/players/${banned.handle}`));
  await soon(leaders, [banned.handle, "李雷"]);

  const { rating, games } = await bob.rating("duel");
  await ok((await ratedPair(bob, user, { preset: "duel" }))[1].post("/concede"));
  await soon(() => bob.rating("duel"), { rating, games: games + 1 });
  const again = {
    id: "g0",
    preset: "duel",
    finishedAt: sample.now,
    sides: [{ handle: user.handle }, "medium"],
    winner: 1,
  };
  expect((await env.LADDERS.getByName("duel").rate(again)).value[0].rating).toMatchObject({ games: 1, wins: 1 });
});
