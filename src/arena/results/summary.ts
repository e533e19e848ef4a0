// A run's results in words and figures, for the terminal and the pages alike.
import { formatShare, inPlaceOrder, leadersOf, verdictOn } from "../../competition/standings.ts";
import { plural } from "../../domain/format/text.ts";
import type { Arena } from "../arena.ts";
import { MAX_FAULTS_IN_A_ROW } from "../programs/process-pool.ts";
import { FAULT_KINDS } from "../protocol.ts";
import { isBeyondChance, type Mean } from "./mean.ts";
import type { Conduct, Faults, MeasuredRow, Results, RoundRobinRow, Scoreboard } from "./scoreboard.ts";

export interface Summary {
  readonly title: string;
  /** The title without the seed, which would give the fleets away to a bot's author. */
  readonly publicTitle: string;
  /** The results with their rows in the order that is shown. */
  readonly results: Results;
  /** The first row is the heading. The second column has the names, and the last has the faults. */
  readonly rows: readonly (readonly string[])[];
  /** A sentence for each column that needs one. */
  readonly legend: readonly string[];
  /** Whether the first can be told from the rest. */
  readonly verdict: string;
}

interface Column<Row> {
  readonly heading: string;
  readonly text: (row: Row) => string | number;
  readonly legend?: string;
  /** The column is left out unless this holds for some row. */
  readonly matters?: (row: Row) => unknown;
}

export function summarize(arena: Arena): Summary {
  const results = arena.results();
  const { preset, games, seed } = results;
  const stopped = arena.done < arena.total ? `. Stopped after ${arena.done} of ${arena.total} games.` : "";
  const titled = (what: string): Pick<Summary, "title" | "publicTitle"> => ({
    title: `${preset}, ${what}, seed ${seed}${stopped}`,
    publicTitle: `${preset}, ${what}${stopped}`,
  });
  if (results.mode === "measure") {
    const { standings } = results;
    const leaders = standings.filter(({ behind }) => !behind || !isBeyondChance(behind));
    return {
      ...titled(`${plural(games, "fleet")} each`),
      results,
      ...tabulate(standings, MEASURED_COLUMNS),
      verdict: standings.length > 1 ? verdictOn(leaders) : "",
    };
  }
  const table = inPlaceOrder(results);
  return {
    ...titled(`${plural(games, "game")} a pair`),
    results: { ...results, ...table },
    ...tabulate(table.standings, roundRobinColumns(arena.scoreboard)),
    verdict: verdictOn(leadersOf(table.standings)),
  };
}

function tabulate<Row>(standings: readonly Row[], all: readonly Column<Row>[]): Pick<Summary, "rows" | "legend"> {
  const columns = all.filter(({ matters }) => !matters || standings.some(matters));
  return {
    rows: [columns.map(({ heading }) => heading), ...standings.map((row) => columns.map(({ text }) => `${text(row)}`))],
    legend: columns.flatMap(({ legend }) => legend ?? []),
  };
}

/** A count that is shown only in a run where it is not always 0. */
function optionalCount<Row>(heading: string, count: (row: Row) => number, legend?: string): Column<Row> {
  return { heading, text: count, matters: count, legend };
}

const GAME_COLUMNS: readonly Column<Conduct & { readonly played: number; readonly wins: number }>[] = [
  { heading: "Bot", text: ({ name }) => name },
  { heading: "Played", text: ({ played, skipped }) => played - skipped },
  optionalCount(
    "Skipped",
    ({ skipped }) => skipped,
    `Skipped games were lost unplayed, by a bot that could not start or had made ${MAX_FAULTS_IN_A_ROW} faults in a row.`,
  ),
  { heading: "Won", text: ({ wins }) => wins },
];

const FAULT_COLUMNS: readonly Column<Conduct & { readonly played: number }>[] = [
  optionalCount("Mistakes", ({ mistakes }) => mistakes, "Mistakes are refused answers that were asked for again."),
  {
    heading: "Faults",
    text: ({ faults, played, skipped }) => (skipped > 0 && skipped === played ? "cannot start" : listFaults(faults)),
  },
];

const MEASURED_COLUMNS: readonly Column<MeasuredRow>[] = [
  { heading: "#", text: ({ rank }) => rank },
  ...GAME_COLUMNS,
  {
    heading: "Shots",
    text: formatMean,
    legend:
      "Shots is the mean to sink a fleet, ± its standard error. Fewer is better, and a game not won counts every cell.",
  },
  {
    heading: "Behind",
    text: ({ behind }) => (behind ? formatMean(behind) : "-"),
    matters: ({ behind }) => behind,
    legend: "Behind is how many more shots than the leader a bot took on the same fleet, ± the standard error.",
  },
  {
    heading: "Beyond chance",
    text: ({ behind }) => (behind ? (isBeyondChance(behind) ? "yes" : "no") : "-"),
    matters: ({ behind }) => behind,
  },
  ...FAULT_COLUMNS,
];

function roundRobinColumns(scoreboard: Scoreboard): Column<RoundRobinRow>[] {
  return [
    { heading: "#", text: ({ place }) => place ?? "-" },
    ...GAME_COLUMNS,
    optionalCount("By forfeit", ({ forfeits }) => forfeits, "A win by forfeit came from the other bot's fault."),
    optionalCount("Drawn", ({ draws }) => draws, "A draw counts as half a win."),
    { heading: "Share", text: formatShare, legend: "Share is of games won, ± half of its 95% interval." },
    {
      heading: "Shots to win",
      text: ({ name, shots }) => formatMean({ shots, error: scoreboard.errorOfShots(name) }),
      legend: "Shots to win is the mean, ± its standard error.",
    },
    ...FAULT_COLUMNS,
  ];
}

function formatMean({ shots, error }: Mean): string {
  return shots === null ? "-" : `${shots.toFixed(2)} ± ${error === null ? "   ?" : error.toFixed(2)}`;
}

function listFaults(faults: Faults): string {
  return FAULT_KINDS.flatMap((kind) => (faults[kind] > 0 ? [`${faults[kind]} ${kind}`] : [])).join(", ") || "none";
}
