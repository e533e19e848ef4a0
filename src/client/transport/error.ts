import type { FieldError, ProblemCode } from "../../protocol/problems.ts";

/**
 * The server's codes, and the client's own: `unreachable` when the API gave no answer, `allowance_spent` when
 * Cloudflare answered that the server has used up its day, `replaced` when a newer socket took this one's place, and
 * `bad_signature` from `verifyWebhook`. Later releases may add more.
 */
export type ErrorCode = ProblemCode | "unreachable" | "allowance_spent" | "replaced" | "bad_signature" | (string & {});

export interface ErrorFields {
  readonly code: ErrorCode;
  readonly detail: string;
  readonly status?: number;
  readonly errors?: readonly FieldError[];
}

/**
 * What every call throws when it is refused. Its message can be shown to a person.
 * @example if (error instanceof BattleshipError && error.code === "already_targeted") askAgain();
 */
export class BattleshipError extends Error {
  override readonly name = "BattleshipError";
  readonly code: ErrorCode;
  /** The HTTP status, or 0 without one. */
  readonly status: number;
  readonly errors: readonly FieldError[];
  /** The seconds that the server asked for, or 0. */
  readonly retryAfter: number;

  constructor({ code, detail, status = 0, errors = [] }: ErrorFields, retryAfter = 0, cause?: unknown) {
    super(detail, { cause });
    this.code = code;
    this.status = status;
    this.errors = errors;
    this.retryAfter = retryAfter;
  }
}
