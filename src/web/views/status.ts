import type { GameView } from "../../client/index.ts";
import { describeEnding, describeRules, describeShot, nameOf } from "../../domain/commentary.ts";
import { plural } from "../../domain/text.ts";
import type { ShotEvent } from "../element/replay.ts";
import type { Session } from "../element/session.ts";
import { lastMove } from "./boards.ts";
import { type Child, h, type Markup } from "./dom.ts";
import { describePlacing } from "./placing.ts";

/** The live region: every result and every change of turn is announced from here. */
export function statusView(headline: string, detail: Child | readonly Child[], ...chips: Child[]): Markup {
  return h(
    "div.status",
    { part: "status" },
    chips,
    h("div", { role: "status" }, h("strong", {}, headline), h("p", {}, detail)),
  );
}

export function gameStatus(session: Session, game: GameView, shots: readonly ShotEvent[]): Markup {
  const shotsLeft = game.seats[0]?.shotsLeft ?? null;
  return statusView(
    headlineOf(session, game),
    session.notice || detailOf(session, game, shots),
    shotsLeft !== null && session.step === undefined && h("span.chip", {}, `${plural(shotsLeft, "shot")} left`),
    game.deadline && clock(Date.parse(game.deadline) - Date.now() - session.skew),
    !session.connected && h("span.chip.warning", { role: "alert" }, "Connection lost. Reconnecting…"),
  );
}

function headlineOf(session: Session, game: GameView): string {
  const { you, turn, winner } = game;
  if (session.editor) return "Place your fleet";
  if (game.status === "waiting") return "Waiting for an opponent…";
  if (game.status === "placing") return "Waiting for the fleets…";
  if (turn !== null && turn !== you) return `${nameOf(game, turn)} is aiming…`;
  if (turn !== null)
    return game.rules.turn === "salvo" ? `Your turn: pick ${plural(game.shotsDue, "cell")}` : "Your turn";
  if (winner === null) return "No result";
  if (winner === you) return "You win!";
  return game.opponent === "none" && winner === 1 ? "Game over" : `${nameOf(game, winner)} wins`;
}

function detailOf(session: Session, game: GameView, shots: readonly ShotEvent[]): Child | Child[] {
  if (session.editor) return describePlacing(session.editor);
  if (session.hint) return `Try ${session.hint.at}. The numbers are each cell’s chance of a hit, in %.`;
  if (game.status === "finished" && session.step === undefined) return describeEnding(game);
  const latest = shots.at(-1);
  if (!latest) return describeRules(game);
  return [1 - latest.seat, latest.seat].map((seat) => {
    const move = lastMove(shots, seat).map(describeShot).join("; ");
    return move && h("span", {}, h("bdi", {}, seat === game.you ? "You" : nameOf(game, seat)), `: ${move}. `);
  });
}

function clock(ms: number): Markup {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  const time =
    seconds < 7200
      ? `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`
      : `${Math.floor(seconds / 3600)} h`;
  return h("span", { class: seconds > 10 ? "chip" : "chip warning", role: "timer" }, `${time} left`);
}
