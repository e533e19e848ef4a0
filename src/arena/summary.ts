// A run's results in words and figures, for the terminal and the report alike.
import { formatShare, leadersOf, verdictOn } from "../competition/round-robin.ts";
import { plural } from "../domain/format/text.ts";
import { FAULT_KINDS } from "./protocol.ts";
import type { Faults, Results, Scoreboard } from "./scoreboard.ts";

export interface Summary {
  readonly title: string;
  /** The first row is the heading, and the second column has the names. */
  readonly rows: readonly (readonly string[])[];
  readonly legend: string;
  /** Whether the first can be told from the rest. */
  readonly verdict: string;
}

export function summarize(results: Results, scoreboard: Scoreboard): Summary {
  const { preset, games, seed } = results;
  const title = (what: string): string => `${preset}, ${what}, seed ${seed}`;
  if (results.mode === "measure") {
    const { standings } = results;
    const [first] = standings;
    const isLevel = ({ shots, error }: (typeof standings)[number]): boolean =>
      (shots ?? 0) - (first.shots ?? 0) <= 1.96 * Math.hypot(first.error ?? Infinity, error ?? Infinity);
    return {
      title: title(`${plural(games, "fleet")} each`),
      rows: [
        ["#", "Bot", "Played", "Won", "Shots", "Faults"],
        ...standings.map((row) => [
          `${row.rank}`,
          row.name,
          `${row.played}`,
          `${row.wins}`,
          withError(row.shots, row.error),
          listFaults(row.faults),
        ]),
      ],
      legend:
        "Shots is the mean to sink a fleet, ± its standard error. Fewer is better, and a game not won counts every cell.",
      verdict: standings.length > 1 ? verdictOn(standings.filter(isLevel)) : "",
    };
  }
  return {
    title: title(`${plural(games, "game")} a pair`),
    rows: [
      ["#", "Bot", "Played", "Won", "Share", "Shots to win", "Faults"],
      ...results.standings.map(({ rank, name, played, wins, share, margin, shots, faults }) => [
        ...[`${rank}`, name, `${played}`, `${wins}`],
        formatShare({ share, margin }),
        withError(shots, scoreboard.errorOfShots(name)),
        listFaults(faults),
      ]),
    ],
    legend: "Share is of games won, ± half of its 95% interval. Shots to win is the mean, ± its standard error.",
    verdict: verdictOn(leadersOf(results.standings)),
  };
}

function withError(mean: number | null, error: number | null): string {
  return mean === null ? "-" : `${mean.toFixed(2)} ± ${error === null ? "   ?" : error.toFixed(2)}`;
}

function listFaults(faults: Faults): string {
  return FAULT_KINDS.flatMap((kind) => (faults[kind] > 0 ? [`${faults[kind]} ${kind}`] : [])).join(", ") || "none";
}
