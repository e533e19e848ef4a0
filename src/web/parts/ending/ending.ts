// The part for a finished game: why it ended, the rematch, the replay and the review.

import type { GameView, HintReply, Shot } from "../../../client/index.ts";
import { outcomeOf } from "../../../domain/game/outcome.ts";
import { hasOwnRules } from "../../../domain/rules/presets.ts";
import { describeEnding, describeShot, nameOf } from "../../../domain/words/describe.ts";
import { defaultFleet } from "../../element/attributes.ts";
import { linkFor, replaceLink } from "../../element/page-address.ts";
import type { Phrase, Say } from "../../element/say.ts";
import type { Session } from "../../element/session.ts";
import { button, type Child, h, type Markup, PRIMARY, REPEATS } from "../../views/dom.ts";
import type { Frame } from "../../views/frame.ts";
import { type Status, sayOfSeat, sayWithName } from "../../views/status-box.ts";
import type { Analysis } from "./analysis.ts";
import { followRematch } from "./follow-rematch.ts";
import { describeOffer, rematchButtons } from "./rematch.ts";
import { isRevealed, rewind } from "./replay.ts";
import { scoreOf } from "./series-score.ts";

export { ENDING_SENTENCES as sentences } from "../../../domain/words/catalogue.ts";
export { ENDING_STRINGS as strings } from "../../element/strings.ts";
export { default as styles } from "./ending.css";
export { currentOfSeries } from "./follow-rematch.ts";
export { readRecord } from "./read-record.ts";

interface ReplayStep {
  readonly game: GameView;
  readonly shots: readonly Shot[];
  readonly odds?: HintReply & { readonly seat: number };
  readonly status: Status;
}

interface EndingView {
  readonly buttons: Child[];
  readonly replay: Child;
  /** Where the replay stands, unless that is at the result. */
  readonly moment?: ReplayStep;
  readonly review: Child;
}

/** A session is here from when its analysis is asked for. */
const analyses = new WeakMap<Session, Analysis | undefined>();

export function endingView(session: Session, frame: Frame): EndingView {
  const { game, shots, step } = session;
  const { say } = frame;
  const analysis = analysisOf(session);
  // If the rematch cannot be followed, the finished game is still worth showing.
  followRematch(session).catch(() => {});
  const hasReplay = shots.length > 0 && isRevealed(game);
  return {
    buttons: [...rematchButtons(session, frame), ...newGameButtons(session, frame)],
    replay: hasReplay && replayControls(session, frame),
    moment:
      hasReplay && step !== undefined && step <= shots.length
        ? replayStep(game, shots, step, analysis, say)
        : undefined,
    review: analysis && reviewView(game, analysis, say),
  };
}

/** Whoever found no opponent is offered the computer under the same rules. */
function newGameButtons({ game, saved }: Session, { say, stage, newGame }: Frame): Child[] {
  const { preset, reason, you, previous } = game;
  // The stored request is used, because after a reload the attributes may no longer ask for a quick match.
  const searchAgain = (): void => stage.search(saved.search && { ...saved.search, rated: game.rated || undefined });
  const playComputer = (): void => {
    const rules = hasOwnRules(game) ? { ...game.rules, turnSeconds: null } : undefined;
    const fleet = saved.fleet ?? defaultFleet(game);
    stage.run((signal) => stage.create({ preset, rules, fleet, opponent: "computer" }, signal));
  };
  const wasAlone = reason === "unmatched" && you !== null && !previous;
  return [
    saved.isSearch && game.seats.includes(null) ? button(say("end.searchAgain"), searchAgain, PRIMARY) : newGame,
    wasAlone && stage.mayCreate && button(say("end.playComputer"), playComputer),
  ];
}

export function scoreView(session: Session, say: Say): Child {
  const score = scoreOf(session);
  if (!score) return null;
  const { game } = session;
  const near = game.you ?? 0;
  const [name, other] = [near, 1 - near].map((seat) => nameOf(game, seat, say));
  const slots = { name, other, wins: score[near], losses: score[1 - near] };
  return h("p.score", { part: "score" }, say(game.you === null ? "score.theirs" : "score.yours", slots));
}

