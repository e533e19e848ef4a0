// The testing kit's clock, which can be moved on. Neither `battleship serve` nor a deploy loads this file.
// The Worker and all its objects share one isolate under workerd, so they share the state of this module too.
import type { GatewayEnv, ObjectClass } from "./env.ts";
import { ADVANCE_PATH, MAX_ADVANCE_SECONDS } from "./options.ts";

const realNow = Date.now;
let aheadMs = 0;
Date.now = () => realNow() + aheadMs;

/** How long `advance` waits for a receiver that has not answered yet. */
const ANSWER_WAIT_MS = 2000;
const realFetch = fetch;
let webhooksInFlight = 0;
globalThis.fetch = (...args) => {
  webhooksInFlight++;
  return realFetch(...args).finally(() => webhooksInFlight--);
};

interface MovableAlarm {
  moveAlarm(): Promise<void>;
}

/** By the object's id: when it wants its alarm to ring, by the moved clock, and how to reach it. */
const alarms = new Map<string, { readonly time: number; readonly binding: string; readonly name?: string }>();

/** The runtime rings alarms by the real clock, so each is set earlier by as much as the clock has been moved. */
export function withMovableAlarm(Base: ObjectClass, binding: string): ObjectClass {
  return class extends Base implements MovableAlarm {
    readonly #state: DurableObjectState;

    constructor(state: DurableObjectState, env: GatewayEnv) {
      const { storage } = state;
      const id = state.id.toString();
      const [getAlarm, setAlarm] = [storage.getAlarm.bind(storage), storage.setAlarm.bind(storage)];
      storage.getAlarm = async () => ((await getAlarm()) === null ? null : (alarms.get(id)?.time ?? null));
      storage.setAlarm = (time) => {
        alarms.set(id, { time: Number(time), binding, name: state.id.name ?? alarms.get(id)?.name });
        return setAlarm(Math.max(Number(time) - aheadMs, realNow()));
      };
      super(state, env);
      this.#state = state;
    }

    async moveAlarm(): Promise<void> {
      const { storage } = this.#state;
      const time = await storage.getAlarm();
      if (time !== null) await storage.setAlarm(time);
    }
  };
}

export function isAdvance({ method, url }: Request): boolean {
  return method === "POST" && new URL(url).pathname === ADVANCE_PATH;
}

export async function advance(request: Request, env: GatewayEnv): Promise<Response> {
  const seconds = Number((await request.text()).trim() || Number.NaN);
  if (!(seconds >= 0 && seconds <= MAX_ADVANCE_SECONDS))
    return new Response(`The body must be a number of seconds, from 0 to ${MAX_ADVANCE_SECONDS}.`, { status: 422 });
  // A test sees a message before the server sees the answer. If the clock moved between the two, the pause before the
  // next try would be counted from the later time, and the test would wait for that try in vain.
  for (const end = realNow() + ANSWER_WAIT_MS; webhooksInFlight > 0 && realNow() < end; ) await scheduler.wait(5);
  aheadMs += Math.round(seconds * 1000);
  // Alarms that are now due are set going in the order in which they would have rung.
  for (const [id, { binding, name }] of [...alarms].sort(([, a], [, b]) => a.time - b.time)) {
    const namespace: DurableObjectNamespace<MovableAlarm & Rpc.DurableObjectBranded> = Reflect.get(env, binding);
    await namespace.get(name === undefined ? namespace.idFromString(id) : namespace.idFromName(name)).moveAlarm();
  }
  return new Response(null, { status: 204 });
}
