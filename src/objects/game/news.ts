// What a game tells its players, their ladder and its tournament.
import { type RatingChange, resultOf } from "../../competition/game-result.ts";
import type { RatedPreset } from "../../competition/level-ratings.ts";
import { mapSeats, type Pair, SEATS, type SeatIndex } from "../../domain/game/seat.ts";
import { accept } from "../../domain/result.ts";
import type { CallResult } from "../../protocol/problems.ts";
import { callLadder, callPlayer, callTournament } from "../calls.ts";
import type { Env } from "../env.ts";
import type { Rated } from "../ladder/rpc.ts";
import { allOf, unlessGone } from "../outbox.ts";
import type { History } from "./history.ts";
import type { GameNews } from "./rpc.ts";

/** `undefined` for a seat that is no player's, and is not meant for one. */
export function newsFor(history: History, id: string, seat: SeatIndex): GameNews | undefined {
  const { game, accounts, createdAt, readableInvite, nudgedAt, deleted } = history;
  const { challenge, tournament } = game.settings;
  if (!handleAt(history, seat)) return undefined;
  return {
    game: id,
    createdAt,
    status: deleted ? "finished" : game.status,
    seated: game.seats[seat] !== null,
    token: accounts[seat]?.token ?? null,
    invite: game.status === "waiting" ? readableInvite : null,
    challenged: seat === 0 ? challenge : null,
    inTournament: tournament !== null,
    nudgedAt: nudgedAt[seat],
  };
}

/** Tells everyone how the game stands. If any call fails, all are made again, which none of the receivers minds. */
export async function tell(env: Env, history: History, id: string): Promise<CallResult<unknown>> {
  const { game, statusSince, deleted } = history;
  const { tournament } = game.settings;
  const news = mapSeats((seat) => newsFor(history, id, seat));
  const handles = mapSeats((seat) => handleAt(history, seat));
  const rated = await rate(env, history, id);
  if (!rated.ok) return rated;
  const changes = mapSeats((seat): RatingChange | null => rated.value[seat]?.change ?? null);
  const result = resultOf(game, id, statusSince, changes);

  const calls = SEATS.flatMap((seat) => {
    const [handle, own] = [handles[seat], news[seat]];
    if (!handle || !own) return [];
    const whole: GameNews = { ...own, result: result ?? undefined, rating: rated.value[seat]?.rating };
    return [callPlayer(env, handle, "repeatable", (player) => player.hear(whole))];
  });
  const isOver = deleted || game.status === "finished";
  if (tournament && isOver) calls.push(callTournament(env, tournament, (object) => object.hear(id, result)));
  return allOf(calls.map(unlessGone));
}

async function rate(
  env: Env,
  { game, accounts, statusSince }: History,
  id: string,
): Promise<CallResult<Pair<Rated | null>>> {
  const { winner, settings } = game;
  if (!settings.rated || winner === null) return accept([null, null]);
  // A rated game is on a preset for two, and a seat without a player is the computer's.
  const preset = settings.preset as RatedPreset;
  const sides = mapSeats((seat) => {
    const account = accounts[seat];
    return account ? { handle: account.handle, bot: account.bot } : (settings.level ?? "medium");
  });
  return callLadder(env, preset, (ladder) => ladder.rate({ id, preset, finishedAt: statusSince, sides, winner }));
}

function handleAt({ accounts, game }: History, seat: SeatIndex): string | null {
  return accounts[seat]?.handle ?? (seat === 1 ? game.settings.challenge : null);
}
