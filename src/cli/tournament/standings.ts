import { formatShare, inPlaceOrder, leadersOf, type Table, verdictOn } from "../../competition/standings.ts";
import type { EntrantView, TournamentView } from "../../competition/tournament.ts";
import { escapeUnprintable, plural } from "../../domain/format/text.ts";
import { formatCross, formatTable } from "../table.ts";
import { formatBracket } from "./bracket.ts";

const TABLE_NOTE = "# is the place, with ties broken. Share is of games won, ± half of its 95% interval.";

const EXTRA_COLUMNS = [
  { field: "forfeits", title: "By forfeit", note: "A win by forfeit was never played, and is among those won." },
  { field: "draws", title: "Drawn", note: "A draw counts as half a win." },
] as const;

/** A wider cross table is for the page. */
const MAX_CROSS_COLUMNS = 16;

export function formatStandings(tournament: TournamentView): string {
  const { name, status, format, preset, games, played, total, bracket } = tournament;
  const table = inPlaceOrder(tournament);
  const each = `${plural(games, "game")} a pair`;
  const kind = format === "knockout" ? `a knockout of ${games > 1 ? "up to " : ""}${each}` : each;
  const title = `${escapeUnprintable(name)}: ${preset}, ${kind}. It is ${status}, with ${played} of ${total} played.`;
  if (table.standings.length === 0) return `${title}\nNobody has entered.`;
  const parts =
    format === "knockout" ? [...(bracket ? [formatBracket(bracket)] : []), formatPlaces(table)] : formatShares(table);
  return [title, ...parts].join("\n\n");
}

function formatShares({ standings, cross }: Table<EntrantView>): string[] {
  const hasScores = standings.some(({ place }) => place !== null);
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
    remarkOn(row),
  ]);
  const names = standings.map((row) => row.name);
  return [
    formatTable([header, ...rows], 1, header.length - 1),
    ...(hasScores && names.length <= MAX_CROSS_COLUMNS ? [formatCross(names, cross)] : []),
    ...(hasScores ? [[TABLE_NOTE, ...extras.map(({ note }) => note), verdictOn(leadersOf(standings))].join("\n")] : []),
  ];
}

/** A knockout's places come from its bracket, so shares and their intervals would only mislead. */
function formatPlaces({ standings }: Table<EntrantView>): string {
  const rows = standings.map((row) => [
    ...[row.place, row.name, row.seed, row.played, row.wins, row.timeouts].map((value) => `${value ?? "-"}`),
    remarkOn(row),
  ]);
  return formatTable([["#", "Name", "Seed", "Played", "Won", "Timeouts", ""], ...rows], 1, 6);
}

function remarkOn({ level, withdrawn }: EntrantView): string {
  return level ? "computer" : withdrawn ? "withdrawn" : "";
}
