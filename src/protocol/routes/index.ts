import { ADMIN_ROUTES, BACKUP_ROUTES } from "./admin.ts";
import { GAME_ROUTES, SEAT_ROUTES } from "./games.ts";
import { HALL_ROUTES } from "./hall.ts";
import { PLAYER_ROUTES } from "./players.ts";
import { PUZZLE_ROUTES } from "./puzzles.ts";
import type { Method, Route, RouteTable } from "./route.ts";
import { TOURNAMENT_ROUTES } from "./tournaments.ts";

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

export type Routes = typeof SEAT_ROUTES &
  typeof GAME_ROUTES &
  typeof PLAYER_ROUTES &
  typeof TOURNAMENT_ROUTES &
  typeof PUZZLE_ROUTES &
  typeof HALL_ROUTES &
  typeof ADMIN_ROUTES &
  typeof BACKUP_ROUTES &
  typeof SERVICE_ROUTES;

const TABLE: Routes = {
  ...SEAT_ROUTES,
  ...GAME_ROUTES,
  ...PLAYER_ROUTES,
  ...TOURNAMENT_ROUTES,
  ...PUZZLE_ROUTES,
  ...HALL_ROUTES,
  ...ADMIN_ROUTES,
  ...BACKUP_ROUTES,
  ...SERVICE_ROUTES,
};

export interface ListedRoute extends Route {
  readonly method: Method;
  readonly path: string;
  /** It is not there in a Worker that has only the objects for games. */
  readonly needsPlayers: boolean;
  readonly needsDirectory: boolean;
  /** It starts or joins something, which a banned address may not. */
  readonly isEntry: boolean;
}

export const ROUTES: readonly ListedRoute[] = Object.entries(TABLE).map(([name, route]) => {
  const [method, path] = name.split(" ");
  return {
    ...route,
    method: method as Method,
    path: `/v1${path}`,
    needsPlayers: name in PLAYER_ROUTES || name in TOURNAMENT_ROUTES,
    needsDirectory: path.startsWith("/admin/"),
    isEntry: "limited" in route || /\/(join|start)$/.test(path),
  };
});

export const METHODS: readonly Method[] = [...new Set(ROUTES.map(({ method }) => method))];
