import type { RouteTable } from "./route.ts";

export const PUZZLE_ROUTES = {
  "GET /puzzles/{name}/{preset}/{day}": {
    id: "readPuzzle",
    tag: "Puzzles",
    summary: "Read a puzzle's par, scores and leaders",
    description:
      "To play it, create a game with `puzzle`. A puzzle that nobody has started has zeros and empty lists. With the admin key, each leader has userId too.",
    reply: "PuzzleReply",
    problems: ["not_configured"],
  },
} as const satisfies RouteTable;
