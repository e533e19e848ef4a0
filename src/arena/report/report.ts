// One HTML page that needs no network. `html` escapes whatever is put into it, so bots' names and output stay text.
import { html, raw } from "hono/html";
import type { Rules } from "../../domain/rules/rules.ts";
import type { Arena } from "../arena.ts";
import { recordOf } from "../referee.ts";
import type { Results } from "../scoreboard.ts";
import { type Summary, summarize } from "../summary.ts";
import { type Html, heatMap, shotsPlot } from "./charts.ts";
import type { Observations } from "./observations.ts";
import styles from "./report.css";

export interface ReportSources {
  readonly arena: Arena;
  /** By the bots' numbers. */
  readonly names: readonly string[];
  readonly rules: Rules;
  readonly observations: Observations;
  /** The built element, which replays each `data-record`. */
  readonly replayScript: string;
}

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

export function reportPage({ arena, names, rules, observations, replayScript }: ReportSources): string {
  const results = arena.results();
  const summary = summarize(results, arena.scoreboard);
  const ranked = results.standings.map(({ name }) => ({ name, bot: names.indexOf(name) }));
  const habits = ranked.map(
    ({ name, bot }) => html`<section class="card"><h3>${name}</h3><div class="maps">
      ${heatMap("Places", observations.placed[bot], rules)}${heatMap("Fires", observations.fired[bot], rules)}</div></section>`,
  );
  const faults = arena.explanations().map((text) => html`<pre class="card">${text}</pre>`);
  const replays = observations.tellingGames().map(({ title, played }, index) => {
    const record = JSON.stringify(recordOf(played, `replay-${index + 1}`, Date.now()));
    const players = played.game.seats.slice(0, results.mode === "measure" ? 1 : 2).map((seat) => seat?.name);
    return html`<section class="card"><h3>${title}: ${players.join(" against ")}</h3><battleship-game data-record="${record}"></battleship-game></section>`;
  });

  return String(html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>Battleship arena: ${summary.title}</title>
<style>${raw(styles)}</style>
<main>
<h1>Battleship arena</h1>
<p class="note">${summary.title}${arena.done < arena.total ? `. Stopped after ${arena.done} of ${arena.total} games.` : ""}</p>
<p class="verdict">${summary.verdict}</p>
${standingsTable(summary)}
<p class="note">${summary.legend}</p>
${crossTable(results)}
<h2>Shots to win</h2>
<div class="card" tabindex="0">${shotsPlot(ranked.map(({ name, bot }) => ({ name, counts: arena.scoreboard.winsByShots[bot] })))}</div>
<h2>Habits</h2>
<p class="note">The stronger a cell's colour, the more games it was used in.</p>
<div class="habits">${habits}</div>
<h2>Faults</h2>
${faults.length > 0 ? html`<p class="note">Each bot's first of each kind.</p>${faults}` : html`<p>No bot made any.</p>`}
${replays.length > 0 ? html`<h2>Replays</h2>${replays}` : ""}
</main>
<script>${raw(replayScript)}</script>
</html>
`);
}

function standingsTable({ rows: [heading, ...rows] }: Summary): Html {
  const align = (column: number): string => (column === 1 ? "name" : "");
  return html`<div class="card" tabindex="0"><table>
    <thead><tr>${heading.map((text, column) => html`<th class="${align(column)}">${text}</th>`)}</tr></thead>
    <tbody>${rows.map((row) => html`<tr>${row.map((text, column) => html`<td class="${align(column)}">${text}</td>`)}</tr>`)}</tbody>
  </table></div>`;
}

function crossTable(results: Results): Html {
  if (results.mode === "measure") return html``;
  const { standings, cross, games } = results;
  const rows = standings.map(({ name }, row) => {
    const cells = cross[row].map((wins, column) =>
      column === row ? html`<td>·</td>` : html`<td style="--share:${wins / games}">${wins}</td>`,
    );
    return html`<tr><th class="name" scope="row">${row + 1}. ${name}</th>${cells}</tr>`;
  });
  return html`<h2>Who beat whom</h2><p class="note">Each row's wins over each column, out of ${games}.</p>
    <div class="card" tabindex="0"><table class="cross">
      <thead><tr><td></td>${standings.map(({ name }, column) => html`<th>${standings.length > 6 ? column + 1 : name}</th>`)}</tr></thead>
      <tbody>${rows}</tbody>
    </table></div>`;
}
