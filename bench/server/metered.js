// The deployable bundle with meters on its storage, and two routes to read them.
import api, { GameRoom as Room } from "../../dist/server/worker.js";

export { Lobby } from "../../dist/server/worker.js";

const meter = { rows: 0, alarmsSet: 0, alarmsRung: 0 };

export class GameRoom extends Room {
  constructor(ctx, env) {
    super(ctx, env);
    const { storage } = ctx;
    const [exec, setAlarm] = [storage.sql.exec.bind(storage.sql), storage.setAlarm.bind(storage)];
    storage.sql.exec = (...args) => {
      const cursor = exec(...args);
      meter.rows += cursor.rowsWritten;
      return cursor;
    };
    storage.setAlarm = (time) => {
      meter.alarmsSet++;
      return setAlarm(time);
    };
  }

  alarm() {
    meter.alarmsRung++;
    return super.alarm();
  }

  /** A new instance has an empty memory, as after hibernation. */
  async wake(count) {
    for (let done = 0; done < count; done++) await new Room(this.ctx, this.env).board(undefined, 1);
  }
}

export default {
  async fetch(request, env, context) {
    const [, route, id, count] = new URL(request.url).pathname.split("/");
    if (route === "v1") return api.fetch(request, env, context);
    if (route === "wake") await env.GAMES.get(env.GAMES.idFromString(id)).wake(Number(count));
    return Response.json(meter);
  },
};
