import type { RouteTable } from "./route.ts";

export const HALL_ROUTES = {
  "GET /hall": {
    id: "readHall",
    tag: "Start",
    summary: "List the games that anyone can join or watch",
    description: "Each list has the newest 50. To put a game here, create it with `listed`.",
    reply: "HallReply",
  },
  "GET /hall/socket": {
    id: "openHallSocket",
    tag: "Start",
    summary: "Hear over a WebSocket when the hall changes",
    status: 101,
    reply: "HallMessage",
    problems: ["not_allowed", "upgrade_required", "rate_limited"],
  },
  "GET /push": {
    id: "readPushKey",
    tag: "Follow",
    summary: "Get the key with which a browser subscribes to turn notices",
    reply: "PushKeyReply",
    problems: ["not_configured"],
  },
} as const satisfies RouteTable;
