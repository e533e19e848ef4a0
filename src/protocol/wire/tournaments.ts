// The shapes of tournaments' routes. It holds types alone.
import type { TournamentFormat, TournamentStatus, TournamentView } from "../../competition/tournament.ts";
import type { PresetName } from "../../domain/rules/presets.ts";
import type { Level, RulesInput } from "../../domain/rules/rules.ts";

export interface TournamentRequest {
  readonly name: string;
  readonly format?: TournamentFormat;
  readonly preset?: PresetName;
  readonly rules?: RulesInput;
  readonly games?: number;
  readonly atOnce?: number;
  readonly lateEntry?: boolean;
  readonly levels?: readonly Level[];
}

export interface TournamentReply {
  readonly tournament: TournamentView;
}

export interface NewTournamentReply extends TournamentReply {
  readonly invite: string;
}

export interface TournamentMessage {
  readonly type: "tournament";
  readonly version: number;
  readonly status: TournamentStatus;
}

export interface MyTournament {
  readonly id: string;
  readonly name: string;
  readonly status: TournamentStatus;
  /** For its organizer alone. */
  readonly invite: string | null;
}

export interface TournamentReplies {
  TournamentReply: TournamentReply;
  NewTournamentReply: NewTournamentReply;
  TournamentMessage: TournamentMessage;
  MyTournamentsReply: { readonly tournaments: readonly MyTournament[] };
}
