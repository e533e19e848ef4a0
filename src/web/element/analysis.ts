// Loaded only when it is needed, since it holds much of the computer: the checks after a game, and layouts for very tight boards.
import { oddsBefore, reviewGame } from "../../bot/review.ts";
import type { HintReply } from "../../client/index.ts";
import { nameOf } from "../../domain/format/commentary.ts";
import { plural } from "../../domain/format/text.ts";
import type { GameRecord, SeatReview } from "../../domain/game/record.ts";
import type { SeatIndex } from "../../domain/game/seat.ts";

export { verify } from "../../client/game/verify.ts";
export { randomFleet } from "../../domain/fleet/random-fleet.ts";

export interface Analysis {
  /** A sentence for each seat that fired. */
  readonly verdicts: readonly string[];
  /** The odds as they stood before one of a seat's shots, with the best cell, and a sentence on the shot. */
  before(seat: SeatIndex, shot: number): HintReply & { readonly remark: string };
}

/** Fewer shots than this say nothing of aim or luck. */
const TELLING_SHOTS = 5;

export function analyse(record: GameRecord): Analysis {
  const { game } = record;
  const { seats } = reviewGame(record);
  const verdicts = seats.flatMap((review, seat) =>
    review ? [`${seat === game.you ? "You" : nameOf(game, seat)}: ${verdictOn(review)}`] : [],
  );
  return {
    verdicts: game.you === 1 ? verdicts.reverse() : verdicts,
    before(seat, shot) {
      const { at, odds, best } = (seats[seat] as SeatReview).shots[shot];
      const rest = best.at === at ? ", and nothing was better" : `. The best was ${best.at}, at ${percent(best.odds)}`;
      return {
        at: best.at,
        odds: oddsBefore(record, seat, shot),
        remark: `${at} had a ${percent(odds)} chance${rest}.`,
      };
    },
  };
}

function verdictOn({ aim, luck, hits, expected, shots }: SeatReview): string {
  const tally = `${plural(hits, "hit")} where the odds promised ${expected.toFixed(1)}`;
  if (shots.length < TELLING_SHOTS) return `too few shots to judge, with ${tally}.`;
  const skill = aim >= 0.9 ? "sharp" : aim >= 0.75 ? "good" : aim >= 0.5 ? "fair" : "loose";
  // Luck is weighed against how much the hits would vary by chance.
  const surprise = luck / (Math.sqrt(shots.reduce((sum, { odds }) => sum + odds * (1 - odds), 0)) || 1);
  const fortune =
    Math.abs(surprise) < 0.5
      ? "neither lucky nor unlucky"
      : `${Math.abs(surprise) < 1.5 ? "a little" : "very"} ${luck > 0 ? "lucky" : "unlucky"}`;
  return `${skill} aim, with shots ${percent(aim)} as likely to hit as the best. And ${fortune}: ${tally}.`;
}

function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}
