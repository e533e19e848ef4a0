// The deployable bundle with meters on its objects, and routes to read them.
import api, * as objects from "../../dist/server/worker.js";

const meter = { rowsWritten: 0, rowsRead: 0, calls: 0, messages: 0, requests: 0 };

/** An object calls these on itself, so they are no requests. */
const HOOKS = "constructor outboxEntries deliveries directoryEntry snapshot restored ring openSocket".split(" ");

/** Cloudflare bills each `setAlarm` as a row, and each call and alarm as a request. */
function metered(Base) {
  class Metered extends Base {
    constructor(ctx, env) {
      super(ctx, env);
      const { storage } = ctx;
      const [exec, setAlarm] = [storage.sql.exec.bind(storage.sql), storage.setAlarm.bind(storage)];
      storage.sql.exec = (...args) => {
        const cursor = exec(...args);
        // A cursor counts rows as they are read.
        queueMicrotask(() => {
          meter.rowsWritten += cursor.rowsWritten;
          meter.rowsRead += cursor.rowsRead;
        });
        return cursor;
      };
      for (const name of ["put", "delete"]) {
        const write = storage.kv[name].bind(storage.kv);
        storage.kv[name] = (...args) => {
          meter.rowsWritten++;
          return write(...args);
        };
      }
      storage.setAlarm = (time) => {
        meter.rowsWritten++;
        return setAlarm(time);
      };
    }
  }
  const inherited = ["fetch", "alarm", "webSocketMessage", "webSocketClose"];
  for (const name of new Set([...Object.getOwnPropertyNames(Base.prototype), ...inherited])) {
    if (HOOKS.includes(name)) continue;
    Metered.prototype[name] = function (...args) {
      meter[name.startsWith("webSocket") ? "messages" : "calls"]++;
      return Base.prototype[name].apply(this, args);
    };
  }
  return Metered;
}

export const Directory = metered(objects.Directory);
export const Lobby = metered(objects.Lobby);
export const Player = metered(objects.Player);
export const Tournament = metered(objects.Tournament);

export class GameRoom extends metered(objects.GameRoom) {
  /** A new instance has an empty memory, as after hibernation. */
  async wake(count) {
    for (let done = 0; done < count; done++) await new objects.GameRoom(this.ctx, this.env).draw(undefined, 1, {});
  }
}

export class Puzzle extends metered(objects.Puzzle) {
  /** Counts a win for each of `count` players, without the games. */
  async fill(count) {
    // Only a closed server records leaders.
    this.env = { ...this.env, CREATE_KEY: "door" };
    for (let n = 0; n < count; n++)
      await this.countGame({ game: `g${n}`, player: `p${n}`, shots: 3 + (n % 23), won: true, finishedAt: n });
  }
}

export class Ladder extends metered(objects.Ladder) {
  size() {
    return this.ctx.storage.sql.databaseSize;
  }

  /** Copies a real row until the ladder holds `count` more, all ranked. Earning them would take a million games. */
  fill(count) {
    this.ctx.storage.sql.exec(
      `WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ?)
       INSERT OR IGNORE INTO ratings (id, handle, bot, json, rating, ranked_until)
       SELECT 'p' || n, 'p' || n, n % 2, (SELECT json FROM ratings LIMIT 1), 500 + n * 7919 % 2000, 9e15 FROM numbers`,
      count,
    );
  }
}

export default {
  async fetch(request, env, context) {
    const [, route, id, count] = new URL(request.url).pathname.split("/");
    if (route === "v1") {
      meter.requests++;
      return api.fetch(request, env, context);
    }
    if (route === "wake") await env.GAMES.get(env.GAMES.idFromString(id)).wake(Number(count));
    if (route === "fill") await env.LADDERS.getByName(id).fill(Number(count));
    if (route === "size") return Response.json(await env.LADDERS.getByName(id).size());
    if (route === "solve")
      await env.PUZZLES.getByName(`${id}/duel/${new Date().toISOString().slice(0, 10)}`).fill(Number(count));
    return Response.json(meter);
  },
};
