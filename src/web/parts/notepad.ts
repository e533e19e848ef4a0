// The part for rules that tell only a salvo's totals. As players do on paper, it numbers each cell with its salvo, lists
// what was told of each salvo, and lets a player pencil in what they have worked out.

import type { Shot } from "../../client/index.ts";
import { groupAsTold } from "../../domain/board/report.ts";
import { tellsTotals } from "../../domain/rules/traits.ts";
import { describeSalvo, nameOf } from "../../domain/words/describe.ts";
import type { Say } from "../element/say.ts";
import type { Session } from "../element/session.ts";
import { type Child, h, type Markup, REPEATS } from "../views/dom.ts";
import type { CellNote, CellNotes } from "../views/grid.ts";

export { NOTEPAD_STRINGS as strings } from "../element/strings.ts";
export { default as styles } from "./notepad.css";

/** The first shot of the salvo that the visitor has picked in the list. */
const picked = new WeakMap<Session, Shot | undefined>();

function salvosIn(shots: readonly Shot[]): Shot[][] {
  return groupAsTold(shots, { report: "salvo" });
}

/** What was told of each of one seat's salvos. */
export function describeSalvos(shots: readonly Shot[], say: Say): string[] {
  return salvosIn(shots).flatMap((salvo) => {
    const totals = salvo[salvo.length - 1].salvo;
    return totals ? describeSalvo(totals, say) : [];
  });
}

/** The notes on the cells of one seat's board, where `incoming` are the shots at it. */
export function notesOn(session: Session, seat: number, incoming: readonly Shot[], say: Say): CellNotes | undefined {
  const { rules, you, status } = session.game;
  if (!tellsTotals(rules)) return undefined;
  const mayPencil = you === 1 - seat && status === "playing";
  const { pencil = {} } = session.saved;
  const cycle = (at: string): void =>
    session.change(() =>
      session.save({ pencil: { ...pencil, [at]: !pencil[at] ? "hit" : pencil[at] === "hit" ? "miss" : undefined } }),
    );

  const notes = salvosIn(incoming).flatMap((salvo, index) =>
    salvo.map(({ at, result }): [string, CellNote] => {
      const isOpen = mayPencil && result === "unknown";
      const guess = isOpen ? pencil[at] : undefined;
      const guessed = guess ? [say(guess === "hit" ? "cell.pencilHit" : "cell.pencilMiss")] : [];
      const classes = ["numbered", guess && `pencil-${guess}`, picked.get(session) === salvo[0] && "of-salvo"];
      return [
        at,
        {
          text: String(index + 1),
          classes,
          words: [say("cell.salvo", { count: index + 1 }), ...guessed],
          props: isOpen ? { ...REPEATS, onclick: () => cycle(at) } : {},
        },
      ];
    }),
  );
  const byCell = new Map(notes);
  return (at) => byCell.get(at);
}

/** A player sees the list of their own salvos, and a spectator both lists. */
export function notepadView(session: Session, shots: readonly Shot[], say: Say): Child {
  const { game } = session;
  const shooters = (game.you === null ? [1, 0] : [game.you]).filter((seat) => shots.some((shot) => shot.seat === seat));
  if (!tellsTotals(game.rules) || shooters.length === 0) return null;

  const listOf = (seat: number): Markup => {
    const entries = salvosIn(shots.filter((shot) => shot.seat === seat)).map((salvo, index) => {
      const isPicked = picked.get(session) === salvo[0];
      const onclick = (): void => session.change(() => picked.set(session, isPicked ? undefined : salvo[0]));
      const [totals] = describeSalvos(salvo, say);
      const told = totals && say("notepad.entry", { cells: salvo.map(({ at }) => say.cell(at)).join(" "), totals });
      const props = { ...REPEATS, onclick, "aria-pressed": String(isPicked) };
      return told && h("button", props, h("b", {}, String(index + 1)), " ", h("span", {}, told));
    });
    const title = seat === game.you ? say("notepad.title") : nameOf(game, seat, say);
    return h("div", { role: "group", "aria-label": title }, h("bdi", {}, title), entries);
  };
  const isPlaying = game.you !== null && game.status === "playing";
  return h("div.notepad", { part: "notepad" }, shooters.map(listOf), isPlaying && h("p.note", {}, say("notepad.help")));
}
