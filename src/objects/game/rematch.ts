import { MAX_PAST_FLEETS } from "../../computer/choose.ts";
import type { Fleet } from "../../domain/fleet/fleet.ts";
import { checkRematch } from "../../domain/game/decide.ts";
import { parseOpeningFleet } from "../../domain/game/deployment.ts";
import { boardAt, seatAt } from "../../domain/game/game.ts";
import { otherSeat, type SeatIndex } from "../../domain/game/seat.ts";
import { accept, refuse } from "../../domain/result.ts";
import { rematchSettings, type Settings } from "../../domain/rules/settings.ts";
import { withGame } from "../../protocol/json.ts";
import { MAX_REMATCH_OFFERS } from "../../protocol/limits.ts";
import type { CallResult, Failure } from "../../protocol/problems.ts";
import type { RematchChoice } from "../../protocol/requests.ts";
import type { GameReply } from "../../protocol/wire/games.ts";
import { callPlayer, callRoom, NO_SUCH_GAME, newGameId } from "../calls.ts";
import { gamesCounted, withinDailyGames } from "../daily-games.ts";
import type { Env } from "../env.ts";
import { type Caller, hasBlocked } from "./callers.ts";
import type { History } from "./history.ts";
import type { Body, NewGame, Opened, SeatTaker } from "./rpc.ts";

const TOO_MANY_OFFERS: Failure = refuse(
  "not_allowed",
  `${MAX_REMATCH_OFFERS} offers of a rematch have been called off. Make a new game.`,
);

/**
 * Sets the next game's id aside, seats the caller there, and only then announces it.
 * A failure at any point heals on the next call, and nobody is told of a game that does not exist.
 */
export async function offerRematch(
  caller: Caller<SeatIndex>,
  { fleet = "random", again }: RematchChoice,
  address: string | null,
): Body<GameReply> {
  const { stored, history, viewer: seat } = caller;
  const refusal = checkRematch(history.game);
  if (refusal) return refusal;
  const settings = rematchSettings(history.game.settings, stored.id);
  const choice = parseOpeningFleet(fleet, settings);
  if (!choice.ok) return choice;

  const last = history.game.rematch;
  const isRenewed = again && last !== null && (await isCalledOff(stored.env, last));
  if (stored.current() !== history) return NO_SUCH_GAME;
  if (history.nextGame === null || (isRenewed && history.nextGame === last)) {
    if (history.offers >= MAX_REMATCH_OFFERS) return TOO_MANY_OFFERS;
    stored.commit({ time: Date.now(), facts: [], nextGame: newGameId(stored.env) });
  }
  const nextGame = String(history.nextGame);
  // Only the offer starts a game. Accepting it is like joining one, which is not counted.
  const start = { address: history.game.rematch === nextGame ? null : address, games: gamesCounted(settings.rules) };
  const opened = await withinDailyGames(stored.env, { ...start, retry: nextGame }, () =>
    takeNextSeat(caller, nextGame, settings, fleet),
  );
  if (!opened.ok) return opened;

  // This game may have been deleted, or the rematch announced, during the call.
  if (stored.current() === history && history.game.rematch !== nextGame && history.nextGame === nextGame) {
    stored.commit({ time: Date.now(), facts: [{ type: "rematch", seat, game: nextGame }] });
    await notifyOfOffer(caller);
  }
  return accept(withGame({}, opened.value.game));
}

async function isCalledOff(env: Env, id: string): Promise<boolean> {
  const summary = await callRoom(env, id, "repeatable", (room) => room.summary(undefined));
  return summary.ok && summary.value.isCalledOff;
}

async function takeNextSeat(
  { stored, history, viewer: seat }: Caller<SeatIndex>,
  id: string,
  settings: Settings,
  fleet: unknown,
): Promise<CallResult<Opened>> {
  const { tokens, players } = history;
  const account = players[seat] ?? undefined;
  const taker: SeatTaker = {
    tokenHash: String(tokens[seat]),
    name: seatAt(history.game, seat).name,
    fleet,
    account,
    webhook: stored.webhooks.of(seat) ?? undefined,
    device: stored.notices.subscribers[seat].devices.at(0),
  };
  const newGame: NewGame = {
    settings,
    tokens,
    accounts: players.some(Boolean) ? players : undefined,
    pastFleets: fleetsToRemember(history),
    offerSeen: stored.presence.has(otherSeat(seat)) || undefined,
  };
  const start = history.game.rematch === id ? undefined : newGame;
  return account
    ? callPlayer(stored.env, account.handle, "repeatable", (player) => player.rematch(id, taker, start))
    : callRoom(stored.env, id, "repeatable", (next) => next.open([taker], start));
}

/** A seat's device is told of this game, where the offer can be accepted. A player's are told by the next game. */
async function notifyOfOffer({ stored, history, viewer: seat }: Caller<SeatIndex>): Promise<void> {
  const other = otherSeat(seat);
  if (!stored.notices.hasDevice(other) || stored.presence.has(other)) return;
  const blocked = await hasBlocked(stored.env, history.handleAt(other), history.handleAt(seat));
  if (!blocked.ok || blocked.value) return;
  stored.notices.notify(history.game, other, "challenge");
  void stored.context.sendPending();
}

/** The expert learns from the fleets that finished games have shown. In rated games it must be the same for everyone. */
function fleetsToRemember({ game, pastFleets }: History): readonly Fleet[] | undefined {
  if (game.settings.level !== "expert" || game.settings.rated) return undefined;
  return game.started ? [...pastFleets, boardAt(game, 0).fleet].slice(-MAX_PAST_FLEETS) : pastFleets;
}
