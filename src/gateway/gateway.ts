// The gateway does for `battleship serve` what Cloudflare does around a deployed Worker. On the way in, it serves the pages,
// names the client and limits the rate. objects/ and disk.ts watch the machine's memory, open files and disk, and
// outbound.ts is the way out. scripts/build-server.ts wires these exports into workerd's configuration.

import { discardBody } from "../http/discard-body.ts";
import api, { type Env } from "../worker.ts";
import { clientAddress, isLoopback } from "./client-address.ts";
import { unlessDiskIsFull } from "./disk.ts";
import { type GatewayEnv, optionsOf } from "./env.ts";
import { withGuardedObjects } from "./objects/calls.ts";
import { removeEmptyDatabases } from "./objects/databases.ts";
import { isAllListed, listOnce, untilListed } from "./objects/listing.ts";
import { pages } from "./pages.ts";
import { rateLimit } from "./rate-limit.ts";
import { unavailable } from "./unavailable.ts";

export { hostObject } from "./objects/host.ts";
export { outbound } from "./outbound.ts";

/** A token or a key that was put in a path by mistake. */
const SECRET = /bsp_[^/]*|\b[0-9a-f]{32}\b/g;
const HEALTH = /^\/v1\/health\/?$/;
/** A list or a backup would leave out what is not listed yet. An app's users and the bans need not wait. */
const NEEDS_LISTS = /^\/v1\/admin\/(?!users|bans|webhook|settings)/;
const STILL_LISTING = "The server is still listing what an earlier release stored. That happens only once.";

let apiEnv: Env | undefined;

export default {
  async fetch(request, env, context): Promise<Response> {
    const { trustedProxies, log } = optionsOf(env);
    const start = Date.now();
    const url = new URL(request.url);
    const client = clientAddress(request, trustedProxies);
    context.waitUntil(listOnce(withGuardedObjects(env)));
    context.waitUntil(removeEmptyDatabases(env));
    const response = await (url.pathname.startsWith("/v1/")
      ? serveApi(request, env, url, client)
      : pages.fetch(request, env));
    if (log) {
      const path = url.pathname.replace(SECRET, "…");
      console.log(
        `${new Date(start).toISOString()} ${client} ${request.method} ${path} ${response.status} ${Date.now() - start}ms`,
      );
    }
    return response;
  },
} satisfies ExportedHandler<GatewayEnv>;

async function serveApi(original: Request, env: GatewayEnv, url: URL, client: string): Promise<Response> {
  const { publicUrl: origin = url.origin, limitsRate } = optionsOf(env);
  apiEnv ??= {
    ...withGuardedObjects(env),
    NEW_GAMES: limitsRate ? rateLimit(env.RATE) : undefined,
    get LISTS_ALL() {
      return isAllListed();
    },
  };
  if (NEEDS_LISTS.test(url.pathname) && !(await untilListed())) {
    await discardBody(original);
    return unavailable(STILL_LISTING, origin);
  }
  const request = new Request(origin + url.pathname + url.search, original);
  // The API exempts loopback from the rate limit, but here that may be a proxy with the whole internet behind it.
  request.headers.set("CF-Connecting-IP", isLoopback(client) ? `local ${client}` : client);
  const reply = await api.fetch(request, apiEnv);
  const mayBeTheDisk = reply.status === 500 || reply.status === 503 || HEALTH.test(url.pathname);
  return mayBeTheDisk ? unlessDiskIsFull(reply, env, origin) : reply;
}
