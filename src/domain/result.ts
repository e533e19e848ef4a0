/** Why the rules refuse something. The protocol gives each code its status. */
export type RefusalCode =
  | "not_allowed"
  | "game_full"
  | "wrong_phase"
  | "game_over"
  | "not_your_turn"
  | "already_targeted"
  | "invalid_request"
  | "invalid_rules"
  | "invalid_fleet"
  | "invalid_cell"
  | "wrong_shot_count";

export interface Refusal<Code extends string = RefusalCode> {
  readonly ok: false;
  readonly code: Code;
  /** Tells a person what to change. */
  readonly detail: string;
  /** The part of the input that is at fault, such as "fleet". */
  readonly field?: string;
}

export interface Accepted<T> {
  readonly ok: true;
  readonly value: T;
}

export type Result<T> = Accepted<T> | Refusal;

export function accept<T>(value: T): Accepted<T> {
  return { ok: true, value };
}

export function refuse<Code extends string>(code: Code, detail: string, field?: string): Refusal<Code> {
  return field ? { ok: false, code, detail, field } : { ok: false, code, detail };
}
