// What Cloudflare does in front of the Worker, for `battleship serve`: pages, the client's address and the rate limit.
import api, { type Env } from "../worker.ts";
import { clientAddress } from "./client-address.ts";
import type { GatewayEnv, ObjectClass } from "./env.ts";
import { withFilesToSpare } from "./open-files.ts";
import type { GatewayOptions } from "./options.ts";
import { servePage } from "./pages.ts";
import { rateLimit } from "./rate-limit.ts";

export { outbound } from "./outbound.ts";

export function hostObject(Base: ObjectClass, _binding: string): ObjectClass {
  return Base;
}

/** A token or a key that was put in a path by mistake. */
const SECRET = /bsp_[^/]*|\b[0-9a-f]{32}\b/g;

let options: GatewayOptions;
let apiEnv: Env | undefined;

export default {
  async fetch(request, env): Promise<Response> {
    options ??= JSON.parse(env.SERVE_OPTIONS);
    const start = Date.now();
    const url = new URL(request.url);
    const client = clientAddress(request, options.trustedProxies);
    const response = url.pathname.startsWith("/v1/")
      ? await withFilesToSpare(request, env, options, () => serveApi(request, env, url, client))
      : await servePage(request, env, url);
    if (options.log) {
      const path = url.pathname.replace(SECRET, "…");
      console.log(
        `${new Date(start).toISOString()} ${client} ${request.method} ${path} ${response.status} ${Date.now() - start}ms`,
      );
    }
    return response;
  },
} satisfies ExportedHandler<GatewayEnv>;

async function serveApi(original: Request, env: GatewayEnv, url: URL, client: string): Promise<Response> {
  const { publicUrl, limitsRate } = options;
  apiEnv ??= { ...env, NEW_GAMES: limitsRate ? rateLimit(env.RATE) : undefined };
  const request = new Request((publicUrl ?? url.origin) + url.pathname + url.search, original);
  // The API spares loopback, which here may be a proxy with the whole internet behind it.
  request.headers.set("CF-Connecting-IP", /^(127\.|::1$)/.test(client) ? `local ${client}` : client);
  return api.fetch(request, apiEnv);
}
