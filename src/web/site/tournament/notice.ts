// How a tournament stands for one visitor. It is pure, so that a table can test it.
import type { TournamentView } from "../../../client/index.ts";
import { sameHandle } from "../../../competition/handles.ts";
import { MAX_ENTRANTS } from "../../../competition/tournament.ts";
import { isKnown } from "../../../competition/tournaments/bracket.ts";
import { pairingsShown } from "../../../competition/tournaments/view.ts";
import { otherSeat } from "../../../domain/game/seat.ts";
import type { Speaker } from "../../../domain/words/sentence.ts";
import type { TournamentKey } from "./english.ts";

export type Row = TournamentView["standings"][number];
export type CupSpeaker = Speaker<TournamentKey>;

export interface Visitor {
  readonly handle: string | undefined;
  readonly hasInvite: boolean;
}

/** What the visitor must know now: what is next for an entrant, why anyone else cannot enter, or how it ended. */
export function noticeFor(tournament: TournamentView, visitor: Visitor, say: CupSpeaker): string {
  const own = rowOf(tournament, visitor.handle);
  if (isRemoved(tournament, visitor.handle)) return say("cup.removed");
  const obstacle = own || visitor.handle === tournament.organizer ? null : obstacleFor(tournament, visitor);
  const sentences =
    tournament.status === "finished" ? endingOf(tournament, own, say) : own ? nextFor(tournament, own, say) : [];
  return [...sentences, ...(obstacle ? [say(obstacle)] : [])].join(" ");
}

export function takesEntrants({ status, lateEntry, standings }: TournamentView): boolean {
  return (status === "open" || (status === "running" && lateEntry)) && standings.length < MAX_ENTRANTS;
}

function obstacleFor(tournament: TournamentView, { hasInvite }: Visitor): TournamentKey | null {
  const { status, lateEntry } = tournament;
  if (takesEntrants(tournament)) return hasInvite ? null : "cup.shut.watchOnly";
  if (!hasInvite) return null;
  if (status === "finished") return "cup.shut.finished";
  return status === "running" && !lateEntry ? "cup.shut.started" : "cup.shut.full";
}

function nextFor(tournament: TournamentView, own: Row, say: CupSpeaker): string[] {
  if (tournament.status === "open") return [say("cup.next.start")];
  if (tournament.format === "knockout") return nextInKnockout(tournament, own, say);
  if (own.withdrawn) return [say("cup.withdrawn")];
  const [opponent] = opponentsOf(tournament, own.player);
  if (opponent) return [say("cup.next.play", { name: opponent })];
  return [say(hasGamesToCome(tournament, own) ? "cup.next.free" : "cup.next.done")];
}

function nextInKnockout(tournament: TournamentView, own: Row, say: CupSpeaker): string[] {
  if (!hasGamesToCome(tournament, own)) return [say("cup.next.out")];
  const nameOf = (seed: number): string => rowAtSeed(tournament, seed).name;
  const seed = Number(own.seed) - 1;
  const pairings = pairingsShown(tournament);
  const [current, before] = pairings.filter(({ seeds }) => seeds.includes(seed)).reverse();
  const opponent = current.seeds[otherSeat(current.seeds[0] === seed ? 0 : 1)];
  const arrival = before?.isBye ? [say("cup.next.bye")] : [];
  if (opponent !== null) return [...arrival, say("cup.next.play", { name: nameOf(opponent) })];
  // The two pairings that lead into one are neighbours, and the upper has the even number.
  const { seeds } = pairings[before.number + (before.number % 2 === 0 ? 1 : -1)];
  return [
    say(before.isBye ? "cup.next.bye" : "cup.next.through"),
    isKnown(seeds)
      ? say("cup.next.winnerOf", { first: nameOf(seeds[0]), second: nameOf(seeds[1]) })
      : say("cup.next.unknown"),
  ];
}

function endingOf({ standings, played, total }: TournamentView, own: Row | undefined, say: CupSpeaker): string[] {
  if (standings.every(({ place }) => place === null)) return [say("cup.end.blank")];
  const names = standings.filter(({ place }) => place === 1).map(({ name }) => name);
  const first = names.length > 1 ? "cup.end.winners" : names.length === 1 ? "cup.end.winner" : "cup.end.noWinner";
  return [
    say(played < total ? "cup.end.stopped" : "cup.end.over"),
    say(first, { name: names[0], names: say.list(names) }),
    ...(own?.place ? [say("cup.end.yourPlace", { place: own.place, entrants: standings.length })] : []),
  ];
}

/** The names of those whom a player is in a game against. */
export function opponentsOf({ playing, playingHandles }: TournamentView, handle: string | null | undefined): string[] {
  return playingHandles.flatMap((handles, game) =>
    handle && handles.includes(handle) ? playing[game][handles[0] === handle ? 1 : 0] : [],
  );
}

export function rowOf({ standings }: TournamentView, handle: string | undefined): Row | undefined {
  return standings.find(({ player }) => player === handle);
}

/** `seed` counts from 0, as a bracket does. */
export function rowAtSeed({ standings }: TournamentView, seed: number): Row {
  return standings.find((row) => row.seed === seed + 1) as Row;
}

export function isRemoved({ removed }: TournamentView, handle: string | undefined): boolean {
  return removed.some((each) => sameHandle(handle, each));
}

export function hasGamesToCome({ status, format, standings, games }: TournamentView, own: Row): boolean {
  if (status !== "running" || own.withdrawn) return false;
  return format === "knockout" ? own.place === null : own.played < (standings.length - 1) * games;
}
