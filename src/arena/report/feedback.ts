// A page for one program's author. It says what to fix first, and shows no other program's name or output.
// What the bot itself printed is left as it is, even where that is an opponent's name.
import { html } from "hono/html";
import { plural } from "../../domain/format/text.ts";
import { mapSeats } from "../../domain/game/seat.ts";
import type { Rules } from "../../domain/rules/rules.ts";
import type { Bot } from "../programs/build.ts";
import { describeChoice, type Explanation, outputTitle } from "../programs/explanation.ts";
import type { FaultKind } from "../protocol.ts";
import type { PlayedGame } from "../referee.ts";
import { type Html, shotsPlot } from "./charts.ts";
import type { Aim, Habits, Highlight } from "./observations.ts";
import { HABITS_HEADING, heatMapsOf, page, type Run, replayCard } from "./page.ts";

/** One thing to do, with the reason and any evidence. */
interface Step {
  readonly title: string;
  readonly body: Html;
}

const OPPONENT = "Opponent";
const FAULT_TITLES: Readonly<Record<Explanation["kind"], string>> = {
  build: "Get it to start",
  crashed: "Keep it from stopping",
  timeout: "Answer in time",
  illegal: "Give an answer that the rules allow",
};
/** Fewer games or hits than this say too little about a habit. */
const LEAST_EVIDENCE = 10;
/** A bot that fires at random follows up well under this share of its chances. */
const FOLLOW_UP_SHARE = 0.6;
/** A bot that hunts for ships takes well under half of its shots at the very next cell. */
const SWEEP_SHARE = 0.8;
/** A random fleet covers no cell in nearly so many games, unless the board is very full. */
const SAME_CELL_SHARE = 0.9;

export function feedbackPage(run: Run, bots: readonly Bot[], bot: number): string {
  const { arena, observations, summary, rules, flags } = run;
  const { name } = bots[bot];
  const habits = observations.bots[bot];
  const index = summary.results.standings.findIndex((row) => row.name === name);
  const { faults, mistakes } = summary.results.standings[index];
  const row = summary.rows[index + 1];

  const gamesLostTo = ({ kind }: Explanation): number => faults[kind as FaultKind] ?? 0;
  const explanations = arena.explanationsOf(bot).sort((a, b) => gamesLostTo(b) - gamesLostTo(a));
  const steps = [
    ...explanations.map((explanation) => faultStep(explanation, gamesLostTo(explanation), flags)),
    ...(mistakes > 0 ? [mistakeStep(mistakes)] : []),
    ...aimSteps(habits.aim, rules),
    ...fleetSteps(habits),
  ];
  const [first, ...later] = steps.length > 0 ? steps : [nothingToFix(flags)];
  const choice = describeChoice(bots[bot]);
  const card = ({ title, body }: Step): Html => html`<section class="card step"><h3>${title}</h3>${body}</section>`;
  // The first two columns are the place and the name, which the page has already.
  const figures = summary.rows[0]
    .map((heading, column) => html`<div><dt>${heading}</dt><dd>${row[column]}</dd></div>`)
    .slice(2);
  const counts = arena.scoreboard.winsByShots[bot];
  const replays = habits.worstGames.games().map((game) => replayCard(game.title, withOpponentHidden(game)));

  return page(
    run,
    `Feedback for ${name}`,
    summary.publicTitle,
    html`<p class="verdict">Place ${row[0]} of ${bots.length}.</p>
${choice ? html`<p class="note">${choice}</p>` : ""}
<h2>${steps.length > 0 ? "Fix this first" : "Try this next"}</h2>
${card(first)}
${later.length > 0 ? html`<h2>Then</h2>${later.map(card)}` : ""}
<h2>Score</h2>
<dl class="card figures">${figures}</dl>
<p class="note">${summary.legend.join(" ")}</p>
${counts.some(Boolean) ? html`<h2>Shots to win</h2><div class="card" tabindex="0">${shotsPlot([{ name, counts }])}</div>` : ""}
${habits.placed.games + habits.fired.games > 0 ? html`${HABITS_HEADING}<div class="card">${heatMapsOf(run, bot)}</div>` : ""}
${replays.length > 0 ? html`<h2>Worst games</h2>${replays}` : ""}`,
  );
}

