import { formatShare, leadersOf, verdictOn } from "../../competition/round-robin.ts";
import type { TournamentView } from "../../competition/tournament.ts";
import { escapeUnprintable, plural } from "../../domain/format/text.ts";
import { formatCross, formatTable } from "../table.ts";

/** A wider cross table is for the page. */
const MAX_CROSS_COLUMNS = 16;

export function formatStandings({
  name,
  status,
  preset,
  games,
  played,
  total,
  standings,
  cross,
}: TournamentView): string {
  const title = `${escapeUnprintable(name)}: ${preset}, ${plural(games, "game")} a pair. It is ${status}, with ${played} of ${total} played.`;
  if (standings.length === 0) return `${title}\nNobody has entered.`;
  const rows = standings.map((row) => [
    ...[`${row.rank}`, row.name, `${row.played}`, `${row.wins}`],
    formatShare(row),
    row.shots?.toFixed(1) ?? "-",
    `${row.timeouts}`,
    row.level ? "computer" : row.withdrawn ? "withdrawn" : "",
  ]);
  const names = standings.map((row) => row.name);
  return [
    title,
    formatTable([["#", "Name", "Played", "Won", "Share", "Shots to win", "Timeouts", ""], ...rows], 1, 7),
    ...(played > 0 && names.length <= MAX_CROSS_COLUMNS ? [formatCross(names, cross)] : []),
    ...(played > 0 ? [`Share is of games won, ± half of its 95% interval.\n${verdictOn(leadersOf(standings))}`] : []),
  ].join("\n\n");
}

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
] as const;

/** A spreadsheet would take these handles for a formula, a number, a date or a truth value. */
const NOT_PLAINLY_TEXT = /^[^a-z_]|^(true|false)$|^(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-\d]+$/i;

/** Its only texts are handles and levels, which hold no comma, quote or line break. */
export function formatCsv({ standings }: TournamentView): string {
  const cell = (value: unknown): string =>
    typeof value === "string" && NOT_PLAINLY_TEXT.test(value) ? `'${value}` : String(value ?? "");
  return [COLUMNS, ...standings.map((row) => COLUMNS.map((column) => cell(row[column])))]
    .map((cells) => cells.join(","))
    .join("\n");
}
