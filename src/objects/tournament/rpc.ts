// What a tournament is asked, and what it answers.
import type { GameResult } from "../../competition/game-result.ts";
import type { TournamentSettings, TournamentStatus, TournamentView } from "../../competition/tournament.ts";
import type { TournamentCommand } from "../../competition/tournaments/commands.ts";
import type { CallResult } from "../../protocol/problems.ts";
import type { Page } from "../../protocol/requests.ts";
import type { ResultsReply } from "../../protocol/wire/players.ts";
import type { TournamentReply } from "../../protocol/wire/tournaments.ts";
import type { Body } from "../game/rpc.ts";

export interface NewTournament {
  readonly settings: TournamentSettings;
  /** Their handle, and what they are shown as if that differs. */
  readonly organizer: string;
  readonly organizerName?: string;
  readonly inviteHash: string;
}

export interface Summary {
  readonly name: string;
  readonly status: TournamentStatus;
  readonly entered: boolean;
  readonly withdrawn?: boolean;
  readonly removed?: boolean;
}

/** Every method is safe to repeat. A handle is that of a player whose key has been checked. */
export interface TournamentRpc {
  /** A caller who knows that the tournament has existed leaves `start` out, so that a deleted one stays deleted. */
  open(start?: NewTournament): Promise<CallResult<TournamentView>>;
  /** A join needs the invite. */
  command(handle: string, command: TournamentCommand, invite?: string): Body<TournamentReply>;
  /** How many games a start or a late entry would commit the server to, as DAILY_GAMES counts them. It changes nothing. */
  gamesAddedBy(handle: string, command: TournamentCommand): Promise<CallResult<number>>;
  /** Counts a game once, however often it is told. Without a result, the game was deleted. */
  receiveResult(game: string, result: GameResult | null): Promise<CallResult<null>>;
  read(): Body<TournamentReply>;
  results(player: string | undefined, page: Page): Body<ResultsReply>;
  summary(handle: string): Promise<CallResult<Summary>>;
  remove(): Promise<CallResult<null>>;
}