function faultStep(explanation: Explanation, games: number, flags: string): Step {
  const { kind, detail, advice, request, answer, output } = explanation;
  const cost =
    kind === "build"
      ? "It played no game, and so lost them all."
      : `This ended ${plural(games, "game")}. In the first of them:`;
  return {
    title: FAULT_TITLES[kind],
    body: html`<p>${cost} ${detail}</p>
      <p class="advice">${advice}</p>
      ${answer === null ? "" : html`<h4>Its answer</h4><pre>${answer}</pre>`}
      ${output.length > 0 ? html`<h4>${outputTitle(explanation)}</h4><pre class="output" tabindex="0">${output.join("\n")}</pre>` : ""}
      ${request ? html`<details><summary>The request, to paste into the bot</summary><pre>${withOpponentUnnamed(request.line)}</pre></details>` : ""}
      ${suggestion("Try the mended bot as it was graded", "check", flags)}`,
  };
}

function mistakeStep(mistakes: number): Step {
  return {
    title: "Check each answer before giving it",
    body: html`<p>It was asked again for ${plural(mistakes, "answer")} that could not be used. Without retries, each would have lost a game.</p>`,
  };
}

/** Firing beside a hit is the way to go on only where each shot's result is told at once, and a ship sinks cell by cell. */
function aimSteps({ shots, alongRows, alongColumns, chances, followed }: Aim, rules: Rules): Step[] {
  const isPlain = rules.turn !== "salvo" && rules.ships.every(({ shape }) => !shape);
  if (!isPlain || chances < LEAST_EVIDENCE) return [];
  const followUp = "When it has hit a ship that is still afloat, fire at a ~ beside the X.";
  const inOrder = Math.max(alongRows, alongColumns) / shots;
  if (inOrder < SWEEP_SHARE) {
    if (followed / chances >= FOLLOW_UP_SHARE) return [];
    const body = html`<p>While a ship that it had hit was still afloat, only ${percent(followed / chances)} of its shots were beside a hit.</p>
      <p class="advice">The rest of the ship is close by. ${followUp}</p>`;
    return [{ title: "Finish the ships that it finds", body }];
  }
  const canSkip = !rules.diagonals && rules.ships.every(({ size }) => size > 1);
  const body = html`<p>It fires ${alongRows >= alongColumns ? "row by row" : "column by column"}, whatever it hits: ${percent(inOrder)} of its shots were at the very next cell.</p>
    <p class="advice">${followUp} ${canSkip ? "Until then, skip every other cell, as on a chessboard. No ship can hide from that." : ""}</p>`;
  return [{ title: "Let its hits choose its next shots", body }];
}

function fleetSteps({ placed }: Habits): Step[] {
  const commonest = Math.max(...placed.cells) / placed.games;
  if (placed.games < LEAST_EVIDENCE || commonest < SAME_CELL_SHARE || Math.min(...placed.cells) > 0) return [];
  const body = html`<p>One cell held a ship in ${percent(commonest)} of its games, and an opponent is shown the fleet after each.</p>
    <p class="advice">Place the ships somewhere new each time, or answer random.</p>`;
  return [{ title: "Vary its fleet", body }];
}

function percent(share: number): string {
  return `${Math.round(100 * share)}%`;
}

function nothingToFix(flags: string): Step {
  return {
    title: "Its games show nothing to fix",
    body: suggestion(
      "To see how far it is from the computer, and what each change gains",
      "arena",
      `hard expert --measure ${flags}`,
    ),
  };
}

function suggestion(purpose: string, command: string, flags: string): Html {
  return html`<p class="note">${purpose}, with its file or folder for BOT: <code>npx battleship ${command} BOT ${flags}</code></p>`;
}

/** The rest of the line stays as it was sent, so that it brings the same fault about. */
function withOpponentUnnamed(line: string): string {
  const request = JSON.parse(line);
  return JSON.stringify({ ...request, opponent: request.opponent && OPPONENT });
}

function withOpponentHidden({ played, seat: own }: Highlight): PlayedGame {
  const { game, facts } = played;
  if (game.settings.opponent === "none") return played;
  const seats = mapSeats((seat) => {
    const occupant = game.seats[seat];
    return occupant && seat !== own ? { ...occupant, name: OPPONENT } : occupant;
  });
  return {
    ...played,
    game: { ...game, seats },
    facts: facts.map((fact) => (fact.type === "joined" && fact.seat !== own ? { ...fact, name: OPPONENT } : fact)),
  };
}
