// The shapes that a client sends and receives. It holds types alone, so that a client needs no schema library.
import type { GameEvent, Shot } from "../domain/facts.ts";
import type { FleetInput } from "../domain/fleet.ts";
import type { Preset, PresetName } from "../domain/presets.ts";
import type { SettingsInput } from "../domain/settings.ts";
import type { GameView } from "../domain/view.ts";
import type { Problem } from "./problems.ts";

export interface PlayerRequest {
  readonly name?: string;
  readonly fleet?: FleetInput;
}

export interface CreateRequest extends SettingsInput, PlayerRequest {}

export interface MatchRequest extends PlayerRequest {
  readonly preset?: PresetName;
  readonly pool?: string;
}

export interface JoinRequest extends PlayerRequest {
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

export type ServerMessage =
  | ({ readonly type: "update" } & ReadReply)
  | ({ readonly type: "result"; readonly id: unknown } & ReadReply & Partial<FireReply>)
  | { readonly type: "problem"; readonly id: unknown; readonly problem: Problem };
