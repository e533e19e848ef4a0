// players-1.json is frozen: what players, a ladder, tournaments and their games stored, and what they answered.
// Never regenerate it.
import { runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { expect, test, vi } from "vitest";
import { playerOf, ratedPair, soon, tournamentOf } from "../api/accounts.ts";
import { codeOf, ok, seatOf, send } from "../api/harness.ts";
import frozen from "./players-1.json";

/** An id is only good in the namespace that made it, so each is exchanged for one of this namespace's. */
function withLocalIds() {
  let text = JSON.stringify(frozen);
  for (const binding of ["GAMES", "TOURNAMENTS"])
    for (const id of Object.keys(frozen.objects[binding]))
      text = text.replaceAll(id, env[binding].newUniqueId().toString());
  return JSON.parse(text);
}

async function restore({ now, objects }) {
  vi.setSystemTime(now);
  for (const [binding, stored] of Object.entries(objects)) {
    for (const [name, { schema, rows }] of Object.entries(stored)) {
      const id = name.length === 64 ? env[binding].idFromString(name) : env[binding].idFromName(name);
      await runInDurableObject(env[binding].get(id), (_, { storage: { sql } }) => {
        for (const statement of schema) sql.exec(statement);
        for (const [table, values] of Object.entries(rows))
          for (const row of values) sql.exec(`INSERT INTO ${table} VALUES (${row.map(() => "?")})`, ...row);
      });
    }
  }
}

test("players, ladders and tournaments of format 1 open whole and play on", async () => {
  const sample = withLocalIds();
  await restore(sample);
  for (const { path, token, body } of sample.reads)
    expect(await ok(send("GET", `/v1${path}`, undefined, { token })), path).toMatchObject(body);

  const [ada, robo] = Object.entries(sample.keys).map((entry) => playerOf(...entry));
  expect(await codeOf(send("POST", "/v1/players", { handle: "Gone" }))).toBe("handle_taken");
  const challenge = await ada.create(sample.challenge.body, sample.challenge.retryKey);
  expect(challenge.token).toBe(sample.challenge.token);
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
  expect((await running.results()).results).toHaveLength(6);
});
