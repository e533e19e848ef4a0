// The computer opponent, and the hints and reviews that share its reasoning. It sees only what was told of its shots.
//
// The files here are the ways in: choose.ts for one move, turn.ts for a whole turn on the server, placement.ts for its
// own fleet, hint.ts and review.ts for advice, par.ts for a puzzle's par, and wrecks.ts for where sunken ships lie.
// A move goes through these folders:
//
//   input/      checks what another program passes to this file. The server's own input needs no checks.
//   knowledge/  works out what follows plainly from the shots: which cells are untried, and where wrecks lie.
//               It also keeps each fleet's lists of places between moves.
//   straight/   finds the odds quickly, for straight ships whose hits and sinkings are all told.
//   general/    finds the odds under any rules, by sampling layouts that agree with all that was told.
//   odds/       has the form of answer and the budget of steps that those two share, and the advice of hints and reviews.
//   aim/        turns odds into shots for each level, and learns an opponent's habits.
import { checkedRandom, checkedRules } from "../domain/checked.ts";
import { quote } from "../domain/format/text.ts";
import type { GameRecord, Review } from "../domain/game/record.ts";
import { isWithin } from "../domain/input/guards.ts";
import { matchName } from "../domain/input/names.ts";
import type { StoredRules } from "../domain/rules/rules.ts";
import { LEVELS } from "../domain/rules/rules.ts";
import * as computer from "./choose.ts";
import { type ReportInput, readHistory } from "./input/read-history.ts";
import { readGrid, readPast } from "./input/read-optional.ts";
import * as reviews from "./review.ts";

export type { GameRecord, Review, ReviewedShot, SeatReview } from "../domain/game/record.ts";
export type { ReportInput } from "./input/read-history.ts";

export interface Situation extends Omit<computer.Situation, "rules" | "history"> {
  /** The fields that were added after the first release may be left out. */
  readonly rules: StoredRules;
  /** This shooter's own shots, in order. */
  readonly history: readonly ReportInput[];
}

/**
 * The computer's next move: `count` different untried cells, or as many as are left.
 * It is not given the enemy's fleet, so it cannot cheat. Input that cannot be read is an error that quotes it.
 * @example chooseShots({ rules, history: [], level: "expert", count: 1, random: Math.random }); // ["E5"]
 */
export function chooseShots(situation: Situation): string[] {
  const { count } = situation;
  const level = matchName(situation.level, LEVELS);
  if (!level) throw new RangeError(`The level must be one of ${LEVELS.join(", ")}, not ${quote(situation.level)}.`);
  if (!isWithin(count, 0, Number.MAX_SAFE_INTEGER))
    throw new RangeError(`"count" must be a whole number of shots, not ${quote(count)}.`);
  const rules = checkedRules(situation.rules);
  const history = readHistory(situation.history, rules);
  const [grid, past] = [readGrid(situation.grid, rules), readPast(situation.past, rules)];
  return computer.chooseShots({ rules, history, level, count, random: checkedRandom(situation.random), grid, past });
}

/**
 * How well each seat of a finished game aimed, and how lucky it was. It takes the game with all of its events.
 * @example const { seats } = reviewGame(await seat.read({ after: 0 })); // [{ aim: 0.86, luck: 1.8, … }, …]
 */
export function reviewGame(record: GameRecord): Review {
  if (!Array.isArray(record?.events) || !Array.isArray(record.game?.seats))
    throw new TypeError(`${quote(record)} is not a game's record, which is {game, events}.`);
  const { game, events } = record;
  if (events.length < game.version || events.some(({ seq }, index) => seq !== index + 1))
    throw new RangeError("Some events are missing. Read the game with after=0.");
  if (game.status !== "finished" || !events.some(({ type }) => type === "started"))
    throw new RangeError("Only a finished game in which play started has a review.");
  const rules = checkedRules(game.rules);
  return reviews.reviewGame({ game: { ...game, rules }, events }, (shots) => readHistory(shots, rules));
}
