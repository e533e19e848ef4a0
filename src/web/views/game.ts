import type { GameView, HintReply, Shot } from "../../client/index.ts";
import { rewind, shotsIn } from "../element/replay.ts";
import { isStorageBlocked } from "../element/seat-storage.ts";
import type { Session } from "../element/session.ts";
import { boardView } from "./boards.ts";
import { button, type Child, h, type Markup, PRIMARY, REPEATS } from "./dom.ts";
import type { Exits } from "./exits.ts";
import { placingBoard, placingButtons, placingKeys, shipPicker } from "./placing.ts";
import { rematchButtons } from "./rematch.ts";
import { gameStatus } from "./status.ts";

export function gameView(session: Session, exits: Exits): Markup {
  const { game, editor, step, source, verdict, analysis } = session;
  const { status, you } = game;
  const allShots = shotsIn(session.events);
  const shots = allShots.slice(0, step);
  const isReplay = step !== undefined && step <= allShots.length;
  const last = isReplay ? shots.at(-1) : undefined;
  const review = last && analysis?.before(last.seat, shots.filter(({ seat }) => seat === last.seat).length - 1);
  const oddsOn = (seat: number): HintReply | undefined =>
    last ? (seat === last.seat ? undefined : review) : seat === you ? undefined : session.hint;
  const shown = isReplay ? rewind(game, shots) : game;
  const boards = editor
    ? [placingBoard(session, editor)]
    : seatsToDraw(game, allShots).map((seat) => boardView(session, shown, seat, shots, oddsOn(seat)));

  const isOver = status === "finished";
  const actions = !source ? [] : isOver ? endActions(session, exits) : playActions(session, exits);
  return h(
    "div",
    {
      class: `game boards-${boards.length}`,
      "data-busy": session.busy,
      onkeydown: editor && placingKeys(session, editor),
    },
    gameStatus(session, shots, isReplay, review?.remark),
    boards[0],
    boards[1],
    h(
      "div.panel",
      {},
      status === "waiting" && inviteView(session, exits),
      h(
        "div.actions",
        {},
        editor && placingButtons(session, editor),
        actions,
        !session.conceding && exits.goBack,
        h("slot", { name: "extra" }),
      ),
      isOver && allShots.length > 0 && replayView(session, allShots.length),
      editor && shipPicker(session, editor),
      !isOver &&
        you !== null &&
        isStorageBlocked() &&
        h("p.note", {}, "This browser is not saving anything, so a reload loses your seat."),
    ),
    (analysis || verdict) &&
      h(
        "div.review",
        { part: "review" },
        analysis?.verdicts.map((words) => h("p", {}, words)),
        verdict &&
          h(
            "p.note",
            {},
            verdict.ok
              ? "✓ Fair play: no ship moved, and every result was true."
              : `✗ The fair-play check failed. ${verdict.faults.join(" ")}`,
          ),
      ),
  );
}

/** The one to fire at comes first. Before play there is only your own to see. */
function seatsToDraw({ status, you, opponent, seats }: GameView, shots: readonly Shot[]): number[] {
  if (opponent === "none") return [1];
  if (status === "playing" || shots.length > 0 || (status === "finished" && seats.every((seat) => seat?.board)))
    return [1 - (you ?? 0), you ?? 0];
  return status === "finished" || you === null ? [] : [you];
}

function endActions(session: Session, exits: Exits): Child[] {
  const wasSearch = session.saved.isSearch && session.game.seats.includes(null);
  return [
    ...rematchButtons(session, exits),
    wasSearch ? button("Search again", exits.searchAgain, PRIMARY) : exits.newGame,
  ];
}

function playActions(session: Session, exits: Exits): Child[] {
  const { game, editor, salvo, saved } = session;
  const { you, status, rules, id } = game;
  const copyLink =
    game.opponent === "human" &&
    status !== "waiting" &&
    !editor &&
    copyButton(session, "Copy watch link", exits.linkTo({ id }));
  if (you === null) return [h("span.note", {}, "You are watching."), copyLink];
  // The way out comes first, where a second click or tap would land.
  if (session.conceding) {
    const concede = button("Really concede?", () => session.send((seat) => seat.concede()), { class: "warning" });
    return [button("Keep playing", () => session.change(() => {}), { key: "concede" }), concede];
  }

  const due = game.turn === you ? game.shotsDue : 0;
  const isLoaded = due > 0 && salvo.length === due;
  const fire = (): unknown => isLoaded && session.send((seat) => seat.salvo(salvo));
  const hint = (): unknown =>
    session.send(async (seat) => {
      session.hint = await seat.hint();
      return session;
    });
  const isPlaying = status === "playing";
  return [
    status === "waiting"
      ? button(saved.isSearch ? "Stop" : "Cancel", () => session.send((seat) => seat.cancel()))
      : button("Concede", () => session.change(() => (session.conceding = true)), { key: "concede" }),
    isPlaying && rules.hints && button("Hint", hint),
    isPlaying && rules.cheat && !game.cheated && button("Cheat", () => session.send((seat) => seat.cheat())),
    isPlaying &&
      rules.turn === "salvo" &&
      button(due ? `Fire ${salvo.length} of ${due}` : "Fire", fire, {
        key: "fire",
        class: "primary fire",
        "aria-disabled": !isLoaded,
      }),
    copyLink,
  ];
}

function inviteView(session: Session, exits: Exits): Child {
  const { id, challenge } = session.game;
  const { invite } = session.saved;
  if (!invite || challenge) return null;
  const link = exits.linkTo({ id, invite });
  const onfocus = ({ target }: Event): void => (target as HTMLInputElement).select();
  return h(
    "div.actions",
    {},
    h("label", {}, "Send this link to a friend", h("input", { readonly: true, value: link, onfocus })),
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

/** One step past the last shot is the result. */
function replayView(session: Session, total: number): Markup {
  const step = Math.min(session.step ?? Infinity, total + 1);
  const seek = (to: number): void => session.change(() => (session.step = to <= total ? Math.max(0, to) : undefined));
  const oninput = ({ target }: Event): void => seek(Number((target as HTMLInputElement).value));
  return h(
    "div.replay",
    {},
    button("‹", () => seek(step - 1), { ...REPEATS, "aria-label": "Previous shot" }),
    h(
      "label.note",
      {},
      step > total ? "Replay" : `Shot ${step} of ${total}`,
      h("input", { type: "range", min: 0, max: total + 1, value: step, oninput }),
    ),
    button("›", () => seek(step + 1), { ...REPEATS, "aria-label": "Next shot" }),
  );
}
