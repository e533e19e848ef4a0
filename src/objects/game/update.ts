import type { GameEvent } from "../../domain/game/facts.ts";
import type { Game } from "../../domain/game/game.ts";
import { isLean, nextFieldsOf } from "../../domain/game/lean.ts";
import { type Viewer, viewOf } from "../../domain/game/view.ts";
import type { FireReply } from "../../protocol/wire/games.ts";

/** One change of a game, as its sockets are told of it. Its events are serialized once, however many are told. */
export class Update {
  readonly events: readonly GameEvent[];
  readonly before: Game;
  readonly after: Game;
  readonly #id: string;
  readonly #eventsJson: string;
  #nextJson: string | undefined;

  constructor(id: string, before: Game, after: Game, events: readonly GameEvent[]) {
    this.events = events;
    this.#id = id;
    this.before = before;
    this.after = after;
    this.#eventsJson = JSON.stringify(events);
  }

  /** The `update` message for a follower. */
  message(viewer: Viewer, lean: boolean): string {
    return `{"type":"update",${this.#fields(viewer, lean)}}`;
  }

  /** The `result` message, which the command's sender gets in its place. */
  result(viewer: Viewer, lean: boolean, id: unknown, { shots, replies }: Partial<FireReply>): string {
    const head = JSON.stringify({ type: "result", id, shots, replies });
    return `${head.slice(0, -1)},${this.#fields(viewer, lean)}}`;
  }

  #fields(viewer: Viewer, lean: boolean): string {
    if (!lean || !isLean(this.before, this.after, this.events, viewer))
      return `"events":${this.#eventsJson},"game":${JSON.stringify(viewOf(this.after, viewer, this.#id, Date.now()))}`;
    this.#nextJson ??= JSON.stringify(nextFieldsOf(this.after, Date.now()));
    return `"events":${this.#eventsJson},"next":${this.#nextJson}`;
  }
}
