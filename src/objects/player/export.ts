import { accept } from "../../domain/result.ts";
import { toJson } from "../../protocol/json.ts";
import type { MyGamesReply, PlayerExport } from "../../protocol/wire/players.ts";
import type { Body } from "../game/rpc.ts";
import { listGames } from "./games.ts";
import { profileOf } from "./keys.ts";
import type { PlayerStore } from "./player-store.ts";
import type { PlayerState } from "./state.ts";
import { listTournaments } from "./tournaments.ts";

/** People pass such a file around, so it is built from an allow-list, and holds nothing that opens anything. */
export async function exportPlayer(store: PlayerStore, player: PlayerState): Body<PlayerExport> {
  const [listed, tournaments] = await Promise.all([listGames(store, player), listTournaments(store, player)]);
  if (!listed.ok) return listed;
  if (!tournaments.ok) return tournaments;
  const { games }: MyGamesReply = JSON.parse(listed.value);
  return accept(
    toJson<PlayerExport>({
      player: profileOf(player),
      results: store.results.all(),
      games: games.map(({ game }) => game),
      tournaments: tournaments.value.map(({ id, name, status }) => ({ id, name, status })),
      puzzles: store.attempts.since(""),
      blocks: player.blocks,
    }),
  );
}
