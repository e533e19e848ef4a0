import { GAME_ROUTES } from "./games.ts";
import type { Method, Route, RouteTable } from "./route.ts";

export const SERVICE_ROUTES = {
  "GET /presets": { id: "listPresets", tag: "Service", summary: "List the presets", reply: "PresetsReply" },
  "GET /server": { id: "describeServer", tag: "Service", summary: "Ask what this server offers", reply: "ServerReply" },
  "GET /health": { id: "health", tag: "Service", summary: "Check the service", reply: "HealthReply" },
  "GET /openapi.json": { id: "openApi", tag: "Service", summary: "Get this document", reply: "OpenApiDocument" },
  "GET /problems": {
    id: "listProblems",
    tag: "Service",
    summary: "Read about each problem type",
    produces: ["text/html"],
  },
} as const satisfies RouteTable;

export type Routes = typeof GAME_ROUTES & typeof SERVICE_ROUTES;

const TABLE: Routes = { ...GAME_ROUTES, ...SERVICE_ROUTES };

export interface ListedRoute extends Route {
  readonly method: Method;
  readonly path: string;
}

export const ROUTES: readonly ListedRoute[] = Object.entries(TABLE).map(([name, route]) => {
  const [method, path] = name.split(" ");
  return { ...route, method: method as Method, path: `/v1${path}` };
});

export const METHODS: readonly Method[] = [...new Set(ROUTES.map(({ method }) => method))];
