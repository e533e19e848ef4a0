// The review and the fair-play check of a finished game. It is loaded only then, since it holds much of the computer.

import { verify } from "../../../client/game/verify.ts";
import type { GameRecord, HintReply, Review, SeatReview } from "../../../client/index.ts";
import { oddsBefore, reviewInSteps } from "../../../computer/review.ts";
import type { SeatIndex } from "../../../domain/game/seat.ts";
import type { Phrase } from "../../element/say.ts";
import { isRevealed } from "./replay.ts";

export interface Analysis {
  /** For each seat, the sentences on its shooting. A seat that fired nothing has none. */
  readonly verdicts: readonly (readonly Phrase[])[];
  /** It is missing while a fleet is still secret. */
  readonly fairPlay?: Phrase;
  /** The odds as they stood before one of a seat's shots, with the best cell, and a sentence on the shot. */
  before(seat: SeatIndex, shot: number, showCell: (at: string) => string): HintReply & { readonly remark: Phrase };
}

/** Fewer shots than this say nothing of aim or luck. */
const TELLING_SHOTS = 5;
const SLICE_MS = 40;

export async function analyse(record: GameRecord): Promise<Analysis> {
  const { seats } = await reviewWithPauses(record);
  const check = isRevealed(record.game) ? await verify(record) : undefined;
  const hasCheated = (seat: number): boolean =>
    record.events.some((event) => event.type === "cheated" && event.seat === seat);
  return {
    verdicts: seats.map((review, seat) =>
      !review ? [] : hasCheated(seat) ? [{ key: "review.cheated" }] : verdictOn(review),
    ),
    fairPlay: check && {
      key: check.ok ? "review.honest" : "review.dishonest",
      slots: { message: check.faults.join(" ") },
    },
    before(seat, shot, showCell) {
      const { at, odds, best } = (seats[seat] as SeatReview).shots[shot];
      const slots = { at: showCell(at), odds: percent(odds), best: showCell(best.at), bestOdds: percent(best.odds) };
      // Where ships have heads, the best shot is not always the likeliest hit.
      const better = best.odds > odds ? "replay.better" : "replay.wiser";
      return {
        at: best.at,
        odds: oddsBefore(record, seat, shot),
        remark: { key: best.at === at ? "replay.best" : better, slots },
      };
    },
  };
}

/** The largest games take seconds to review, and the page must go on answering meanwhile. */
async function reviewWithPauses(record: GameRecord): Promise<Review> {
  const steps = reviewInSteps(record);
  let lastPause = performance.now();
  for (let step = steps.next(); ; step = steps.next()) {
    if (step.done) return step.value;
    if (performance.now() - lastPause < SLICE_MS) continue;
    await new Promise((resume) => setTimeout(resume));
    lastPause = performance.now();
  }
}

function verdictOn({ aim, luck, hits, expected, shots, choices }: SeatReview): Phrase[] {
  const tally: Phrase = { key: "review.hits", slots: { count: hits, expected: Math.round(expected * 10) / 10 } };
  if (shots.length < TELLING_SHOTS) return [{ key: "review.short" }, tally];
  const skill = aim >= 0.9 ? "sharp" : aim >= 0.75 ? "good" : aim >= 0.5 ? "fair" : "loose";
  // Luck is weighed against how much the hits would vary by chance.
  const surprise = Math.abs(luck) / (Math.sqrt(shots.reduce((sum, { odds }) => sum + odds * (1 - odds), 0)) || 1);
  const [little, much] = luck > 0 ? (["lucky", "veryLucky"] as const) : (["unlucky", "veryUnlucky"] as const);
  const fortune = surprise < 0.5 ? "even" : surprise < 1.5 ? little : much;
  const verdict: Phrase = {
    key: `review.${choices < TELLING_SHOTS ? "noChoice" : skill}`,
    slots: { aim: percent(aim) },
  };
  return [verdict, { key: `review.${fortune}` }, tally];
}

function percent(share: number): number {
  return Math.round(share * 100);
}
