import { hintFor, rulesAgainst } from "../../computer/hint.ts";
import { reviewInSteps } from "../../computer/review.ts";
import { formatPngBoard } from "../../domain/format/png-board.ts";
import { formatBoard } from "../../domain/format/text-board.ts";
import { checkAid } from "../../domain/game/decide.ts";
import { shotsBy } from "../../domain/game/facts.ts";
import type { Review } from "../../domain/game/record.ts";
import { otherSeat, type SeatIndex } from "../../domain/game/seat.ts";
import { boardViewOf, viewOf } from "../../domain/game/view.ts";
import { accept, refuse } from "../../domain/result.ts";
import { digest, randomFrom } from "../../platform/secrets.ts";
import { type Json, toJson } from "../../protocol/json.ts";
import type { CallResult } from "../../protocol/problems.ts";
import type { HintReply, ReadReply } from "../../protocol/wire/games.ts";
import { NO_SUCH_GAME } from "../calls.ts";
import type { Caller } from "./callers.ts";
import type { History } from "./history.ts";
import type { BoardRequest, Cacheable, Drawing, GameSummary } from "./rpc.ts";
import type { StoredGame } from "./stored-game.ts";

/** For a while after the end, phrases and a rematch are still to be expected. */
const SETTLES_AFTER_MS = 600_000;

/** Those who ask for a review while it is being worked out wait for the same one. */
const reviewsUnderWay = new WeakMap<History, Promise<CallResult<Json<Review>>>>();

export function summarize(stored: StoredGame, token: string | undefined): CallResult<GameSummary> {
  // Settling the clock can end the game, and the caller may be any of the objects that are told of that.
  const history = stored.context.outbox.withoutCalling(
    () => true,
    () => stored.current(),
  );
  if (!history) return NO_SUCH_GAME;
  const viewer = token === undefined ? undefined : history.seatOf(digest(token));
  const { status, seats } = history.game;
  const isCalledOff = status === "finished" && seats.includes(null);
  return accept({ status, isCalledOff, game: stored.view(history, viewer ?? null) });
}

export function readRecord({ stored, history }: Caller): CallResult<Cacheable<Json<ReadReply>>> {
  const isSettled = history.game.status === "finished" && Date.now() >= history.changedAt + SETTLES_AFTER_MS;
  return accept({ content: stored.reply(history, null, 0), isSettled });
}

export async function drawBoard(
  { history, viewer }: Caller,
  seat: SeatIndex,
  { style, labels, version = history.game.version }: BoardRequest,
): Promise<CallResult<Cacheable<Drawing>>> {
  if (version > history.game.version)
    return refuse("not_found", `The game has no version ${version} yet. It is at ${history.game.version}.`);
  const game = history.gameAt(version);
  const board = boardViewOf(game, seat, viewer, Date.now());
  if (!board) return refuse("not_found", `Seat ${seat} has no board at version ${version}.`);
  const isSettled = history.game.status === "finished";
  const { land } = game.settings.rules;
  const content = style === "png" ? await formatPngBoard(board, land) : formatBoard(board, style, { labels, land });
  return accept({ content, isSettled });
}

export function giveHint({ stored, history: { game, facts }, viewer }: Caller<SeatIndex>): CallResult<Json<HintReply>> {
  const refusal = checkAid(game, "hints");
  if (refusal) return refusal;
  const seen = viewOf(game, null, stored.id, Date.now());
  // Ties break the same way each time, so asking again gives the same hint.
  const random = randomFrom(game.settings.seed ?? stored.id, "hint");
  const grid = seen.seats[otherSeat(viewer)]?.board?.grid;
  return accept(toJson(hintFor(rulesAgainst(seen, viewer), shotsBy(viewer, facts), random, grid)));
}

/** A review is worked out once and kept. Its row has no facts, and a row without facts does not lengthen the game's life. */
export async function giveReview({ stored, history }: Caller): Promise<CallResult<Json<Review>>> {
  const { game, review } = history;
  if (game.status !== "finished" || !game.started)
    return refuse("wrong_phase", "Only a finished game in which play started has a review.");
  // One that was kept before reviews counted choices is worked out afresh.
  if (review?.seats.every((seat) => seat === null || "choices" in seat)) return accept(toJson(review));
  const underWay = reviewsUnderWay.get(history) ?? workOutReview(stored, history);
  reviewsUnderWay.set(history, underWay);
  return underWay.finally(() => reviewsUnderWay.delete(history));
}

/** It pauses after each step, since the objects of one process share a thread, and the largest review takes seconds. */
async function workOutReview(stored: StoredGame, history: History): Promise<CallResult<Json<Review>>> {
  const game = viewOf(history.game, null, stored.id, Date.now());
  const steps = reviewInSteps({ game, events: history.eventsAfter(0) });
  while (stored.current() === history) {
    const step = steps.next();
    if (step.done) {
      stored.commit({ time: Date.now(), facts: [], review: step.value });
      return accept(toJson(step.value));
    }
    await scheduler.wait(1);
  }
  return NO_SUCH_GAME;
}
