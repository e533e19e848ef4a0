// The shapes of the hall's routes. It holds types alone.
import type { PresetName } from "../../domain/rules/presets.ts";
import type { Rules } from "../../domain/rules/rules.ts";

/** A listed game whose second seat anyone may take. */
export interface WaitingGame {
  readonly id: string;
  readonly invite: string;
  readonly preset: PresetName;
  readonly rules: Rules;
  readonly rated: boolean;
  /** The name of the host's seat. */
  readonly name: string;
  /** The host's handle, or `null` if they are anonymous. */
  readonly player: string | null;
  readonly bot: boolean;
  readonly createdAt: string;
}

/** A listed game that anyone may watch. */
export interface GameUnderWay {
  readonly id: string;
  readonly preset: PresetName;
  /** By seat. */
  readonly names: readonly string[];
}

export interface HallReply {
  readonly version: number;
  readonly waiting: readonly WaitingGame[];
  readonly playing: readonly GameUnderWay[];
}

export interface HallMessage {
  readonly type: "hall";
  readonly version: number;
}

export interface HallReplies {
  HallReply: HallReply;
  HallMessage: HallMessage;
}
