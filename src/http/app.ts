import { Hono } from "hono";
import { refuse } from "../domain/result.ts";
import { operatorSettings } from "../platform/operator.ts";
import type { Bindings, Context } from "./context.ts";
import { preflight } from "./cors.ts";
import { followRoutes } from "./follow-routes.ts";
import { discardBody } from "./input.ts";
import { playRoutes } from "./play-routes.ts";
import { problem, unexpected } from "./respond.ts";
import { serviceRoutes } from "./service-routes.ts";
import { startRoutes } from "./start-routes.ts";

export const app = new Hono<Bindings>({ strict: false })
  .use(async (c, next) => {
    // A setting that cannot be read must stop a request before it changes anything.
    operatorSettings(c.env);
    await next();
    if (!c.req.raw.bodyUsed) await discardBody(c.req.raw);
  })
  .route("/v1", startRoutes)
  .route("/v1", playRoutes)
  .route("/v1", followRoutes)
  .route("/v1", serviceRoutes)
  .notFound(unrouted)
  .onError(unexpected);

function unrouted(c: Context): Response {
  if (c.req.method === "OPTIONS") return preflight(c);
  const methods = ["GET", "POST", "PUT"].filter((method) =>
    app.router.match(method, c.req.path)[0].some(([[, route]]) => route.method === method),
  );
  if (methods.length === 0) return problem(c, refuse("not_found", "There is no such route. See /v1/openapi.json."));
  const allow = [...methods, ...(methods.includes("GET") ? ["HEAD"] : []), "OPTIONS"].join(", ");
  return problem(c, refuse("method_not_allowed", `This path takes ${methods.join(" or ")}.`), { Allow: allow });
}
