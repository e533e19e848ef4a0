// A page for one program's author. It says what to fix first, and shows no other program's name or output.
import { html } from "hono/html";
import { plural } from "../../domain/format/text.ts";
import { mapSeats } from "../../domain/game/seat.ts";
import type { Bot } from "../programs/build.ts";
import { type Explanation, outputTitle } from "../programs/explanation.ts";
import type { FaultKind } from "../protocol.ts";
import type { PlayedGame } from "../referee.ts";
import { type Html, shotsPlot } from "./charts.ts";
import type { Habits, Highlight } from "./observations.ts";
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
/** A bot that fires at random touches an earlier hit with about a third of such shots. */
const FOLLOW_UP_SHARE = 0.6;
/** A random fleet covers no cell in nearly so many games, unless the board is very full. */
const SAME_CELL_SHARE = 0.9;

export function feedbackPage(run: Run, bots: readonly Bot[], bot: number): string {
  const { arena, observations, summary } = run;
  const { name } = bots[bot];
  const habits = observations.bots[bot];
  const index = summary.results.standings.findIndex((row) => row.name === name);
  const { faults, mistakes } = summary.results.standings[index];
  const row = summary.rows[index + 1];
  const hide = nameHider(
    bots.flatMap((other) => (other.name === name || typeof other.runs === "string" ? [] : other.name)),
  );

  const gamesLostTo = ({ kind }: Explanation): number => faults[kind as FaultKind] ?? 0;
  const explanations = arena.explanationsOf(bot).sort((a, b) => gamesLostTo(b) - gamesLostTo(a));
  const steps = [
    ...explanations.map((explanation) => faultStep(explanation, gamesLostTo(explanation), hide)),
    ...(mistakes > 0 ? [mistakeStep(mistakes)] : []),
    ...habitSteps(habits),
  ];
  const [first, ...later] = steps.length > 0 ? steps : [NEXT_STEP];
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

function faultStep(explanation: Explanation, games: number, hide: (text: string) => string): Step {
  const { kind, detail, advice, request, answer, output } = explanation;
  const cost = kind === "build" ? "It lost every game." : `This ended ${plural(games, "game")}. In the first of them:`;
  return {
    title: FAULT_TITLES[kind],
    body: html`<p>${cost} ${hide(detail)}</p>
      <p class="advice">${advice}</p>
      ${answer === null ? "" : html`<h4>Its answer</h4><pre>${hide(answer)}</pre>`}
      ${output.length > 0 ? html`<h4>${outputTitle(explanation)}</h4><pre class="output" tabindex="0">${hide(output.join("\n"))}</pre>` : ""}
      ${request ? html`<details><summary>The request, to paste into the bot</summary><pre>${anonymousRequest(request.line, hide)}</pre></details>` : ""}
      <p class="note">Try the mended bot with <code>npx battleship check</code> and its file or folder.</p>`,
  };
}

function mistakeStep(mistakes: number): Step {
  return {
    title: "Check each answer before giving it",
    body: html`<p>It was asked again for ${plural(mistakes, "answer")} that could not be used. Without retries, each would have lost a game.</p>`,
  };
}

function habitSteps({ afterHits: { chances, followed }, placed }: Habits): Step[] {
  const steps: Step[] = [];
  const percent = (share: number): string => `${Math.round(100 * share)}%`;
  if (chances >= LEAST_EVIDENCE && followed / chances < FOLLOW_UP_SHARE)
    steps.push({
      title: "Finish the ships that it finds",
      body: html`<p>After a hit, only ${percent(followed / chances)} of its next shots were beside a hit.</p>
        <p class="advice">The rest of the ship is close by. While the grid has an X with a ~ beside it, fire there first.</p>`,
    });
  const commonest = Math.max(...placed.cells) / placed.games;
  if (placed.games >= LEAST_EVIDENCE && commonest >= SAME_CELL_SHARE && Math.min(...placed.cells) === 0)
    steps.push({
      title: "Vary its fleet",
      body: html`<p>One cell held a ship in ${percent(commonest)} of its games, and an opponent is shown the fleet after each.</p>
        <p class="advice">Place the ships somewhere new each time, or answer random.</p>`,
    });
  return steps;
}

const NEXT_STEP: Step = {
  title: "It made no faults, so work on its aim",
  body: html`<p class="advice">If it does not do so yet, count for each untried cell how many ways the ships afloat could lie across it, and fire at the highest count.</p>
    <p class="note">Measure each change with <code>npx battleship arena</code> and its file or folder. Add <code>hard --measure</code> to compare it with the computer.</p>`,
};

/** A bot is told its opponents' names, so they can turn up in what it prints. */
function nameHider(names: readonly string[]): (text: string) => string {
  if (names.length === 0) return (text) => text;
  const longestFirst = names.toSorted((a, b) => b.length - a.length);
  const patterns = longestFirst.map((name) => name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  const wholeNames = new RegExp(`(?<![\\p{L}\\p{N}])(?:${patterns.join("|")})(?![\\p{L}\\p{N}])`, "gu");
  return (text) => text.replace(wholeNames, OPPONENT);
}

/** `previous` is left out, since it is the opponent's own fleet and shots. */
function anonymousRequest(line: string, hide: (text: string) => string): string {
  return JSON.stringify(JSON.parse(line), (key, value) => {
    if (key === "previous") return null;
    return typeof value === "string" && ["opponent", "answer", "detail"].includes(key) ? hide(value) : value;
  });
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
