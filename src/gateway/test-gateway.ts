// What the testing kit's `startServer` runs: the gateway, with a clock that can be moved.
import { advance, isAdvance, withMovableAlarm } from "./clock.ts";
import type { GatewayEnv, ObjectClass } from "./env.ts";
import gateway, { hostObject as hostPlainObject } from "./gateway.ts";
import { withGuardedObjects } from "./objects/calls.ts";

export { outbound } from "./gateway.ts";

export function hostObject(Base: ObjectClass, binding: string, folder: string): ObjectClass {
  return withMovableAlarm(hostPlainObject(Base, binding, folder), binding);
}

export default {
  fetch: (request, env, context) =>
    isAdvance(request) ? advance(request, withGuardedObjects(env)) : gateway.fetch(request, env, context),
} satisfies ExportedHandler<GatewayEnv>;
