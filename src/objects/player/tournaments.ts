// The tournaments that a player runs or has entered. Each is noted before it is called, so that a deletion reaches it.
import type { TournamentSettings } from "../../competition/tournament.ts";
import { accept, refuse } from "../../domain/result.ts";
import { digest, newSecret } from "../../platform/secrets.ts";
import { toJson } from "../../protocol/json.ts";
import { MAX_TOURNAMENTS_ENTERED, MAX_TOURNAMENTS_RUN } from "../../protocol/limits.ts";
import type { CallResult } from "../../protocol/problems.ts";
import type { MyTournament, NewTournamentReply, TournamentReply } from "../../protocol/wire/tournaments.ts";
import { callTournament, hasPlayers, NOT_CONFIGURED } from "../calls.ts";
import type { Body } from "../game/rpc.ts";
import type { PlayerStore } from "./player-store.ts";
import type { Made } from "./rpc.ts";
import type { ListedTournament, PlayerState } from "./state.ts";

const MAX_FINISHED_KEPT = 50;

/** Asks each tournament how it stands, and brings the player's own notes up to date. */
export async function listTournaments(
  store: PlayerStore,
  { handle, tournaments }: PlayerState,
): Promise<CallResult<MyTournament[]>> {
  const summaries = await Promise.all(
    tournaments.map(({ id }) => callTournament(store.env, id, (object) => object.summary(handle))),
  );
  const notes: ListedTournament[] = [];
  const shown: MyTournament[] = [];
  for (const [index, summary] of summaries.entries()) {
    const { id, invite } = tournaments[index];
    if (!summary.ok && summary.code === "unavailable") return summary;
    if (!summary.ok && summary.code === "internal") notes.push(tournaments[index]);
    if (!summary.ok) continue;
    const { name, status, entered, withdrawn, removed } = summary.value;
    const finished = status === "finished";
    if (invite !== null || entered) {
      notes.push({ id, invite, entered, withdrawn, finished });
      shown.push({ id, name, status, invite });
    } else if (removed) {
      // The tournament still lists the handle as removed, so a deletion has to reach it.
      notes.push({ id, invite, entered: true, withdrawn: true, finished });
    }
  }
  const dropped = notes.filter(({ finished }) => finished).slice(0, -MAX_FINISHED_KEPT);
  saveNotes(store, () => notes.filter((note) => !dropped.includes(note)));
  return accept(shown);
}

export async function organize(
  store: PlayerStore,
  player: PlayerState,
  settings: TournamentSettings,
  idempotencyKey?: string,
): Promise<CallResult<Made<NewTournamentReply>>> {
  const { env } = store;
  if (!hasPlayers(env)) return NOT_CONFIGURED;
  const command = JSON.stringify(settings);
  const earlier = store.receipts.find<{ id: string; invite: string; exists?: true }>(idempotencyKey, command);
  if (!earlier.ok) return earlier;
  if (!earlier.value && (await isAtLimit(store, player, MAX_TOURNAMENTS_RUN, ({ invite }) => invite !== null)))
    return refuse(
      "not_allowed",
      `You run ${MAX_TOURNAMENTS_RUN} unfinished tournaments, which is the most. Stop one first.`,
    );

  const { id, invite, exists } = earlier.value ?? { id: env.TOURNAMENTS.newUniqueId().toString(), invite: newSecret() };
  if (!exists) {
    store.receipts.keep(idempotencyKey, command, { id, invite });
    note(store, id, { invite });
  }
  const start = { settings, organizer: player.handle, organizerName: player.name, inviteHash: digest(invite) };
  const opened = await callTournament(env, id, (object) => object.open(exists ? undefined : start));
  if (!opened.ok) return opened;
  if (!exists) store.receipts.keep(idempotencyKey, command, { id, invite, exists: true });
  return accept({ id, body: toJson({ invite, tournament: opened.value }) });
}

export async function enter(
  store: PlayerStore,
  player: PlayerState,
  id: string,
  invite?: string,
): Body<TournamentReply> {
  const before = player.tournaments.find((listed) => listed.id === id);
  const isOther = (listed: ListedTournament): boolean => listed.entered && !listed.withdrawn && listed.id !== id;
  if (await isAtLimit(store, player, MAX_TOURNAMENTS_ENTERED, isOther)) {
    // A join that would change nothing, such as the retry of one whose tournament has since finished, is let through.
    const fresh = store.player?.tournaments.find((listed) => listed.id === id);
    if (!fresh?.entered || (fresh.withdrawn && !fresh.finished))
      return refuse("not_allowed", `You are in ${MAX_TOURNAMENTS_ENTERED} unfinished tournaments, which is the most.`);
  }
  note(store, id, { entered: true, withdrawn: false });
  const joined = await callTournament(store.env, id, (object) =>
    object.command(
      player.handle,
      invite === undefined ? { type: "rejoin" } : { type: "join", name: player.name },
      invite,
    ),
  );
  if (!joined.ok && !before?.entered && !("lost" in joined)) note(store, id, { entered: false });
  return joined;
}

/** Before anything is refused the tournaments are asked, since they send no news. */
async function isAtLimit(
  store: PlayerStore,
  player: PlayerState,
  limit: number,
  counts: (listed: ListedTournament) => boolean,
): Promise<boolean> {
  const isFull = (): boolean =>
    (store.player?.tournaments ?? []).filter((listed) => !listed.finished && counts(listed)).length >= limit;
  if (isFull()) await listTournaments(store, player);
  return isFull();
}

function note(store: PlayerStore, id: string, change: Partial<ListedTournament>): void {
  saveNotes(store, (notes) => {
    const all = notes.some((listed) => listed.id === id)
      ? notes
      : [...notes, { id, invite: null, entered: false, finished: false }];
    return all
      .map((listed) => (listed.id === id ? { ...listed, ...change } : listed))
      .filter(({ invite, entered }) => invite !== null || entered);
  });
}

function saveNotes(store: PlayerStore, change: (notes: readonly ListedTournament[]) => ListedTournament[]): void {
  const { player } = store;
  if (!player) return;
  const tournaments = change(player.tournaments);
  if (JSON.stringify(tournaments) !== JSON.stringify(player.tournaments)) store.save({ ...player, tournaments });
}
