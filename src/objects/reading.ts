import { hintFor } from "../bot/hint.ts";
import { checkAid } from "../domain/decide.ts";
import { shotsBy } from "../domain/facts.ts";
import { boardAt } from "../domain/game.ts";
import { accept, refuse } from "../domain/result.ts";
import { otherSeat, type SeatIndex } from "../domain/seat.ts";
import { type BoardStyle, formatBoard } from "../domain/text-board.ts";
import { boardViewOf, type Viewer } from "../domain/view.ts";
import { NO_SUCH_GAME } from "../platform/stubs.ts";
import type { Outcome } from "../protocol/problems.ts";
import type { HintReply, ReadReply } from "../protocol/wire.ts";
import { streamOf } from "./game/dealer.ts";
import type { Room, Visit } from "./room.ts";
import { HOUSE_FULL } from "./sockets.ts";

export async function readGame(
  room: Room,
  visit: Visit<Viewer>,
  after?: number,
  wait = 0,
): Promise<Outcome<ReadReply>> {
  const { ledger, viewer } = visit;
  if (after !== undefined && wait > 0 && ledger.game.version <= after) {
    const news = room.polls.wait(viewer, after, wait);
    if (!news) return HOUSE_FULL;
    await news;
    if (!room.current()) return NO_SUCH_GAME;
  }
  return accept({ game: room.view(ledger, viewer), events: ledger.eventsAfter(after ?? ledger.game.version) });
}

export function drawBoard({ ledger, viewer }: Visit<Viewer>, seat: SeatIndex, style?: BoardStyle): Outcome<string> {
  const board = boardViewOf(ledger.game, seat, viewer);
  return board ? accept(formatBoard(board, style)) : refuse("not_found", `Seat ${seat} has no board.`);
}

export function giveHint(room: Room, { ledger: { game, facts }, viewer }: Visit<SeatIndex>): Outcome<HintReply> {
  const refusal = checkAid(game, "hints");
  if (refusal) return refusal;
  // Which ships were deployed is public, and under `partialFleet` it is not all of them.
  const ships = boardAt(game, otherSeat(viewer)).fleet.map(({ name, cells }) => ({ name, size: cells.length }));
  // Ties break the same way each time, so asking again gives the same hint.
  const random = streamOf(game.settings.seed ?? room.id, "hint");
  return accept(hintFor({ ...game.settings.rules, ships }, shotsBy(viewer, facts), random));
}
