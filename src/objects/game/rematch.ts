import { MAX_PAST_FLEETS } from "../../computer/choose.ts";
import type { Fleet } from "../../domain/fleet/fleet.ts";
import { checkRematch } from "../../domain/game/decide.ts";
import { parseOpeningFleet } from "../../domain/game/deployment.ts";
import { boardAt, seatAt } from "../../domain/game/game.ts";
import type { SeatIndex } from "../../domain/game/seat.ts";
import { accept } from "../../domain/result.ts";
import { rematchSettings } from "../../domain/rules/settings.ts";
import { withGame } from "../../protocol/json.ts";
import type { GameReply } from "../../protocol/wire.ts";
import { callPlayer, callRoom, newGameId } from "../calls.ts";
import type { Caller } from "./callers.ts";
import type { History } from "./history.ts";
import type { Body } from "./rpc.ts";

/**
 * Sets the next game's id aside, seats the caller there, and only then announces it.
 * A failure at any point heals on the next call, and nobody is told of a game that does not exist.
 */
export async function offerRematch(
  { stored, history, viewer: seat }: Caller<SeatIndex>,
  fleet: unknown = "random",
): Body<GameReply> {
  const refusal = checkRematch(history.game);
  if (refusal) return refusal;
  const settings = rematchSettings(history.game.settings, stored.id);
  const choice = parseOpeningFleet(fleet, settings);
  if (!choice.ok) return choice;

  const nextGame = history.nextGame ?? newGameId(stored.env);
  if (history.nextGame === null) stored.commit({ time: Date.now(), facts: [], nextGame });
  const { tokens, players: accounts } = history;
  const account = accounts[seat] ?? undefined;
  const { name } = seatAt(history.game, seat);
  const webhook = stored.webhooks.of(seat) ?? undefined;
  const taker = { tokenHash: String(tokens[seat]), name, fleet, account, webhook };
  const start =
    history.game.rematch === null
      ? {
          settings,
          tokens,
          accounts: accounts.some(Boolean) ? accounts : undefined,
          pastFleets: fleetsToRemember(history),
        }
      : undefined;
  const opened = await (account
    ? callPlayer(stored.env, account.handle, "repeatable", (player) => player.rematch(nextGame, taker, start))
    : callRoom(stored.env, nextGame, "repeatable", (next) => next.open([taker], start)));
  if (!opened.ok) return opened;

  // This game may have been deleted, or the rematch announced, during the call.
  if (stored.current() === history && history.game.rematch === null)
    stored.commit({ time: Date.now(), facts: [{ type: "rematch", seat, game: nextGame }] });
  return accept(withGame({}, opened.value.game));
}

/** The expert learns from the fleets that finished games have shown. In rated games it must be the same for everyone. */
function fleetsToRemember({ game, pastFleets }: History): readonly Fleet[] | undefined {
  if (game.settings.level !== "expert" || game.settings.rated) return undefined;
  return game.started ? [...pastFleets, boardAt(game, 0).fleet].slice(-MAX_PAST_FLEETS) : pastFleets;
}
