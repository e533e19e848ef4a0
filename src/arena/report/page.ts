// What the report and the feedback pages share. Each is one file that needs no network.
// `html` escapes whatever is put into it, so bots' names and output stay text.
import { html, raw } from "hono/html";
import type { Rules } from "../../domain/rules/rules.ts";
import type { Arena } from "../arena.ts";
import type { FaultKind } from "../protocol.ts";
import { type PlayedGame, recordOf } from "../referee.ts";
import type { Summary } from "../results/summary.ts";
import { type Html, heatMap } from "./charts.ts";
import type { Observations } from "./observations.ts";
import styles from "./report.css";

/** All that a page is made from. */
export interface Run {
  readonly arena: Arena;
  readonly summary: Summary;
  /** By the bots' numbers. */
  readonly names: readonly string[];
  readonly rules: Rules;
  readonly observations: Observations;
  /** The options with which a bot's author can try it as it was run here, as they are typed in a shell. */
  readonly flags: string;
  /** The built element, which replays each `data-record`. */
  readonly replayScript: string;
}

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

export function page({ replayScript }: Run, heading: string, subtitle: string, content: Html): string {
  return String(html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>${heading}: ${subtitle}</title>
<style>${raw(styles)}</style>
<main>
<h1>${heading}</h1>
<p class="note">${subtitle}</p>
${content}
</main>
<script>${raw(replayScript)}</script>
</html>
`);
}

export const HABITS_HEADING: Html = html`<h2>Habits</h2>
<p class="note">The stronger a cell's colour, the more games it was used in.</p>`;

export function heatMapsOf({ observations, rules }: Run, bot: number): Html {
  const { placed, fired } = observations.bots[bot];
  if (placed.games + fired.games === 0) return html`<p>It placed no fleet and fired no shot.</p>`;
  return html`<div class="maps">${heatMap("Places", placed, rules)}${heatMap("Fires", fired, rules)}</div>`;
}

/** The rules know only that a bot which crashed or broke them gave up, so the replay is told what to say instead. */
const ENDINGS: Readonly<Partial<Record<FaultKind, string>>> = {
  crashed: "{name} crashed.",
  illegal: "{name} gave an answer that is not allowed.",
};

export function replayCard(title: string, played: PlayedGame): Html {
  const record = JSON.stringify(recordOf(played, "replay", Date.now()));
  const fault = played.faults.find(Boolean);
  const strings = JSON.stringify({ "end.conceded.theirs": fault ? ENDINGS[fault.kind] : undefined });
  return html`<section class="card"><h3>${title}</h3><battleship-game data-record="${record}" data-strings="${strings}"></battleship-game></section>`;
}
