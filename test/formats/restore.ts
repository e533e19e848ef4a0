// Puts a frozen sample of several objects back into storage.
import { runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { expect, vi } from "vitest";
import { ok, send } from "../api/harness.ts";

/** An id is only good in the namespace that made it, so each is exchanged for one of this namespace's. */
function withLocalIds(frozen) {
  let text = JSON.stringify(frozen);
  for (const binding of ["GAMES", "TOURNAMENTS"])
    for (const id of Object.keys(frozen.objects[binding]))
      text = text.replaceAll(id, env[binding].newUniqueId().toString());
  return JSON.parse(text);
}

/** Checks that each of the sample's reads gives what it gave then, and returns the sample with its new ids. */
export async function restore(frozen) {
  const sample = withLocalIds(frozen);
  const { now, objects, reads } = sample;
  vi.setSystemTime(now);
  const stubs = [];
  for (const [binding, stored] of Object.entries(objects)) {
    for (const [name, { schema, rows, values = {} }] of Object.entries(stored)) {
      const id = name.length === 64 ? env[binding].idFromString(name) : env[binding].idFromName(name);
      stubs.push(env[binding].get(id));
      await runInDurableObject(stubs.at(-1), (_, { storage: { sql, kv } }) => {
        for (const statement of schema) sql.exec(statement);
        for (const [table, each] of Object.entries(rows))
          for (const row of each) sql.exec(`INSERT INTO ${table} VALUES (${row.map(() => "?")})`, ...row);
        for (const [key, value] of Object.entries(values)) kv.put(key, value);
      });
    }
  }
  // The first reading migrates. The second shows that an object which wakes afterwards does not migrate again.
  for (const sleepers of [[], stubs]) {
    for (const stub of sleepers)
      await expect(runInDurableObject(stub, (_, state) => state.abort("restart"))).rejects.toThrow("restart");
    for (const { path, token, body } of reads)
      expect(await ok(send("GET", `/v1${path}`, undefined, { token })), path).toMatchObject(body);
  }
  return sample;
}
