import type { GameView } from "../../client/index.ts";
import { rewind, shotsIn } from "../element/replay.ts";
import type { Session } from "../element/session.ts";
import { boardsView } from "./boards.ts";
import { button, type Child, h, type Markup } from "./dom.ts";
import { placingView } from "./placing.ts";
import { gameStatus } from "./status.ts";

/** What leads out of this game, which is the element's business. */
export interface Exits {
  /** Only while there is a seat to fill. */
  readonly inviteLink: string | undefined;
  readonly watchLink: string;
  readonly newGame: Markup;
  rematch(): Promise<undefined>;
  declineRematch(id: string): Promise<undefined>;
}

export function gameView(session: Session, game: GameView, exits: Exits): Child[] {
  const allShots = shotsIn(session.events);
  const shots = allShots.slice(0, session.step);
  const shown = session.step === undefined ? game : rewind(game, shots);
  const finished = game.status === "finished";
  const { verdict } = session;
  return [
    gameStatus(session, game, shots),
    exits.inviteLink && inviteView(session, exits.inviteLink),
    finished &&
      h(
        "div.actions",
        {},
        rematchButtons(session, game, exits),
        exits.newGame,
        allShots.length > 0 && replayView(session, allShots.length),
      ),
    game.rules.turn === "salvo" &&
      game.status === "playing" &&
      game.you !== null &&
      h("div.actions", {}, salvoButton(session, game)),
    session.editor ? placingView(session, session.editor) : boardsView(session, shown, shots),
    finished
      ? verdict &&
        h(
          "p.note.verdict",
          {},
          verdict.ok
            ? "✓ Fair play: no ship moved, and every result was true."
            : `✗ The fair-play check failed. ${verdict.faults.join(" ")}`,
        )
      : h(
          "div.actions.footer",
          {},
          playButtons(session, game),
          game.opponent === "human" && copyButton(session, "Copy watch link", exits.watchLink),
        ),
  ];
}

function inviteView(session: Session, link: string): Markup {
  const select = ({ target }: Event): void => (target as HTMLInputElement).select();
  return h(
    "div.actions.invite",
    {},
    h("label", {}, "Send this link to a friend", h("input", { readonly: true, value: link, onfocus: select })),
    copyButton(session, "Copy invite", link),
  );
}

function copyButton(session: Session, label: string, link: string): Markup {
  return button(label, async () => {
    const copy = async (): Promise<void> => navigator.clipboard.writeText(link);
    const notice = await copy().then(
      () => "Link copied.",
      () => `Copy this link: ${link}`,
    );
    session.change(() => (session.notice = notice));
  });
}

function salvoButton(session: Session, game: GameView): Markup {
  const { salvo } = session;
  const due = game.turn === game.you ? game.shotsDue : 0;
  const props = { key: "salvo", class: "primary", "aria-disabled": !due || salvo.length < due };
  return button(
    due ? `Fire ${salvo.length} of ${due}` : "Fire",
    () => session.send((seat) => seat.salvo(salvo)),
    props,
  );
}

function playButtons(session: Session, { you, status, rules, cheated }: GameView): Child[] {
  if (you === null) return [h("span.note", {}, "You are watching.")];
  const playing = status === "playing";
  const hint = (): Promise<void> =>
    session.send(async (seat) => {
      session.hint = await seat.hint();
      return undefined;
    });
  const concede = (): unknown =>
    session.conceding ? session.send((seat) => seat.concede()) : session.change(() => (session.conceding = true));
  return [
    playing && rules.hints && button("Hint", hint),
    playing && rules.cheat && !cheated && button("Cheat", () => session.send((seat) => seat.cheat())),
    button(session.conceding ? "Really concede?" : "Concede", concede, {
      key: "concede",
      class: session.conceding && "warning",
    }),
  ];
}

function rematchButtons(session: Session, { you, seats, rematch, opponent }: GameView, exits: Exits): Child[] {
  const go = (label: string): Markup => button(label, () => session.send(exits.rematch), { class: "primary" });
  if (you === null) return [rematch && go("Watch the rematch")];
  if (seats.includes(null)) return [];
  const offered = session.events.some((event) => event.type === "rematch" && event.seat !== you);
  if (!offered || !rematch) return [go(opponent === "none" ? "Play again" : "Rematch")];
  return [
    h("span", { role: "alert" }, "A rematch is offered."),
    go("Accept rematch"),
    button("Decline", () => session.send(() => exits.declineRematch(rematch))),
  ];
}

function replayView(session: Session, total: number): Markup {
  const step = session.step ?? total;
  const seek = (to: number): void => session.change(() => (session.step = to < total ? Math.max(0, to) : undefined));
  const oninput = ({ target }: Event): void => seek(Number((target as HTMLInputElement).value));
  return h(
    "div.replay",
    {},
    button("‹", () => seek(step - 1), { "aria-label": "Previous shot" }),
    h(
      "label.note",
      {},
      `Replay: shot ${step} of ${total}`,
      h("input", { type: "range", min: 0, max: total, value: step, oninput }),
    ),
    button("›", () => seek(step + 1), { "aria-label": "Next shot" }),
  );
}
