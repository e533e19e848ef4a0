// How a tournament stands for one visitor. It is pure, so that a table can test it.
import type { TournamentView } from "../../../client/index.ts";
import { sameHandle } from "../../../competition/handles.ts";

/** What the visitor must be told at the top of the page. It is empty while there is nothing to tell. */
export function noticeFor(tournament: TournamentView, handle: string | undefined): string {
  const { status, standings, played, total } = tournament;
  const own = standings.find(({ player }) => player === handle);
  if (isRemoved(tournament, handle)) return "The organizer removed you from this tournament.";
  if (status !== "finished")
    return own?.withdrawn ? "You are withdrawn, and get no new games until you come back." : "";
  if (played === 0) return "This tournament was stopped before any game was finished.";

  const ending = played < total ? "This tournament was stopped early." : "This tournament is over.";
  const winners = standings.filter(({ place }) => place === 1);
  const names = new Intl.ListFormat("en-GB").format(winners.map(({ name }) => name));
  const firstPlace = `${names} ${winners.length > 1 ? "shared first place" : "came first"}.`;
  const ownPlace = own?.place ? ` Your place is ${own.place} of ${standings.length}.` : "";
  return `${ending} ${firstPlace}${ownPlace}`;
}

export function isRemoved({ removed }: TournamentView, handle: string | undefined): boolean {
  return removed.some((each) => sameHandle(handle, each));
}

export function hasGamesToCome({ status, standings, games }: TournamentView, handle: string): boolean {
  const own = standings.find(({ player }) => player === handle);
  return status === "running" && own !== undefined && !own.withdrawn && own.played < (standings.length - 1) * games;
}
