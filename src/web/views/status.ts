import type { GameView, Shot } from "../../client/index.ts";
import { describeEnding, describeRules, describeShot, nameOf } from "../../domain/format/commentary.ts";
import { plural } from "../../domain/format/text.ts";
import { lastMove } from "../element/replay.ts";
import type { Session } from "../element/session.ts";
import { type Child, h, type Markup, render } from "./dom.ts";
import { describePlacing } from "./placing.ts";
import { describeOffer } from "./rematch.ts";

/** The live region: every result and every change of turn is announced from here. Its height is fixed, so boards stay put. */
export function statusView(headline: string, detail: Child | readonly Child[], ...chips: Child[]): Markup {
  return h(
    "div.status",
    { part: "status" },
    h("div", { role: "status" }, h("strong", {}, headline), h("p", { tabindex: 0 }, detail)),
    h("div.chips", {}, chips),
  );
}

/** `remark` is the review's, on the shot that a replay is at. */
export function gameStatus(session: Session, shots: readonly Shot[], isReplay: boolean, remark?: string): Markup {
  const { game, outage, notice } = session;
  const shotsLeft = game.seats[0]?.shotsLeft ?? null;
  const last = shots.at(-1);
  const [headline, detail] = isReplay
    ? [last ? `${whoIs(game, last.seat)}: ${describeShot(last)}` : "Before the first shot", remark]
    : [headlineOf(session), detailOf(session, shots)];
  return statusView(
    headline,
    outage || notice || detail,
    shotsLeft !== null && !isReplay && h("span.chip", {}, `${plural(shotsLeft, "shot")} left`),
    game.deadline && h("span.chip", { role: "timer" }),
  );
}

/** It touches the clock alone, so that a tick redraws nothing else. */
export function showTimeLeft(root: ShadowRoot, session: Session | undefined): void {
  const timer = root.querySelector("[role=timer]");
  if (!timer || !session?.game.deadline) return;
  const seconds = Math.max(0, Math.ceil((Date.parse(session.game.deadline) - Date.now() - session.skew) / 1000));
  const time =
    seconds < 7200
      ? `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`
      : `${Math.floor(seconds / 3600)} h`;
  render(timer, [`${time} left`]);
  timer.classList.toggle("warning", seconds <= 10);
}

function whoIs(game: GameView, seat: number): string {
  return seat === game.you ? "You" : nameOf(game, seat);
}

function headlineOf({ game, editor, saved }: Session): string {
  const { you, turn, winner, status } = game;
  if (status === "waiting" && saved.isSearch) return "Finding an opponent…";
  if (editor) return "Place your fleet";
  if (status === "waiting") return `Waiting for ${game.challenge ?? "an opponent"}…`;
  if (status === "placing") return you === null ? "Fleets are being placed…" : `${nameOf(game, 1 - you)} is placing…`;
  if (turn !== null && turn !== you) return `${nameOf(game, turn)} is aiming…`;
  if (turn !== null)
    return game.rules.turn === "salvo" ? `Your turn: pick ${plural(game.shotsDue, "cell")}` : "Your turn";
  if (winner === null) return game.reason === "unmatched" ? "Nobody came" : "Called off";
  if (winner === you) return "You win!";
  return game.opponent === "none" && winner === 1 ? "Game over" : `${nameOf(game, winner)} wins`;
}

function detailOf(session: Session, shots: readonly Shot[]): Child | Child[] {
  const { game, editor, hint } = session;
  const { you, status } = game;
  if (editor) {
    const hasCompany = status === "placing" && game.opponent === "human" && you !== null;
    return `${hasCompany ? `${nameOf(game, 1 - you)} is here. ` : ""}${describePlacing(editor)}`;
  }
  if (hint) return `Try ${hint.at}. The numbers are each cell’s chance of a hit, in %.`;
  if (status === "finished") return `${describeEnding(game)} ${describeOffer(session)}`;
  if (status === "waiting" && you === null)
    return "This link is for watching, and is not the invite. To play, ask the host for that.";
  const latest = shots.at(-1);
  if (!latest) return describeRules(game);
  return [1 - latest.seat, latest.seat].map((seat) => {
    const move = lastMove(game, shots, seat).map(describeShot).join("; ");
    return move && h("span", {}, h("bdi", {}, whoIs(game, seat)), `: ${move}. `);
  });
}
