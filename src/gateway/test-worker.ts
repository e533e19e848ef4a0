// What the testing kit's `workerOptions` gives to Miniflare: the Worker alone, with a clock that can be moved.
import api from "../worker.ts";
import { advance, isAdvance } from "./clock.ts";
import type { GatewayEnv } from "./env.ts";

export { withMovableAlarm as hostObject } from "./clock.ts";

export default {
  fetch: (request, env) => (isAdvance(request) ? advance(request, env) : api.fetch(request, env)),
} satisfies ExportedHandler<GatewayEnv>;
