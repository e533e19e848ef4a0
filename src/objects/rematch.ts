import { checkRematch } from "../domain/decide.ts";
import { parseOpeningFleet } from "../domain/deployment.ts";
import { seatAt } from "../domain/game.ts";
import { accept } from "../domain/result.ts";
import type { Pair, SeatIndex } from "../domain/seat.ts";
import { rematchSettings, type Settings } from "../domain/settings.ts";
import type { Env } from "../platform/env.ts";
import { callRoom, newGameId } from "../platform/stubs.ts";
import type { Outcome } from "../protocol/problems.ts";
import type { Player } from "../protocol/requests.ts";
import type { GameReply } from "../protocol/wire.ts";
import type { Room, Visit } from "./room.ts";
import { openGame, takeSeat } from "./seating.ts";

/** What one room hands to the next. */
export interface Handover {
  readonly settings: Settings;
  readonly tokens: Pair<string | null>;
  readonly seat: SeatIndex;
  readonly player: Player;
}

/**
 * Sets the next game's id aside, seats the caller there, and only then announces it.
 * A failure at any point heals on the next call, and nobody hears of a game that does not exist.
 */
export async function offerRematch(
  room: Room,
  env: Env,
  { ledger, viewer: seat }: Visit<SeatIndex>,
  fleet: unknown = "random",
): Promise<Outcome<string>> {
  const refusal = checkRematch(ledger.game);
  if (refusal) return refusal;
  const settings = rematchSettings(ledger.game.settings);
  const choice = parseOpeningFleet(fleet, settings);
  if (!choice.ok) return choice;

  const nextGame = ledger.nextGame ?? newGameId(env);
  if (ledger.nextGame === null) room.commit(ledger, { time: Date.now(), facts: [], nextGame });
  const player = { name: seatAt(ledger.game, seat).name, fleet };
  const handover: Handover = { settings, tokens: ledger.tokens, seat, player };
  const reply = await callRoom(env, nextGame, "repeatable", async (next) => next.continueFrom(handover));
  if (reply.ok && ledger.game.rematch === null && room.current() === ledger) {
    room.commit(ledger, { time: Date.now(), facts: [{ type: "rematch", seat, game: nextGame }] });
  }
  return reply;
}

/** Runs in the next room. Only a seat's first call changes anything. */
export function acceptHandover(room: Room, { settings, tokens, seat, player }: Handover): Outcome<GameReply> {
  const ledger = room.current();
  if (ledger && (ledger.game.seats[seat] || ledger.game.status === "finished")) {
    return accept({ game: room.view(ledger, seat) });
  }
  const game = ledger ? takeSeat(room, ledger, seat, player) : openGame(room, settings, seat, player, { tokens });
  return game.ok ? accept({ game: game.value }) : game;
}
