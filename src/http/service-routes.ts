import { Hono } from "hono";
import { PRESETS } from "../domain/presets.ts";
import { accept } from "../domain/result.ts";
import type { Bindings } from "./context.ts";
import { PROBLEMS_PAGE_HEADERS, problemsPage } from "./problems-page.ts";
import { respond } from "./respond.ts";

const CACHEABLE = { "Cache-Control": "public, max-age=300" };

let openApiJson: string | undefined;

/** What the service says about itself. */
export const serviceRoutes = new Hono<Bindings>()
  .get("/health", (c) => respond(c, accept(JSON.stringify({ ok: true }))))
  .get("/presets", (c) => respond(c, accept(JSON.stringify({ presets: Object.values(PRESETS) })), CACHEABLE))
  .get("/problems", (c) => respond(c, accept(problemsPage()), { ...PROBLEMS_PAGE_HEADERS, ...CACHEABLE }))
  .get("/openapi.json", async (c) => {
    // Loaded on demand, to keep the reply schemas out of every isolate's start-up.
    openApiJson ??= JSON.stringify((await import("../protocol/openapi.ts")).openApiDocument());
    return respond(c, accept(openApiJson), CACHEABLE);
  });
