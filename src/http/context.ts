import type { Context as HonoContext } from "hono";
import type { Env } from "../platform/env.ts";

export type Bindings = { Bindings: Env };

export type Context = HonoContext<Bindings>;

export function ownOrigin(c: Context): string {
  return new URL(c.req.url).origin;
}