export function statusOf(session: Session, say: Say): Status {
  const { game } = session;
  return [resultOf(game, say), `${describeEnding(game, say)} ${describeOffer(session, say)}`];
}

function resultOf(game: GameView, say: Say): Child | Child[] {
  const outcome = outcomeOf(game);
  if (outcome?.kind === "draw") return say("result.draw");
  if (outcome?.kind !== "win") return say(game.reason === "unmatched" ? "result.unmatched" : "result.none");
  if (outcome.winner === game.you) return say("result.won");
  if (game.opponent === "none" && outcome.winner === 1) return say("result.over");
  return sayWithName(say, "result.winner", nameOf(game, outcome.winner, say));
}

/** It begins the analysis once the last event is here, and gives it from when it is ready. */
function analysisOf(session: Session): Analysis | undefined {
  const { game, events } = session;
  const has = (wanted: string): boolean => events.some(({ type }) => type === wanted);
  if (!analyses.has(session) && has("started") && has("finished")) {
    analyses.set(session, undefined);
    import("./analysis.ts")
      .then(async ({ analyse }) => {
        analyses.set(session, await analyse({ game, events }));
        session.host.changed();
      })
      // The result stands without its review, so this is not worth the visitor's attention.
      .catch((error) => console.warn("<battleship-game> could not review this game.", error));
  }
  return analyses.get(session);
}

function reviewView(game: GameView, { verdicts, fairPlay }: Analysis, say: Say): Markup {
  const words = (phrase: Phrase): string => say(phrase.key, phrase.slots);
  const lines = (game.you === 1 ? [1, 0] : [0, 1]).map((seat) => {
    const verdict = verdicts[seat].map(words).join(" ");
    return verdict && h("p", {}, sayOfSeat(say, "review", game, seat, { verdict }));
  });
  return h("div.review", { part: "review" }, lines, fairPlay && h("p.note", {}, words(fairPlay)));
}

function replayStep(
  finished: GameView,
  all: readonly Shot[],
  step: number,
  analysis: Analysis | undefined,
  say: Say,
): ReplayStep {
  const shots = all.slice(0, step);
  const { game, truth } = rewind(finished, shots);
  if (!truth) return { game, shots, status: [say("replay.start")] };
  const { seat } = truth;
  const { remark, ...odds } =
    analysis?.before(seat, shots.filter((shot) => shot.seat === seat).length - 1, say.cell) ?? {};
  return {
    game,
    shots,
    odds: remark && { ...(odds as HintReply), seat: 1 - seat },
    status: [
      sayOfSeat(say, "replay", game, seat, { shot: describeShot(truth, say) }),
      remark && say(remark.key, remark.slots),
    ],
  };
}

/** One step past the last shot is the result. */
function replayControls(session: Session, { say, stage }: Frame): Markup {
  const count = session.shots.length;
  const step = Math.min(session.step ?? Infinity, count + 1);
  const seek = (to: number): void => {
    // Once the replay has moved, `shot` leaves the address, so that the same link can lead to that shot again.
    if (linkFor(stage.element)?.shot !== undefined) replaceLink(stage.element, { id: session.game.id });
    session.change(() => (session.step = to <= count ? Math.max(0, to) : undefined));
  };
  const oninput = ({ target }: Event): void => seek(Number((target as HTMLInputElement).value));
  return h(
    "div",
    { class: step > count ? "replay" : "replay stepping" },
    button("‹", () => seek(step - 1), { ...REPEATS, "aria-label": say("replay.previous") }),
    h(
      "label.note",
      {},
      say(step > count ? "replay.title" : "replay.step", { step, count }),
      h("input", { type: "range", min: 0, max: count + 1, value: step, oninput }),
    ),
    button("›", () => seek(step + 1), { ...REPEATS, "aria-label": say("replay.next") }),
  );
}
