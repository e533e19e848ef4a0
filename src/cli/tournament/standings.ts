import { formatShare, inPlaceOrder, leadersOf, verdictOn } from "../../competition/standings.ts";
import type { TournamentView } from "../../competition/tournament.ts";
import { escapeUnprintable, plural } from "../../domain/format/text.ts";
import { formatCsv } from "../csv.ts";
import { completeTournament } from "../older-servers.ts";
import { formatCross, formatTable } from "../table.ts";

const TABLE_NOTE = "# is the place, with ties broken. Share is of games won, ± half of its 95% interval.";

const EXTRA_COLUMNS = [
  { field: "forfeits", title: "By forfeit", note: "A win by forfeit was never played, and is among those won." },
  { field: "draws", title: "Drawn", note: "A draw counts as half a win." },
] as const;

/** A wider cross table is for the page. */
const MAX_CROSS_COLUMNS = 16;

export function formatStandings(tournament: TournamentView): string {
  const { name, status, preset, games, played, total } = tournament;
  const { standings, cross } = inPlaceOrder(completeTournament(tournament));
  const title = `${escapeUnprintable(name)}: ${preset}, ${plural(games, "game")} a pair. It is ${status}, with ${played} of ${total} played.`;
  if (standings.length === 0) return `${title}\nNobody has entered.`;
  // Most tournaments have neither draws nor forfeits, and their table is narrower without those columns.
  const extras = EXTRA_COLUMNS.filter(({ field }) => standings.some((row) => row[field] > 0));
  const header = [
    "#",
    "Name",
    "Played",
    "Won",
    ...extras.map(({ title }) => title),
    "Share",
    "Shots to win",
    "Timeouts",
    "",
  ];
  const rows = standings.map((row) => [
    ...[`${row.place ?? "-"}`, row.name, `${row.played}`, `${row.wins}`],
    ...extras.map(({ field }) => `${row[field]}`),
    formatShare(row),
    row.shots?.toFixed(1) ?? "-",
    `${row.timeouts}`,
    row.level ? "computer" : row.withdrawn ? "withdrawn" : "",
  ]);
  const names = standings.map((row) => row.name);
  return [
    title,
    formatTable([header, ...rows], 1, header.length - 1),
    ...(played > 0 && names.length <= MAX_CROSS_COLUMNS ? [formatCross(names, cross)] : []),
    ...(played > 0
      ? [[TABLE_NOTE, ...extras.map(({ note }) => note), verdictOn(leadersOf(standings))].join("\n")]
      : []),
  ].join("\n\n");
}

/** Scripts read these by position, so new ones go at the end. */
const COLUMNS = [
  "rank",
  "name",
  "player",
  "level",
  "played",
  "wins",
  "share",
  "margin",
  "shots",
  "timeouts",
  "withdrawn",
  "place",
  "draws",
  "forfeits",
] as const;

export function formatStandingsCsv(tournament: TournamentView): string {
  return formatCsv(COLUMNS, completeTournament(tournament).standings).trimEnd();
}
