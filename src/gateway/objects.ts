// Puts every way of waking a Durable Object under the budget of open files. Calls are asked for first, whether they come
// from the Worker or from another object. Alarms and sockets' messages are the runtime's own doing, so they are
// only counted, and an object that woke for its alarm is put back to sleep if files are short.
import { type GatewayEnv, type ObjectClass, optionsOf } from "./env.ts";
import { FileBudget, type Purpose } from "./open-files.ts";

/** With this many, memory runs out first, and counting them is slow. */
const AMPLE_FILES = 60_000;
/** Time for the runtime to note that an alarm has rung. If it has not, the alarm rings again, which does no harm. */
const ALARM_SETTLES_MS = 50;

/** The names of the bindings to objects. */
const bindings: string[] = [];
// The Worker and all its objects share one isolate under workerd, and so one budget.
let budget: FileBudget | undefined;
let objectEnv: GatewayEnv | undefined;

function budgetOf(env: GatewayEnv): FileBudget | undefined {
  const { fileLimit = AMPLE_FILES } = optionsOf(env);
  if (fileLimit >= AMPLE_FILES) return undefined;
  const countOpenFiles = async (): Promise<number> =>
    (await (await env.OPEN_FILES.fetch("http://files/")).json<unknown[]>()).length;
  budget ??= new FileBudget(fileLimit, countOpenFiles);
  return budget;
}

/** The class that the runtime is given in place of one of the Worker's. The build calls this for each in wrangler.toml. */
export function hostObject(Base: ObjectClass, binding: string): ObjectClass {
  bindings.push(binding);
  return class extends Base {
    readonly #id: string;
    readonly #state: DurableObjectState;
    readonly #wokeUnasked: boolean;

    constructor(state: DurableObjectState, env: GatewayEnv) {
      objectEnv ??= withGuardedObjects(env, "object");
      super(state, objectEnv);
      this.#id = state.id.toString();
      this.#state = state;
      this.#wokeUnasked = budget?.noteAwake(this.#id) ?? false;
      this.#noteSockets();
    }

    /** Hundreds of alarms can be due at once after a restart, and each would hold its files for ten idle seconds. */
    override async alarm(): Promise<void> {
      await super.alarm();
      if (!this.#wokeUnasked) return;
      setTimeout(async () => {
        await this.#state.storage.sync();
        if (await budget?.shouldSleep(this.#id)) this.#state.abort("Put to sleep early, to free its files.");
      }, ALARM_SETTLES_MS);
    }

    override async fetch(request: Request): Promise<Response> {
      const reply = await super.fetch(request);
      if (reply.webSocket) budget?.noteSockets(this.#id, true);
      return reply;
    }

    override webSocketMessage(socket: WebSocket, data: string | ArrayBuffer): unknown {
      budget?.noteActivity(this.#id);
      return super.webSocketMessage(socket, data);
    }

    override webSocketClose(socket: WebSocket, ...reasons: unknown[]): unknown {
      this.#noteSockets(socket);
      return super.webSocketClose(socket, ...reasons);
    }

    override webSocketError(socket: WebSocket, ...reasons: unknown[]): unknown {
      this.#noteSockets(socket);
      return super.webSocketError(socket, ...reasons);
    }

    #noteSockets(closed?: WebSocket): void {
      budget?.noteActivity(this.#id);
      budget?.noteSockets(
        this.#id,
        this.#state.getWebSockets().some((socket) => socket !== closed),
      );
    }
  };
}

/** The same bindings, with every call to an object going through the budget. */
export function withGuardedObjects(env: GatewayEnv, caller: "worker" | "object"): GatewayEnv {
  const files = budgetOf(env);
  if (!files) return env;
  const guarded = bindings.map((binding) => {
    // `open` starts a game. What the Worker asks of anything but a game may be for a name that nobody has.
    const purposeOf = (method: string): Purpose =>
      method === "open" || (caller === "worker" && binding !== "GAMES") ? "new work" : "work under way";
    return [binding, guardNamespace(Reflect.get(env, binding), files, purposeOf)];
  });
  return { ...env, ...Object.fromEntries(guarded) };
}

function guardNamespace(
  namespace: DurableObjectNamespace,
  files: FileBudget,
  purposeOf: (method: string) => Purpose,
): Omit<DurableObjectNamespace, "jurisdiction"> {
  const get: DurableObjectNamespace["get"] = (id, options) => {
    // The real stub is made only once the call has been allowed.
    const call = (method: string, args: unknown[]): Promise<unknown> =>
      files.call(id.toString(), purposeOf(method), () => Object(namespace.get(id, options))[method](...args));
    return new Proxy({} as DurableObjectStub, {
      get:
        (_, method: string) =>
        (...args: unknown[]) =>
          call(method, args),
    });
  };
  return {
    get,
    getByName: (name, options) => get(namespace.idFromName(name), options),
    idFromName: (name) => namespace.idFromName(name),
    idFromString: (id) => namespace.idFromString(id),
    newUniqueId: (options) => namespace.newUniqueId(options),
  };
}
