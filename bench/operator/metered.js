// The deployable bundle with a meter on what its rooms and its directory write, and ways to fill the directory.
import api, * as objects from "../../dist/server/worker.js";

export { Ladder, Lobby, Player, Puzzle, Tournament } from "../../dist/server/worker.js";

const meter = { rows: 0 };
const realNow = Date.now;
let aheadMs = 0;
Date.now = () => realNow() + aheadMs;

/** Cloudflare bills each `setAlarm` and each key as a row. */
function metered(Base) {
  return class extends Base {
    constructor(ctx, env) {
      super(ctx, env);
      const { storage } = ctx;
      const exec = storage.sql.exec.bind(storage.sql);
      storage.sql.exec = (...args) => {
        const cursor = exec(...args);
        meter.rows += cursor.rowsWritten;
        return cursor;
      };
      for (const [owner, method] of [
        [storage, "setAlarm"],
        [storage.kv, "put"],
      ]) {
        const original = owner[method].bind(owner);
        owner[method] = (...args) => {
          meter.rows++;
          return original(...args);
        };
      }
    }
  };
}

export const GameRoom = metered(objects.GameRoom);

export class Directory extends metered(objects.Directory) {
  /** Lists games that have no rooms. Playing 100,000 would take an hour. */
  async fillList(shard, count) {
    const seats = [0, 1].map((seat) => ({ name: `Player ${seat}`, player: null }));
    for (let n = 0; n < count; n++) {
      const id = `${shard}${n}`.padStart(64, "f");
      await this.record(
        { kind: "game", id, createdAt: Date.now() - 1000 * (count - n), preset: "classic", seats, end: null },
        0,
      );
    }
  }
}

const SHARDS = [0, 1, 2, 3, 4, 5, 6, 7];

async function queueResults(env, count) {
  const seats = [0, 1].map((seat) => ({ name: `Player ${seat}`, player: null, level: null, shots: 45, rating: null }));
  const sender = env.DIRECTORY.getByName("webhook");
  for (let n = 0; n < count; n++) {
    const result = { game: crypto.randomUUID(), finishedAt: new Date().toISOString(), seats };
    await sender.queueResult({ finishedAt: Date.now(), result, userIds: [null, null] });
  }
}

export default {
  async fetch(request, env, context) {
    const [, route, value] = new URL(request.url).pathname.split("/");
    if (route === "v1") return api.fetch(request, env, context);
    if (route === "days") aheadMs += value * 86_400_000;
    if (route === "ring") await env.GAMES.get(env.GAMES.idFromString(value)).announce();
    if (route === "results") await queueResults(env, Number(value));
    if (route === "fill")
      for (const shard of SHARDS)
        await env.DIRECTORY.getByName(`shard-${shard}`).fillList(shard, value / SHARDS.length);
    return Response.json(meter);
  },
};
