// What `GamePicker` offers to the ways into a game that are in parts of their own.
import type { Link } from "../../client/game/link.ts";
import type { GameRecord, GameView, MatchRequest } from "../../client/index.ts";
import type { Attributes } from "./attributes.ts";
import type { Phrase } from "./say.ts";
import type { Server } from "./server.ts";
import type { Host, Session } from "./session.ts";

/** Whatever leads to a game and follows it. It is run again when the visitor, or a server that was down, tries again. */
export type Task = (signal: AbortSignal) => Promise<unknown>;

/** How a game is first shown. */
export interface Arrival {
  /** The shot that a replay opens at. */
  readonly shot?: number;
  readonly notice?: Phrase;
  /** A cell to fire at straight away. */
  readonly firstShot?: string;
}

export interface Stage {
  /** An invite and a quick match wait for a click, because they commit the visitor to another person. */
  offer: { readonly game: GameView; join(name: string): void } | undefined;
  match: MatchRequest | undefined;
  error: Phrase | undefined;
  readonly attributes: Attributes;
  readonly server: Server;
  readonly host: Host;
  /** Shows a game without following it, as for one that the server does not have. */
  showRecord(record: GameRecord, signal: AbortSignal): Promise<Session>;
  /** Leaves what is on show for a new task. */
  run(task: Task): void;
  /** Reads a game, and shows it. */
  open(link: Link, signal: AbortSignal): Promise<void>;
  /** Shows a game that has just been made or joined. */
  enter(game: GameView, signal: AbortSignal, arrival?: Arrival): Promise<void>;
}
