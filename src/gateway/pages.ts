import { Hono } from "hono";
import { etag } from "hono/etag";
import { discardBody } from "../http/discard-body.ts";
import type { GatewayEnv } from "./env.ts";

/** Serves only the files that the build listed, at the addresses that Cloudflare gives them. */
export const pages = new Hono<{ Bindings: GatewayEnv }>().all("*", etag(), async ({ req, env }) => {
  await discardBody(req.raw);
  const { pathname, search } = new URL(req.url);
  const path = pathname.replace(/(\/index)?(\.html|\/)$/, "") || "/";
  if (!Object.hasOwn(env.PAGE_LIST, path)) return new Response("There is no such page.\n", { status: 404 });
  const { method } = req;
  if (method !== "GET" && method !== "HEAD")
    return new Response(null, { status: 405, headers: { Allow: "GET, HEAD" } });
  if (path !== pathname) return new Response(null, { status: 307, headers: { Location: path + search } });

  const { file, headers } = env.PAGE_LIST[path];
  const { body, status } = await env.PAGE_FILES.fetch(`http://pages/${file}`, { method });
  return new Response(body, { status, headers });
});
