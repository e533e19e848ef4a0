// The report of a whole run, for whoever ran it.
import { html } from "hono/html";
import { formatExplanation } from "../programs/explanation.ts";
import type { Results } from "../results/scoreboard.ts";
import type { Summary } from "../results/summary.ts";
import { type Html, shotsPlot } from "./charts.ts";
import { HABITS_HEADING, heatMapsOf, page, type Run, replayCard } from "./page.ts";

export function reportPage(run: Run): string {
  const { arena, names, observations, summary } = run;
  const ranked = summary.results.standings.map(({ name }) => ({ name, bot: names.indexOf(name) }));
  const habits = ranked.map(
    ({ name, bot }) => html`<section class="card"><h3>${name}</h3>${heatMapsOf(run, bot)}</section>`,
  );
  const faults = ranked
    .flatMap(({ bot }) => arena.explanationsOf(bot))
    .map((explanation) => html`<pre class="card">${formatExplanation(explanation)}</pre>`);
  const replays = observations.highlights.games().map(({ title, played }) => {
    const players = played.game.seats.slice(0, summary.results.mode === "measure" ? 1 : 2).map((seat) => seat?.name);
    return replayCard(`${title}: ${players.join(" against ")}`, played);
  });

  return page(
    run,
    "Battleship arena",
    summary.title,
    html`<p class="verdict">${summary.verdict}</p>
${standingsTable(summary.rows)}
<p class="note">${summary.legend.join(" ")}</p>
${crossTable(summary.results)}
<h2>Shots to win</h2>
<div class="card" tabindex="0">${shotsPlot(ranked.map(({ name, bot }) => ({ name, counts: arena.scoreboard.winsByShots[bot] })))}</div>
${HABITS_HEADING}
<div class="habits">${habits}</div>
<h2>Faults</h2>
${faults.length > 0 ? html`<p class="note">Each bot's first of each kind.</p>${faults}` : html`<p>No bot made any.</p>`}
${replays.length > 0 ? html`<h2>Replays</h2>${replays}` : ""}`,
  );
}

function standingsTable([heading, ...rows]: Summary["rows"]): Html {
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
