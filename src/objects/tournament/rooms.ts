// What a tournament asks of its games' rooms. Each call is safe to repeat.
import type { TournamentState } from "../../competition/tournament.ts";
import type { SeatedGame } from "../../competition/tournaments/games.ts";
import { accept } from "../../domain/result.ts";
import type { StoredSettings } from "../../domain/rules/settings.ts";
import { tokenFor } from "../../platform/secrets.ts";
import type { CallResult } from "../../protocol/problems.ts";
import { callPlayer, callRoom } from "../calls.ts";
import type { Env } from "../env.ts";
import type { SeatTaker } from "../game/rpc.ts";
import { claimFor } from "../new-game.ts";
import { unlessGone } from "../shared/outbox.ts";
import type { StoredTournament } from "./state.ts";

/** Opens the room of a game, with both sides seated. */
export async function openRoom(
  env: Env,
  tournamentId: string,
  state: StoredTournament,
  { id, entrants, first }: SeatedGame,
): Promise<CallResult<unknown>> {
  const { preset, rules } = state.tournament.settings;
  const pair = entrants.map((entrant) => state.tournament.entrants[entrant]);
  const { level } = pair[1];
  const settings: StoredSettings = {
    preset,
    rules,
    opponent: level ? "computer" : "human",
    level,
    first,
    seed: null,
    waitSeconds: null,
    tournament: tournamentId,
  };
  const takers: SeatTaker[] = [];
  for (const { player: handle, name } of pair) {
    if (handle === null) continue;
    // Asking first also means that no clock starts for a player who could not be told of the game just now.
    const asked = await callPlayer(env, handle, "repeatable", (player) => player.identity());
    if (!asked.ok && asked.code === "unavailable") return asked;
    const identity = { handle, bot: false, ...(asked.ok && asked.value), issuedAt: state.unopened[id] };
    takers.push(claimFor({ name, fleet: "later" }, seatToken(state, id, handle), identity));
  }
  return unlessGone(callRoom(env, id, "repeatable", (room) => room.open(takers, { settings })));
}

/** The handle of a player who has withdrawn from a knockout during this game. The next round should not wait for their clock. */
export function leaverIn({ settings, entrants }: TournamentState, game: SeatedGame): string | null {
  if (settings.format !== "knockout") return null;
  return game.entrants.map((entrant) => entrants[entrant]).find(({ withdrawn }) => withdrawn)?.player ?? null;
}

/** The room then sends its result, as after any other end. A refusal means that the game is over already. */
export async function concedeFor(
  env: Env,
  state: StoredTournament,
  id: string,
  handle: string,
): Promise<CallResult<unknown>> {
  const token = seatToken(state, id, handle);
  const conceded = await callRoom(env, id, "repeatable", (room) => room.act(token, { type: "concede" }));
  return conceded.ok || conceded.code === "unavailable" || conceded.code === "internal" ? conceded : accept(null);
}

function seatToken({ salt }: StoredTournament, game: string, handle: string): string {
  return tokenFor(`${game} ${handle}`, salt);
}
