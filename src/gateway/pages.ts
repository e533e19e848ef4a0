import { discardBody } from "../http/discard-body.ts";
import type { GatewayEnv } from "./env.ts";

/** Serves only the files that the build listed, at the addresses that Cloudflare gives them. */
export async function servePage(request: Request, { PAGE_LIST, PAGE_FILES }: GatewayEnv, url: URL): Promise<Response> {
  await discardBody(request);
  const path = url.pathname.replace(/(\/index)?(\.html|\/)$/, "") || "/";
  if (!Object.hasOwn(PAGE_LIST, path)) return new Response("There is no such page.\n", { status: 404 });
  const { method } = request;
  if (method !== "GET" && method !== "HEAD")
    return new Response(null, { status: 405, headers: { Allow: "GET, HEAD" } });
  if (path !== url.pathname) return new Response(null, { status: 307, headers: { Location: path + url.search } });

  const { file, headers } = PAGE_LIST[path];
  if (request.headers.get("If-None-Match")?.includes(headers.ETag)) return new Response(null, { status: 304, headers });
  const { body, status } = await PAGE_FILES.fetch(`http://pages/${file}`, { method });
  return new Response(body, { status, headers });
}
