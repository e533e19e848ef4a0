import { formatCsv } from "../csv.ts";
import { inPlaceOrder } from "../standings.ts";
import type { TournamentView } from "../tournament.ts";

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
  "seed",
] as const;

/** A round robin's rows are in the API's order, by `rank`. That says nothing in a knockout, whose rows go by `place`. */
export function standingsCsv(tournament: TournamentView): string {
  const { standings } = tournament.format === "knockout" ? inPlaceOrder(tournament) : tournament;
  return formatCsv(COLUMNS, standings);
}
