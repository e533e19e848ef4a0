// The shapes that a client sends and receives. It holds types alone, so that a client needs no schema library.

import type { FleetInput } from "../../domain/fleet/fleet.ts";
import type { GameEvent, Shot } from "../../domain/game/facts.ts";
import type { NextFields } from "../../domain/game/lean.ts";
import type { Review } from "../../domain/game/record.ts";
import type { Pair } from "../../domain/game/seat.ts";
import type { GameView } from "../../domain/game/view.ts";
import type { Preset, PresetName } from "../../domain/rules/presets.ts";
import type { RulesInput } from "../../domain/rules/rules.ts";
import type { SettingsInput } from "../../domain/rules/settings.ts";
import type { Problem } from "../problems.ts";
import type { PuzzleRequest } from "./players.ts";

export interface SeatRequest {
  readonly name?: string;
  readonly fleet?: FleetInput;
}

export interface CreateRequest extends SettingsInput, SeatRequest, PuzzleRequest {
  /** The handle of the only player who may join. */
  readonly challenge?: string;
}

export interface MatchRequest extends SeatRequest {
  readonly preset?: PresetName;
  readonly pool?: string;
  readonly rules?: RulesInput;
  readonly rated?: boolean;
}

export interface JoinRequest extends SeatRequest {
  readonly invite: string;
}

export interface GameReply {
  readonly game: GameView;
}

export interface SeatReply extends GameReply {
  readonly token: string;
  readonly invite: string | null;
}

export interface ReadReply extends GameReply {
  readonly events: readonly GameEvent[];
}

export interface FireReply extends GameReply {
  readonly shots: readonly Shot[];
  readonly replies: readonly Shot[];
}

export interface HintReply {
  readonly at: string;
  readonly odds: readonly (readonly number[])[];
}

export interface PresetsReply {
  readonly presets: readonly Preset[];
}

/** What a socket that asked for `updates=lean` may get in place of an `update` or a `result` with the whole game. */
export type LeanMessage = { readonly events: readonly GameEvent[]; readonly next: NextFields } & (
  | { readonly type: "update" }
  | ({ readonly type: "result"; readonly id: unknown } & Partial<Omit<FireReply, "game">>)
);

/** Who is following a game now. */
export interface Presence {
  /** A seat is present while it has a socket or a long poll open. The computer always is, and an empty seat is not. */
  readonly seats: Pair<boolean>;
  readonly spectators: number;
}

/** What a socket that asked for `presence=true` also gets. */
export interface PresenceMessage extends Presence {
  readonly type: "presence";
}

export type ServerMessage =
  | ({ readonly type: "update" } & ReadReply)
  | ({ readonly type: "result"; readonly id: unknown } & ReadReply & Partial<FireReply>)
  | { readonly type: "problem"; readonly id: unknown; readonly problem: Problem };

export type GameSocketMessage = ServerMessage | LeanMessage | PresenceMessage;

export interface GameReplies {
  GameReply: GameReply;
  SeatReply: SeatReply;
  ReadReply: ReadReply;
  FireReply: FireReply;
  HintReply: HintReply;
  Review: Review;
  GameSocketMessage: GameSocketMessage;
  PresetsReply: PresetsReply;
}
