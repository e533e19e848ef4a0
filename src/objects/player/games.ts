// Reading a player's list of games. The rooms themselves are read, so that a turn costs the player no write.
import { accept } from "../../domain/result.ts";
import { type Json, withGame } from "../../protocol/json.ts";
import type { CallResult } from "../../protocol/problems.ts";
import type { MyGame, MyGamesReply } from "../../protocol/wire/players.ts";
import { callRoom } from "../calls.ts";
import type { Body } from "../game/rpc.ts";
import type { ListedGame } from "./game-list.ts";
import { takeNews } from "./news.ts";
import type { PlayerStore } from "./player-store.ts";
import type { PlayerState } from "./state.ts";

export async function listGames(store: PlayerStore, { list, runner }: PlayerState): Body<MyGamesReply> {
  const entries: string[] = [];
  for (const entry of await Promise.all(list.games.map((game) => readEntry(store, game)))) {
    // A room that is damaged for good must not hide the others.
    if (!entry.ok && entry.code !== "internal") return entry;
    if (entry.ok && entry.value) entries.push(entry.value);
  }
  const reply = `{"version":${list.version},"games":[${entries}],"runner":${JSON.stringify(runner)}}`;
  return accept(reply as Json<MyGamesReply>);
}

/** `null` for a game that is over. The list learns of that too, in case the room's own news is late. */
async function readEntry(store: PlayerStore, listed: ListedGame): Promise<CallResult<Json<MyGame> | null>> {
  const { token, invite } = listed;
  const summary = await callRoom(store.env, listed.game, "repeatable", (room) => room.summary(token ?? undefined));
  if (!summary.ok && summary.code !== "not_found") return summary;
  if (summary.ok && summary.value.status !== "finished")
    return accept(withGame({ token, invite: summary.value.status === "waiting" ? invite : null }, summary.value.game));
  takeNews(store, { ...listed, status: "finished", notice: null });
  return accept(null);
}
