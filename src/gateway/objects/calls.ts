// Every call to an object comes through here, whether from the Worker or from another object.
import { waitUntil } from "cloudflare:workers";
import type { GatewayEnv } from "../env.ts";
import { noteActivity, whileAtWork } from "./activity.ts";
import { folders, hasDatabase, keepDatabase } from "./databases.ts";
import { budgetOf } from "./open-files.ts";

/** The calls of a backup, a restore and a listing. They go to every object in turn, and none is needed again soon. */
const ERRANDS: readonly string[] = ["announce", "dump", "load", "resume"];
/** The errands before it give their files back within moments, so one that finds none free waits its turn. */
const ERRAND_WAIT = { tries: 100, pauseMs: 100 };

export const PUT_TO_SLEEP = "Put to sleep early, to free its files.";

let guarded: GatewayEnv | undefined;

/** The same bindings, with their calls guarded. It is one object for all requests, since the API caches by it. */
export function withGuardedObjects(env: GatewayEnv): GatewayEnv {
  guarded ??= { ...env, ...Object.fromEntries([...folders.keys()].map((name) => [name, guardNamespace(env, name)])) };
  return guarded;
}

function guardNamespace(env: GatewayEnv, binding: string): Omit<DurableObjectNamespace, "jurisdiction"> {
  const namespace: DurableObjectNamespace = Reflect.get(env, binding);
  const get: DurableObjectNamespace["get"] = (id, options) => {
    const call = (method: string, args: unknown[]): Promise<unknown> => {
      // The real stub is made only once the call has been allowed.
      const send = (): Promise<unknown> => Object(namespace.get(id, options))[method](...args);
      const answer = guardCall(env, binding, id.toString(), ERRANDS.includes(method), send);
      // A request whose client hangs up is dropped where it stands, and its call would count as under way for ever.
      waitUntil(answer.catch(() => {}));
      return answer;
    };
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

async function guardCall(
  env: GatewayEnv,
  binding: string,
  id: string,
  isErrand: boolean,
  send: () => Promise<unknown>,
): Promise<unknown> {
  const budget = budgetOf(env);
  for (let tries = 1; budget && !(await budget.admits(id, () => hasDatabase(env, binding, id))); tries++) {
    if (!isErrand || tries === ERRAND_WAIT.tries) throw budget.shortage();
    await scheduler.wait(ERRAND_WAIT.pauseMs);
  }
  while (!keepDatabase(id)) await scheduler.wait(1);
  noteActivity(id).isInUse ||= !isErrand;
  // An object is put to sleep only between calls, so one that met it just then has not been carried out.
  const again = (error: Error): Promise<unknown> => (error.message === PUT_TO_SLEEP ? send() : Promise.reject(error));
  return whileAtWork(id, () => send().catch(again)).finally(() => budget?.waking.delete(id));
}
