// The part for every game that is not plain: one with salvos, help, a clock, shaped ships, land, hidden results and the
// like. A replay's odds are drawn by it too.
import type { Rules } from "../../../client/index.ts";
import type { BoardView } from "../../../domain/game/view.ts";
import { isLastRound } from "../../../domain/game/viewing.ts";
import { firesSalvos, hasOneForm, helpOffered } from "../../../domain/rules/traits.ts";
import type { Say } from "../../element/say.ts";
import type { Session } from "../../element/session.ts";
import { button, type Child, h, render } from "../../views/dom.ts";
import type { CellNotes } from "../../views/grid.ts";

export { VARIANT_SENTENCES as sentences } from "../../../domain/words/catalogue.ts";
export { VARIANT_STRINGS as strings } from "../../element/strings.ts";
export { shipArt, shipOn } from "../../views/ship-art.ts";
export { headNotes, oddsNotes } from "./cell-notes.ts";
export { default as styles } from "./variants.css";

interface Salvo {
  readonly cells: readonly string[];
  readonly notes: CellNotes;
  /** Picks a cell, or lets it go. One more than the salvo holds pushes out the oldest. */
  pick(at: string): void;
}

/** The picks are stored with the seat, so that they outlast a reload. They lapse once the seat has fired. */
export function salvoOf(session: Session): Salvo | undefined {
  const { rules, seats, you, shotsDue } = session.game;
  const seat = seats[Number(you)];
  if (!firesSalvos(rules) || !seat) return undefined;
  const after = seat.hits + seat.misses;
  const { picks } = session.saved;
  const cells = picks?.after === after ? picks.cells : [];
  return {
    cells,
    notes: (at) => ({ props: { "aria-selected": String(cells.includes(at)) } }),
    pick(at) {
      const next = cells.includes(at) ? cells.filter((other) => other !== at) : [...cells, at].slice(-shotsDue);
      session.change(() => session.save({ picks: { after, cells: next } }));
    },
  };
}

export function playButtons(session: Session, say: Say): Child[] {
  const { rules, cheated, turn, you, shotsDue } = session.game;
  const help = helpOffered(rules);
  const hint = (): unknown =>
    session.send(async (seat) => {
      session.hint = await seat.hint();
      return session;
    });
  const cells = salvoOf(session)?.cells;
  const count = turn === you ? shotsDue : 0;
  const isLoaded = count > 0 && cells?.length === count;
  const fire = ({ target }: Event): void => {
    if (!isLoaded) return;
    // The next salvo is picked on the board, so the keyboard goes back there.
    const game = (target as Element).closest(".game");
    game?.querySelector<HTMLElement>("[role=grid] [tabindex='0']")?.focus({ preventScroll: true });
    void session.send((seat) => seat.salvo(cells));
  };
  return [
    help.includes("hint") && button(say("hint"), hint),
    help.includes("cheat") && !cheated && button(say("cheat"), () => session.send((seat) => seat.cheat())),
    cells &&
      button(say(count ? "fireSalvo" : "fire", { picked: cells.length, count }), fire, {
        key: "fire",
        class: "primary fire",
        "aria-disabled": !isLoaded,
      }),
  ];
}

/** Where sinkings are not named but all ships are alike, the roster can still lose one for each. */
export function isCrossedOff(index: number, board: BoardView | null | undefined, rules: Rules): boolean {
  if (!board || !hasOneForm(rules) || board.ships.some(({ sunk }) => sunk)) return false;
  return index < board.ships.length - board.shipsLeft;
}

export function chips({ game, step }: Session, say: Say): Child[] {
  const count = game.seats[game.you ?? game.turn ?? 0]?.shotsLeft ?? null;
  return [
    isLastRound(game) && h("span.chip.warning", {}, say("lastRound")),
    count !== null && step === undefined && h("span.chip", {}, say("shotsLeft", { count })),
    game.deadline && h("span.chip", { role: "timer" }),
  ];
}

export function describeTimeLeft(seconds: number, say: Say): string {
  const hours = Math.floor(seconds / 3600);
  if (hours >= 72) return say("timeLeft", { time: say.duration(Math.floor(hours / 24) * 86_400) });
  if (hours >= 2) return say("hoursLeft", { count: hours });
  return say("timeLeft", { time: `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}` });
}

/** It touches the clock alone, so that a tick redraws nothing else. */
export function showTimeLeft(root: ShadowRoot, session: Session | undefined, say: Say): void {
  const timer = root.querySelector("[role=timer]");
  if (!timer || !session?.game.deadline) return;
  const seconds = Math.max(0, Math.ceil((Date.parse(session.game.deadline) - Date.now() - session.skew) / 1000));
  render(timer, [describeTimeLeft(seconds, say)]);
  timer.classList.toggle("warning", seconds <= 10);
}
