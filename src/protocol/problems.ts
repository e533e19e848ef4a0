import type { Accepted, Refusal } from "../domain/result.ts";

interface ProblemType {
  readonly status: number;
  readonly title: string;
  readonly help: string;
  /** The `Retry-After` header, in seconds. */
  readonly retryAfter?: number;
}

const CATALOGUE = {
  invalid_json: {
    status: 400,
    title: "Invalid JSON",
    help: "The body or socket message is not JSON in UTF-8. Check the quoting, which shells like to eat.",
  },
  unauthorized: {
    status: 401,
    title: "Unauthorized",
    help: "The token or key is missing or wrong. Send it as Authorization: Bearer TOKEN. A game's routes take a seat's token, a player's take their key, and a server may ask for its create key.",
  },
  bad_invite: {
    status: 403,
    title: "Bad invite",
    help: "The invite does not belong to this game or tournament. Ask the host to send it again.",
  },
  not_allowed: {
    status: 403,
    title: "Not allowed",
    help: "The rules forbid it, it is for another player to do, a limit is reached, you are banned, or the server takes no sockets from this origin or calls no webhooks at this host. The detail says which.",
  },
  not_found: {
    status: 404,
    title: "Not found",
    help: "There is no such route, game, board, webhook, player, tournament or puzzle. Idle games and tournaments are deleted after a while.",
  },
  method_not_allowed: {
    status: 405,
    title: "Method not allowed",
    help: "The path exists, but takes another method. The Allow header lists them.",
  },
  handle_taken: {
    status: 409,
    title: "Handle taken",
    help: "Somebody has this handle, or had it, or it is reserved. Case does not matter. Choose another.",
  },
  game_full: { status: 409, title: "Game full", help: "Both seats are taken. Anyone can still watch." },
  wrong_phase: {
    status: 409,
    title: "Wrong phase",
    help: "The game or tournament is not at the point where this can be done. Read it and look at its status.",
  },
  game_over: { status: 409, title: "Game over", help: "The game has finished. Ask for a rematch or start another." },
  not_your_turn: {
    status: 409,
    title: "Not your turn",
    help: "The other seat is to move. A socket or a long poll tells you when the turn comes back.",
  },
  already_targeted: {
    status: 409,
    title: "Already targeted",
    help: "The cell has been fired at or cleared. Nothing was spent, and it is still your turn.",
  },
  too_large: { status: 413, title: "Too large", help: "A body or a socket message may hold 16 KiB." },
  invalid_request: {
    status: 422,
    title: "Invalid request",
    help: "A field, header or query parameter is unknown, missing or has a bad value. The detail names it.",
  },
  invalid_rules: {
    status: 422,
    title: "Invalid rules",
    help: "A rule is unknown or out of range, does not go with the opponent, or leaves no room for the fleet.",
  },
  invalid_fleet: {
    status: 422,
    title: "Invalid fleet",
    help: "A ship is unknown, repeated, missing, off the board, in another's way or facing the wrong way. The detail names the ships.",
  },
  invalid_cell: {
    status: 422,
    title: "Invalid cell",
    help: 'Write a cell as "B7", with the column first, or as zero-based [row, col]. It must be on the board.',
  },
  wrong_shot_count: {
    status: 422,
    title: "Wrong shot count",
    help: "A move holds exactly as many different cells as the game's shotsDue.",
  },
  idempotency_conflict: {
    status: 422,
    title: "Idempotency conflict",
    help: "The key was used for another command. Make a fresh key for each command, and reuse it only to retry.",
  },
  upgrade_required: { status: 426, title: "Upgrade required", help: "This route is a WebSocket. Connect with one." },
  rate_limited: {
    status: 429,
    title: "Rate limited",
    help: "Too many new games came from your address in a minute or in a day, or the game has all the spectators that it can take. Wait for Retry-After seconds.",
    retryAfter: 60,
  },
  internal: {
    status: 500,
    title: "Internal error",
    help: "The server met a fault of its own and logged it. Read the game to see where it stands.",
  },
  not_configured: {
    status: 501,
    title: "Not configured",
    help: "This server lacks players, ratings and tournaments, or puzzles, or the directory. Its operator can add the bindings that the detail names.",
  },
  unavailable: {
    status: 503,
    title: "Unavailable",
    help: "The server is overloaded, restarting or being restored, has a setting that it cannot read, or has spent its plan's daily allowance. The detail says which. The command may have been applied: wait for Retry-After seconds and send it again with the same Idempotency-Key.",
    retryAfter: 1,
  },
} satisfies Record<string, ProblemType>;

export type ProblemCode = keyof typeof CATALOGUE;

export const PROBLEM_TYPES: Readonly<Record<ProblemCode, ProblemType>> = CATALOGUE;

export const PROBLEMS_PATH = "/v1/problems";

export interface FieldError {
  /** A JSON Pointer into the body. */
  readonly pointer: string;
  readonly detail: string;
}

/** A refusal from any layer. It is plain data, so it crosses from an object to the Worker intact. */
export interface Failure extends Refusal<ProblemCode> {
  readonly errors?: readonly FieldError[];
  /** In seconds, where the code's usual wait is wrong. */
  readonly retryAfter?: number;
}

export type CallResult<T> = Accepted<T> | Failure;

/** An error on the wire (RFC 9457). */
export interface Problem {
  readonly type: string;
  readonly title: string;
  readonly status: number;
  readonly code: ProblemCode;
  readonly detail: string;
  readonly errors?: readonly FieldError[];
  /** The same as the `Retry-After` header, which a socket does not have. */
  readonly retryAfter?: number;
}

/** `base` is the address that `/v1` follows. */
export function problemOf(failure: Failure, base: string): Problem {
  const { code, detail, field } = failure;
  const { status, title, retryAfter } = PROBLEM_TYPES[code];
  const errors = field ? [{ pointer: `/${field}`, detail }] : failure.errors;
  const type = `${base}${PROBLEMS_PATH}#${code}`;
  return { type, title, status, code, detail, errors, retryAfter: failure.retryAfter ?? retryAfter };
}
