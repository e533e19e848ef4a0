// `GamePicker` as the views and the parts see it. They use this interface because the picker imports them, and so they
// cannot import the picker.
import type { CreateRequest, GameRecord, GameView, MatchRequest } from "../../client/index.ts";
import type { Attributes } from "./attributes.ts";
import type { Target } from "./choice.ts";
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
  /** The seat's token, if the page has lent it. */
  readonly token?: string;
}

export interface Stage {
  /** An invite and a quick match wait for a click, because they commit the visitor to another person. */
  offer: { readonly game: GameView; join(name: string): void } | undefined;
  match: MatchRequest | undefined;
  error: Phrase | undefined;
  /** True once the server is known to let only key holders start games. */
  readonly isClosed: boolean;
  readonly mayCreate: boolean;
  readonly element: HTMLElement;
  readonly attributes: Attributes;
  readonly server: Server;
  readonly host: Host;
  /** Leaves what is on show for a new task. */
  run(task: Task): void;
  /** Runs the last task again. */
  retry(): void;
  /** Finds out whether the server is closed. */
  askServer(): Promise<void>;
  /** Makes a game, and shows it. */
  create(request: CreateRequest, signal: AbortSignal): Promise<void>;
  /** Starts a quick match. Without a request, it is the one that the attributes spell. */
  search(request?: MatchRequest): void;
  /** Reads a game, and shows it. */
  open(target: Target, signal: AbortSignal, arrival?: Arrival): Promise<void>;
  /** Shows a game that has just been made or joined. */
  enter(game: GameView, signal: AbortSignal, arrival?: Arrival): Promise<void>;
  /** Shows a game without following it, as for one that the server does not have. */
  showRecord(record: GameRecord, signal: AbortSignal): Promise<Session>;
}
