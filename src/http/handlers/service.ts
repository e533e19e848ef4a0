import { accept } from "../../domain/result.ts";
import { PRESETS } from "../../domain/rules/presets.ts";
import { hasDirectory, hasPlayers, hasPuzzles } from "../../objects/calls.ts";
import { isClosed, operatorSettings } from "../../platform/operator.ts";
import { OPENAPI_JSON, VERSION } from "../../protocol/generated.ts";
import { type Json, toJson } from "../../protocol/json.ts";
import { PROBLEMS_PATH } from "../../protocol/problems.ts";
import type { SERVICE_ROUTES } from "../../protocol/routes/index.ts";
import { OPEN_TO_ALL } from "../cors.ts";
import type { Handlers } from "../handler.ts";
import { PROBLEMS_PAGE_HEADERS, problemsPage } from "../problems-page.ts";

const CACHEABLE = { "Cache-Control": "public, max-age=300" };

export const serviceHandlers: Handlers<typeof SERVICE_ROUTES> = {
  // Any page may read this, so that it can tell an origin that is not allowed from a server that is down.
  health: () => accept({ body: toJson({ ok: true } as const), headers: OPEN_TO_ALL }),
  describeServer: ({ env }) =>
    accept(
      toJson({
        version: VERSION,
        createKey: isClosed(env),
        players: hasPlayers(env),
        webhooks: operatorSettings(env).webhookHosts.length > 0,
        puzzles: hasPuzzles(env),
        directory: hasDirectory(env),
      }),
    ),
  listPresets: () => accept({ body: toJson({ presets: Object.values(PRESETS) }), headers: CACHEABLE }),
  listProblems: ({ prefix }) =>
    accept({ body: problemsPage(prefix), headers: { ...PROBLEMS_PAGE_HEADERS, ...CACHEABLE } }),
  openApi: ({ prefix }) => accept({ body: documentUnder(prefix), headers: CACHEABLE }),
};

/** The document is edited as text, since parsing it would cost the Worker more time than all else. */
function documentUnder(prefix: string): Json<Record<string, unknown>> {
  const moved = (): string =>
    OPENAPI_JSON.replace('"servers":[{"url":"/"}]', `"servers":[{"url":"${prefix}"}]`).replaceAll(
      `](${PROBLEMS_PATH}`,
      `](${prefix}${PROBLEMS_PATH}`,
    );
  return (prefix ? moved() : OPENAPI_JSON) as Json<Record<string, unknown>>;
}
