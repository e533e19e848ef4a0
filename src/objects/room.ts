import { decideTimeout } from "../domain/decide.ts";
import { accept, refuse } from "../domain/result.ts";
import type { SeatIndex } from "../domain/seat.ts";
import { type GameView, type Viewer, viewOf } from "../domain/view.ts";
import type { Env } from "../platform/env.ts";
import { operatorSettings } from "../platform/operator.ts";
import { NO_SUCH_GAME } from "../platform/stubs.ts";
import { CLOSE_DELETED } from "../protocol/messages.ts";
import type { Failure, Outcome } from "../protocol/problems.ts";
import type { Action } from "../protocol/requests.ts";
import type { ServerMessage } from "../protocol/wire.ts";
import { type Exchange, exchangeOf, planAction } from "./commands.ts";
import type { Entry } from "./game/log.ts";
import type { Ledger } from "./ledger.ts";
import { Polls } from "./polls.ts";
import { Sockets } from "./sockets.ts";
import { Store } from "./store.ts";

export const NO_TOKEN: Failure = refuse(
  "unauthorized",
  "This needs a seat. Send its token as Authorization: Bearer TOKEN.",
);
const WRONG_TOKEN: Failure = refuse("unauthorized", "This token holds no seat in this game.");

export interface Visit<Who extends Viewer> {
  readonly ledger: Ledger;
  readonly viewer: Who;
}

/** One game and those who follow it. Nothing here awaits between a read and its write, so commands cannot interleave. */
export class Room {
  readonly id: string;
  readonly sockets: Sockets;
  readonly polls = new Polls();
  readonly #store: Store;

  constructor(state: DurableObjectState, env: Env) {
    this.id = state.id.toString();
    this.sockets = new Sockets(state);
    this.#store = new Store(state.storage, () => operatorSettings(env).retentionMs);
  }

  /** The game as of now. The alarm can be late, so every caller settles the clock first. */
  current(): Ledger | null {
    const ledger = this.#store.load();
    if (!ledger) return null;
    const time = Date.now();
    const facts = decideTimeout(ledger.game, time);
    if (facts.length > 0) this.commit(ledger, { time, facts });
    return ledger;
  }

  visit(token: string | undefined): Outcome<Visit<Viewer>> {
    const ledger = this.current();
    if (!ledger) return NO_SUCH_GAME;
    const viewer = token === undefined ? null : ledger.seatOf(token);
    return viewer === undefined ? WRONG_TOKEN : accept({ ledger, viewer });
  }

  visitSeat(token: string | undefined): Outcome<Visit<SeatIndex>> {
    const visit = this.visit(token);
    if (!visit.ok) return visit;
    const { ledger, viewer } = visit.value;
    return viewer === null ? NO_TOKEN : accept({ ledger, viewer });
  }

  start(entry: Entry): Ledger {
    return this.#store.start(entry);
  }

  /** The one path for HTTP and sockets. `sender` gets its own result, so it is left out of the update. */
  act({ ledger, viewer }: Visit<SeatIndex>, action: Action, key?: string, sender?: WebSocket): Outcome<Exchange> {
    const plan = planAction(ledger, viewer, action, key);
    if (!plan.ok) return plan;
    if (plan.value.entry) this.commit(ledger, plan.value.entry, sender);
    return accept(exchangeOf(action, viewer, plan.value.facts));
  }

  commit(ledger: Ledger, entry: Entry, sender?: WebSocket): void {
    const { version } = ledger.game;
    this.#store.append(ledger, entry);
    if (entry.facts.length === 0) return;
    this.sockets.broadcast((viewer) => this.update(ledger, viewer, version), sender);
    this.polls.announce(ledger.game.version);
  }

  view({ game }: Ledger, viewer: Viewer): GameView {
    return viewOf(game, viewer, this.id, Date.now());
  }

  update(ledger: Ledger, viewer: Viewer, after: number): string {
    const message: ServerMessage = {
      type: "update",
      events: ledger.eventsAfter(after),
      game: this.view(ledger, viewer),
    };
    return JSON.stringify(message);
  }

  async ring(): Promise<void> {
    const ledger = this.current();
    if (!ledger) return;
    if (Date.now() < this.#store.dueAt(ledger)) return this.#store.arm(ledger);
    await this.#store.erase();
    this.sockets.closeAll(CLOSE_DELETED, "Game deleted");
    this.polls.announce(Number.POSITIVE_INFINITY);
  }
}
