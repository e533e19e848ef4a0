// The runtime keeps every object awake for ten idle seconds, with its memory and its open files. This folder keeps those
// in bounds, and this file wraps each class of object so that it goes to sleep at once when it is not needed.
//
//   calls.ts       every call to an object, which must first be admitted
//   open-files.ts  the budget of open files that admits it
//   activity.ts    which objects are awake and at work
//   databases.ts   their files, and the removal of empty ones
//   listing.ts     waking all that an older folder holds, so that the directory knows of it
import type { GatewayEnv, ObjectClass } from "../env.ts";
import { activityOf, noteActivity, noteAsleep, whileAtWork, withSockets } from "./activity.ts";
import { PUT_TO_SLEEP, withGuardedObjects } from "./calls.ts";
import { folders, keepDatabase, noteEmpty } from "./databases.ts";
import { budgetOf } from "./open-files.ts";

/** Time for the runtime to note that an alarm has rung. If it has not, the alarm rings again, which does no harm. */
const SETTLE_MS = 50;
/** Time for a game that everyone has left to send its news, and for a long poll to come back. */
const DESERTED_MS = 1000;
/** An object that is still at work after this many looks is left to the runtime. */
const MAX_CHECKS = 200;
/** A database without tables is one page. */
const EMPTY_BYTES = 4096;

/**
 * Why an object looks whether it can sleep. One that stores nothing, or was woken only for an errand, always can. One
 * whose alarm has rung, or whose last socket has closed, may be sending a webhook, so it sleeps only if files are short.
 */
type Cause = "woken" | "rung" | "deserted";

/** The class that the runtime is given in place of one of the Worker's. The build calls this for each in wrangler.toml. */
export function hostObject(Base: ObjectClass, binding: string, folder: string): ObjectClass {
  folders.set(binding, folder);
  return class extends Base {
    readonly #id: string;
    readonly #state: DurableObjectState;
    readonly #env: GatewayEnv;

    constructor(state: DurableObjectState, env: GatewayEnv) {
      const id = state.id.toString();
      if (!keepDatabase(id)) throw new Error("The object's empty database is being removed.");
      Object.defineProperty(state, "storage", { value: withoutCycle(state.storage) });
      super(state, withGuardedObjects(env));
      this.#id = id;
      this.#state = state;
      this.#env = env;
      // Nobody has called an object that wakes for its alarm.
      const isUnasked = !activityOf(id) && !withSockets.has(id);
      const budget = budgetOf(env);
      budget?.waking.delete(id);
      if (budget && isUnasked) budget.wakes++;
      this.#noteSockets();
      if (!isUnasked && (this.#isEmpty() || !activityOf(id)?.isInUse)) this.#sleepSoon("woken");
    }

    override async alarm(): Promise<void> {
      await whileAtWork(this.#id, () => super.alarm());
      this.#sleepSoon("rung");
    }

    override async fetch(request: Request): Promise<Response> {
      const reply = await super.fetch(request);
      if (reply.webSocket) withSockets.add(this.#id);
      return reply;
    }

    override webSocketMessage(socket: WebSocket, data: string | ArrayBuffer): unknown {
      noteActivity(this.#id);
      return super.webSocketMessage(socket, data);
    }

    override webSocketClose(socket: WebSocket, ...reasons: unknown[]): unknown {
      this.#noteSockets(socket);
      if (budgetOf(this.#env) && !withSockets.has(this.#id)) this.#sleepSoon("deserted");
      return super.webSocketClose(socket, ...reasons);
    }

    override webSocketError(socket: WebSocket, ...reasons: unknown[]): unknown {
      this.#noteSockets(socket);
      return super.webSocketError(socket, ...reasons);
    }

    #noteSockets(closed?: WebSocket): void {
      const activity = noteActivity(this.#id);
      if (withSockets.delete(this.#id)) activity.isInUse = true;
      if (this.#state.getWebSockets().some((socket) => socket !== closed && socket.readyState === WebSocket.OPEN))
        withSockets.add(this.#id);
    }

    #isEmpty(): boolean {
      return this.#state.storage.sql.databaseSize <= EMPTY_BYTES;
    }

    #sleepSoon(cause: Cause): void {
      this.#sleepUnlessUsed(cause).catch(() => {});
    }

    async #sleepUnlessUsed(cause: Cause): Promise<void> {
      const [id, budget] = [this.#id, budgetOf(this.#env)];
      const pauseMs = cause === "deserted" ? DESERTED_MS : SETTLE_MS;
      for (let checks = 0; checks < MAX_CHECKS; checks++) {
        await scheduler.wait(pauseMs);
        await this.#state.storage.sync();
        const mayGo = cause === "woken" || (await budget?.isShort());
        const { calls = 0, time = 0, isInUse = false } = activityOf(id) ?? {};
        const isEmpty = this.#isEmpty();
        if (withSockets.has(id) || (!isEmpty && (!mayGo || (isInUse && cause !== "deserted")))) return;
        if (calls > 0 || Date.now() < time + pauseMs / 2) continue;
        if (isEmpty) noteEmpty(binding, id);
        noteAsleep(id);
        if (budget) budget.wakes--;
        return this.#state.abort(PUT_TO_SLEEP);
      }
    }
  };
}

/**
 * The runtime's `storage` and its `sql` and `kv` refer to each other in a way that its garbage collector cannot follow,
 * so it would keep all three, with their compiled statements, for every object that ever woke. This stand-in holds the
 * two parts in its place.
 */
function withoutCycle(storage: DurableObjectStorage): DurableObjectStorage {
  const parts: Record<string, unknown> = { sql: storage.sql, kv: storage.kv };
  for (const name of Object.keys(parts)) Reflect.deleteProperty(storage, name);
  const get = (_: unknown, name: string): unknown => parts[name] ?? Reflect.get(storage, name)?.bind(storage);
  return new Proxy({}, { get }) as DurableObjectStorage;
}
